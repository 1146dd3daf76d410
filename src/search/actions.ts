import { BLANK_STATE, type ClusterState } from "../model/clusterState";
import type { CoordinationState } from "../model/coordinationState";
import { handle } from "../model/handlers";
import type { Input } from "../model/input";
import { idsOf, type NodeSet, setOf } from "../model/nodeSet";
import type { Params } from "../model/params";
import type { GuardId } from "../model/ruleIds";
import type { Bounds } from "./bounds";

type Fields = Partial<ClusterState>;

/** An input that means something in any state of a node: `fields` are laid over the state it has accepted then. */
export type Action =
  | Input<"startJoin" | "join" | "publish" | "respond" | "commit">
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

const upTo = (last: number): number[] => Array.from({ length: last }, (_, index) => index + 1);

/** How many of a publication's choices, in the order below, a rule reads. Its refusal stands whatever the rest are. */
const CHOICES_READ: Partial<Record<GuardId, number>> = {
  "clientValue.elected": 0,
  "clientValue.previousAccepted": 0,
  "clientValue.sameTerm": 1,
  "clientValue.newerVersion": 2,
  "clientValue.oneReconfiguration": 3,
  "clientValue.votesCoverConfiguration": 3,
  "clientValue.contract": 4,
};

/** Lists what a node may attempt of its own accord within some bounds, less publications that are sure to be refused. */
export function ownActions(params: Params, bounds: Bounds): (node: CoordinationState) => Action[] {
  const configurations = configurationsOf(bounds);
  const always = [
    ...[...new Set([...params.initConfs, ...configurations])].map(bootstrapWith),
    ...upTo(bounds.maxTerm).flatMap((term) =>
      idsOf(params.nodes).map((candidate): Action => ({ kind: "startJoin", candidate, term })),
    ),
    ...(bounds.restarts ? RESTARTS : []),
  ];
  const choices: readonly (readonly Fields[])[] = [
    upTo(bounds.maxTerm).map((term) => ({ term })),
    upTo(bounds.maxVersion).map((version) => ({ version })),
    [{}, ...configurations.map((lastAcceptedConfiguration) => ({ lastAcceptedConfiguration }))],
    [{}, ...configurations.map((lastCommittedConfiguration) => ({ lastCommittedConfiguration }))],
    bounds.values.map((value) => ({ value })),
  ];
  return (node) => {
    const actions = [...always];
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
      const action: Action = { kind: "clientValue", fields };
      const effect = handle(params, node, inputAt(node, action));
      if (typeof effect === "string") return CHOICES_READ[effect] ?? made;
      actions.push(action);
      return made;
    };
    choose(0, {});
    return actions;
  };
}
