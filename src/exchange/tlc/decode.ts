import type { Key } from "../../model/clusterState";
import { type CoordinationState, init } from "../../model/coordinationState";
import type { Message } from "../../model/messages";
import { MAX_NODE_ID, type NodeId, type NodeSet, setOf } from "../../model/nodeSet";
import { InputError } from "../../scenario/inputError";
import { LIMITS } from "../../scenario/limits";
import { shortened } from "../../scenario/text";
import { type Assignment, cutOff, type Log } from "./log";
import {
  descentText,
  messageText,
  NODE_VARIABLE_NAMES,
  type NodeNames,
  type NodeVariable,
  type Snapshot,
  stateWithKey,
} from "./snapshot";
import { fieldsOf, flagOf, integerOf, membersOf, parseValue, textOf, unexpected, type Value } from "./value";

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
  const names = nodes.map(textOf).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return new Map(names.map((name, index) => [name, areIds ? Number(name) : index + 1]));
}

const idOf = (ids: Ids, node: Value | undefined): NodeId => ids.get(textOf(node ?? "")) ?? unexpected(node, "a node");
const nodeSetOf = (ids: Ids, set: Value | undefined): NodeSet => setOf(membersOf(set).map((node) => idOf(ids, node)));

/** A response and a commit have the same fields, and the model may give their constants any values. */
function kindsByMethod(): (method: string) => "publishResponse" | "applyCommit" {
  let response: string | null = null;
  return (method) => {
    if (/commit/i.test(method)) return "applyCommit";
    // No commit is sent before a response.
    response ??= method;
    return method === response ? "publishResponse" : "applyCommit";
  };
}

function messageOf(ids: Ids, record: Value, kindOf: ReturnType<typeof kindsByMethod>): Message | null {
  const fields = fieldsOf(record);
  if (!["method", "source", "dest", "term"].every((name) => fields.has(name))) return null;
  const number = (name: string): number => integerOf(fields.get(name));
  const [from, to, term] = [idOf(ids, fields.get("source")), idOf(ids, fields.get("dest")), number("term")];
  if (fields.has("laTerm")) {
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
  if (value === undefined) {
    const kind = kindOf(textOf(fields.get("method") ?? ""));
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
      return { ...node, [variable]: flagOf(value) };
    default:
      return { ...node, [variable]: nodeSetOf(ids, value) };
  }
}

function checkVariables({ states, isDiff, ending }: Log): void {
  const first = [...(states[0]?.variables.keys() ?? [])];
  const missing = REQUIRED.filter((name) => !first.includes(name));
  if (missing.length > 0) {
    if (ending === "nothing" && states.length === 1 && first.every((name) => KNOWN.has(name)))
      throw cutOff("in state 1");
    throw new InputError(
      `This TLC trace is of another spec than ZenWithTerms. Its states have ${shortened(first.join(", ") || "no list of variables", 100)}, and lack ${shortened(missing.join(", "), 100)}.`,
    );
  }
  const short = !isDiff && states.find(({ variables }) => first.some((name) => !variables.has(name)));
  if (short) throw cutOff(`in state ${short.number}, which lacks some variables`);
}

/** Reads one variable, and says where if it cannot. */
function read<Result>(log: Log, name: string, assignment: Assignment, decode: (value: Value) => Result): Result {
  try {
    return decode(parseValue(assignment.text));
  } catch (error) {
    const { location, found, message } = error as Error & { location?: { start: { line: number } }; found?: unknown };
    if (!location && !(error instanceof InputError)) throw error;
    const isLast = [...(log.states.at(-1)?.variables.values() ?? [])].at(-1) === assignment;
    if (isLast && log.ending === "nothing") throw cutOff(`in its last state, inside ${name}`);
    const line = assignment.line + (location?.start.line ?? 1) - 1;
    const isSyntax = message.startsWith("Expected");
    const cause = isSyntax ? `${found ? `“${found}”` : "its end"} is not expected here` : message;
    throw new InputError(`Line ${line}: ${name} is not as TLC prints it for ZenWithTerms: ${cause}.`);
  }
}

export function decodeTrace(log: Log): Trace {
  checkVariables(log);
  const first = log.states[0]?.variables ?? new Map<string, Assignment>();
  const ids = read(log, "currentTerm", first.get("currentTerm") as Assignment, idsFor);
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
  const snapshots = log.states.map(({ number, label, variables }) => {
    for (const [name, assignment] of variables) {
      if (!KNOWN.has(name) || texts.get(name) === assignment.text) continue;
      texts.set(name, assignment.text);
      latest = { ...latest, ...read(log, name, assignment, (value) => changeOf(latest, name, value)) };
    }
    return { ...latest, number, label };
  });
  const bootstrapConfigurations = read(
    log,
    "initialConfiguration",
    first.get("initialConfiguration") as Assignment,
    // An altered spec may give each node its own.
    (value) => [...new Set((value instanceof Map ? [...value.values()] : [value]).map((set) => nodeSetOf(ids, set)))],
  );
  return { names, bootstrapConfigurations, snapshots, ignored: [...first.keys()].filter((name) => !KNOWN.has(name)) };
}
