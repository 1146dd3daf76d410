import { BLANK_STATE, type ClusterState } from "../model/clusterState";
import type { CoordinationState } from "../model/coordinationState";
import { handle, passes } from "../model/handle";
import type { Input } from "../model/input";
import { idsOf, type NodeSet, setOf } from "../model/nodeSet";
import type { Params } from "../model/params";
import type { GuardId } from "../model/ruleIds";
import type { Bounds } from "./bounds";

type Fields = Partial<ClusterState>;
type Delivery = Extract<Input, { message: unknown }>;

/** An input that means something in any state of a node: `fields` are laid over the state it has accepted then. */
export type Action =
  | Delivery
  | Input<"startJoin">
  | { readonly kind: "bootstrap" | "clientValue" | "restart"; readonly fields: Fields }
  /** Without a term, that of the accepted state. */
  | { readonly kind: "restartAny"; readonly fields: Fields; readonly term?: number };

export function inputAt({ lastAcceptedState: accepted }: CoordinationState, action: Action): Input {
  if (!("fields" in action)) return action;
  const state = { ...accepted, ...action.fields };
  if (action.kind === "restartAny") return { kind: action.kind, term: action.term ?? accepted.term, state };
  return { kind: action.kind, state };
}

/** The inverse of `inputAt`. It names what a step chooses, and leaves to the node what it keeps. */
export function actionAt({ lastAcceptedState: accepted }: CoordinationState, input: Input): Action {
  if (!("state" in input)) return input;
  const { state, ...rest } = input;
  const changed = Object.entries(state).filter(([field, value]) => accepted[field as keyof ClusterState] !== value);
  const chosen = input.kind === "clientValue" ? { term: state.term, version: state.version, value: state.value } : {};
  return { ...rest, fields: { ...chosen, ...Object.fromEntries(changed) } };
}

export const bootstrapWith = (voters: NodeSet): Action => ({
  kind: "bootstrap",
  fields: { lastCommittedConfiguration: voters, lastAcceptedConfiguration: voters },
});

export const RESTARTS: readonly Action[] = [
  { kind: "restart", fields: {} },
  { kind: "restart", fields: BLANK_STATE },
  { kind: "restartAny", fields: BLANK_STATE, term: 0 },
  { kind: "restartAny", fields: {} },
];

export const configurationsOf = (bounds: Bounds): NodeSet[] => [...new Set(bounds.configurations.map(setOf))];

export const bootstrapsWithin = ({ initConfs }: Params, bounds: Bounds): Action[] =>
  [...new Set([...initConfs, ...configurationsOf(bounds)])].map(bootstrapWith);

const upTo = (last: number): number[] => Array.from({ length: last }, (_, index) => index + 1);

/** The fields that a leader chooses for a publication, in the order in which they are enumerated. */
const CHOSEN_FIELDS = ["term", "version", "lastAcceptedConfiguration", "lastCommittedConfiguration", "value"] as const;

const POSITIONS = new Map<PropertyKey, number>(CHOSEN_FIELDS.map((field, index) => [field, index + 1]));

/** The position of the last chosen field that a guard reads. A guard is pure, so its result holds for any later ones. */
function choicesRead(params: Params, rule: GuardId, node: CoordinationState, state: ClusterState): number {
  let last = 0;
  const watched = new Proxy(state, {
    get(target, field: keyof ClusterState) {
      last = Math.max(last, POSITIONS.get(field) ?? 0);
      return target[field];
    },
  });
  passes(params, rule, node, { kind: "clientValue", state: watched });
  return last;
}

/** Backtracking with backjumping: a refusal skips every publication that differs only in fields the guard left unread. */
function publications(params: Params, node: CoordinationState, choices: readonly (readonly Fields[])[]): Action[] {
  const accepted: Action[] = [];
  /** Returns how many choices the last refusal read. */
  const choose = (made: number, fields: Fields): number => {
    const options = choices[made];
    if (options) {
      for (const option of options) {
        const read = choose(made + 1, { ...fields, ...option });
        if (read <= made) return read;
      }
      return made + 1;
    }
    const state = { ...node.lastAcceptedState, ...fields };
    const effect = handle(params, node, { kind: "clientValue", state });
    if (typeof effect === "string") return choicesRead(params, effect, node, state);
    accepted.push({ kind: "clientValue", fields });
    return made;
  };
  choose(0, {});
  return accepted;
}

/** Lists what a node may attempt of its own accord within some bounds, less the publications that are refused. */
export function ownActions(params: Params, bounds: Bounds): (node: CoordinationState) => Action[] {
  const configurations = configurationsOf(bounds);
  const restarts = bounds.restarts ? RESTARTS : [];
  const byKind: Record<Exclude<Input, Delivery | Input<"clientValue">>["kind"], readonly Action[]> = {
    bootstrap: bootstrapsWithin(params, bounds),
    startJoin: upTo(bounds.maxTerm).flatMap((term) =>
      idsOf(params.nodes).map((candidate): Action => ({ kind: "startJoin", candidate, term })),
    ),
    restart: restarts.filter(({ kind }) => kind === "restart"),
    restartAny: restarts.filter(({ kind }) => kind === "restartAny"),
  };
  const options: { readonly [Field in (typeof CHOSEN_FIELDS)[number]]: readonly Pick<Fields, Field>[] } = {
    term: upTo(bounds.maxTerm).map((term) => ({ term })),
    version: upTo(bounds.maxVersion).map((version) => ({ version })),
    lastAcceptedConfiguration: [{}, ...configurations.map((voters) => ({ lastAcceptedConfiguration: voters }))],
    lastCommittedConfiguration: [{}, ...configurations.map((voters) => ({ lastCommittedConfiguration: voters }))],
    value: bounds.values.map((value) => ({ value })),
  };
  const always = Object.values(byKind).flat();
  const choices = CHOSEN_FIELDS.map((field) => options[field]);
  return (node) => always.concat(publications(params, node, choices));
}
