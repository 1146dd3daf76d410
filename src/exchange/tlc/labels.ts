import type { ModelKind } from "../../model/input";
import type { Trace } from "./decode";
import type { PossibleStep } from "./transition";

const KIND_OF_ACTION: ReadonlyMap<string, ModelKind> = new Map([
  ["SetInitialState", "bootstrap"],
  ["HandleStartJoin", "startJoin"],
  ["HandleJoin", "join"],
  ["HandleClientValue", "clientValue"],
  ["HandlePublishRequest", "publish"],
  ["HandlePublishResponse", "respond"],
  ["HandleCommit", "commit"],
  ["RestartNode", "restart"],
]);

const DELIVERIES: readonly ModelKind[] = ["join", "publish", "respond", "commit"];

/** `RestartNode line 254, …`, or from a newer TLC `RestartNode(n1) line 254, …`. */
const ACTION = /^(\w*)(?:\("?([^,()"]*))?/;

/**
 * For each label, a test of whether a step fits it. The change of state decides what a step is; a label only chooses
 * among steps that cause the same change.
 */
export function labelTests({ names, snapshots }: Trace): (label: string) => (step: PossibleStep) => boolean {
  const namesActions = snapshots.some(({ label }) => KIND_OF_ACTION.has(ACTION.exec(label)?.[1] ?? ""));
  return (label) => {
    const [, action = "", argument] = ACTION.exec(label) ?? [];
    const kind = KIND_OF_ACTION.get(action);
    // TLC names the actions whose parameters range over constants. What is left to `Next` ranges over `messages`.
    if (!kind) return ({ input }) => !namesActions || action !== "Next" || DELIVERIES.includes(input.kind);
    const actor = [...names].find(([, name]) => name === argument)?.[0];
    return ({ node, input }) =>
      (input.kind === kind || (input.kind === "restartAny" && kind === "restart")) && (actor ?? node) === node;
  };
}
