import type { Key } from "../../model/clusterState";
import { type CoordinationState, init } from "../../model/coordinationState";
import type { Message } from "../../model/messages";
import { MAX_NODE_ID, type NodeId, type NodeSet, setOf } from "../../model/nodeSet";
import { InputError } from "../../scenario/inputError";
import { LIMITS } from "../../scenario/limits";
import { compareNames, shortened } from "../../scenario/text";
import { cutOff, type RawState, type RawTrace } from "./rawTrace";
import {
  descentText,
  messageText,
  NODE_VARIABLE_NAMES,
  type NodeNames,
  type NodeVariable,
  type Snapshot,
  stateWithKey,
} from "./snapshot";
import { booleanOf, fieldsOf, integerOf, membersOf, textOf, unexpected, type Value } from "./value";

const REQUIRED = ["messages", "initialConfiguration", ...NODE_VARIABLE_NAMES];
const CONSTANTS = ["initialConfiguration", "initialValue", "initialAcceptedVersion"];
const KNOWN = new Set([...REQUIRED, ...CONSTANTS, "descendant"]);

export interface Trace {
  readonly names: NodeNames;
  readonly bootstrapConfigurations: readonly NodeSet[];
  readonly snapshots: readonly Snapshot[];
  /** Variables that an altered spec added. */
  readonly ignored: readonly string[];
}

type Ids = ReadonlyMap<string, NodeId>;

/** Nodes that are small numbers keep them as ids. */
function idsFor(currentTerm: Value): Ids {
  const nodes = [...fieldsOf(currentTerm).keys()];
  if (nodes.length === 0 || nodes.length > LIMITS.nodes) {
    throw new InputError(`it has ${nodes.length} nodes, and ZenScope shows 1 to ${LIMITS.nodes}`);
  }
  const areIds = nodes.every((node) => typeof node === "number" && node >= 1 && node <= MAX_NODE_ID);
  const names = nodes.map(textOf).sort(compareNames);
  return new Map(names.map((name, index) => [name, areIds ? Number(name) : index + 1]));
}

const idOf = (ids: Ids, node: Value | undefined): NodeId => ids.get(textOf(node ?? "")) ?? unexpected(node, "a node");
const nodeSetOf = (ids: Ids, set: Value | undefined): NodeSet => setOf(membersOf(set).map((node) => idOf(ids, node)));

/** A response and a commit have the same fields, and a TLC configuration may give their methods any values. */
function kindsByMethod(): (method: string) => "publishResponse" | "applyCommit" {
  let response: string | null = null;
  return (method) => {
    if (/commit/i.test(method)) return "applyCommit";
    // The first such method seen is the response's, since a commit follows a response.
    response ??= method;
    return method === response ? "publishResponse" : "applyCommit";
  };
}

function messageOf(ids: Ids, record: Value, kindOf: ReturnType<typeof kindsByMethod>): Message | null {
  const fields = fieldsOf(record);
  if (!["method", "source", "dest", "term"].every((name) => fields.has(name))) return null;
  const number = (name: string): number => integerOf(fields.get(name));
  const [from, to, term] = [idOf(ids, fields.get("source")), idOf(ids, fields.get("dest")), number("term")];
  // A spec typed for Apalache may give every message every field, and then only the method tells them apart.
  const method = textOf(fields.get("method") ?? "");
  if (fields.has("laTerm") && (!fields.has("version") || /join/i.test(method))) {
    return {
      kind: "join",
      from,
      to,
      term,
      lastAcceptedTerm: number("laTerm"),
      lastAcceptedVersion: number("laVersion"),
    };
  }
  if (!fields.has("version")) return null;
  const version = number("version");
  const value = fields.get("value");
  if (value === undefined || /response|commit/i.test(method)) {
    const kind = kindOf(method);
    return kind === "applyCommit" ? { kind, from, term, version } : { kind, from, to, term, version };
  }
  const state = {
    ...stateWithKey(term, version),
    value: textOf(value),
    lastAcceptedConfiguration: nodeSetOf(ids, fields.get("config")),
    lastCommittedConfiguration: nodeSetOf(ids, fields.get("commConf")),
  };
  // The spec's message carries no parent; the replay supplies the real one.
  return { kind: "publishRequest", from, state, parentTerm: 0, parentVersion: 0 };
}

function descentOf(record: Value): [string, [Key, Key]] {
  const key = (side: string): Key => ({
    term: integerOf(fieldsOf(record).get(`${side}T`)),
    version: integerOf(fieldsOf(record).get(`${side}V`)),
  });
  const [from, to] = [key("prev"), key("next")];
  return [descentText(from, to), [from, to]];
}

function withField(ids: Ids, node: CoordinationState, variable: NodeVariable, value: Value): CoordinationState {
  const accepted = node.lastAcceptedState;
  const withKey = ({ term, version }: Key): CoordinationState => {
    const { metadataVersion } = stateWithKey(term, version);
    return { ...node, lastAcceptedState: { ...accepted, term, version, metadataVersion } };
  };
  switch (variable) {
    case "lastAcceptedTerm":
      return withKey({ ...accepted, term: integerOf(value) });
    case "lastAcceptedVersion":
      return withKey({ ...accepted, version: integerOf(value) });
    case "lastAcceptedValue":
      return { ...node, lastAcceptedState: { ...accepted, value: textOf(value) } };
    case "lastAcceptedConfiguration":
    case "lastCommittedConfiguration":
      return { ...node, lastAcceptedState: { ...accepted, [variable]: nodeSetOf(ids, value) } };
    case "currentTerm":
    case "lastPublishedVersion":
      return { ...node, [variable]: integerOf(value) };
    case "electionWon":
    case "startedJoinSinceLastReboot":
      return { ...node, [variable]: booleanOf(value) };
    default:
      return { ...node, [variable]: nodeSetOf(ids, value) };
  }
}

function checkVariables({ format, states, isDiff, ending }: RawTrace): void {
  const first = [...(states[0]?.variables.keys() ?? [])];
  const missing = REQUIRED.filter((name) => !first.includes(name));
  if (missing.length > 0) {
    if (ending === "unknown" && states.length === 1 && first.every((name) => KNOWN.has(name)))
      throw cutOff("in state 1");
    throw new InputError(
      `This ${format} trace is of another spec than ZenWithTerms. Its states have ${shortened(first.join(", ") || "no list of variables", 100)}, and lack ${shortened(missing.join(", "), 100)}.`,
    );
  }
  const short = !isDiff && states.find(({ variables }) => first.some((name) => !variables.has(name)));
  if (!short) return;
  const where = `in state ${short.number}, which lacks some variables`;
  throw format === "TLC" ? cutOff(where) : new InputError(`This ${format} trace is damaged ${where}.`);
}

export function decodeTrace(raw: RawTrace): Trace {
  checkVariables(raw);
  const first = raw.states[0] as RawState;
  const ids = raw.read(first, "currentTerm", idsFor);
  const names: NodeNames = new Map([...ids].map(([name, id]) => [id, name]));
  const kindOf = kindsByMethod();

  const changeOf = (before: Snapshot, name: string, value: Value): Partial<Snapshot> => {
    if (CONSTANTS.includes(name)) return { constants: { ...before.constants, [name]: textOf(value) } };
    if (name === "descendant") return { descendant: new Map(membersOf(value).map(descentOf)) };
    if (name === "messages") {
      const entries = membersOf(value).map((record) => {
        const message = messageOf(ids, record, kindOf);
        const text = message ? messageText(names, message, idOf(ids, fieldsOf(record).get("dest"))) : textOf(record);
        return [text, message] as const;
      });
      return { messages: new Map(entries) };
    }
    const byId = new Map([...fieldsOf(value)].map(([node, field]) => [idOf(ids, node), field]));
    const nodes = before.nodes.map((node) => {
      const field = byId.get(node.localNode) ?? unexpected(undefined, `the entry of ${names.get(node.localNode)}`);
      return withField(ids, node, name as NodeVariable, field);
    });
    return { nodes };
  };

  const nodes = [...names.keys()].map((id) => init(id, 0, stateWithKey(0, 0)));
  let latest: Snapshot = { number: 0, label: "", nodes, messages: new Map(), descendant: null, constants: {} };
  const texts = new Map<string, string>();
  const snapshots = raw.states.map((state) => {
    for (const [name, { text }] of state.variables) {
      if (!KNOWN.has(name) || texts.get(name) === text) continue;
      texts.set(name, text);
      latest = { ...latest, ...raw.read(state, name, (value) => changeOf(latest, name, value)) };
    }
    return { ...latest, number: state.number, label: state.label };
  });
  // An altered spec may give each node its own.
  const bootstrapConfigurations = raw.read(first, "initialConfiguration", (value) => [
    ...new Set((value instanceof Map ? [...value.values()] : [value]).map((set) => nodeSetOf(ids, set))),
  ]);
  const ignored = [...first.variables.keys()].filter((name) => !KNOWN.has(name));
  return { names, bootstrapConfigurations, snapshots, ignored };
}
