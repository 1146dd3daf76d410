import { lastFrame, type Run, replay } from "../../engine/replay";
import { BLANK_STATE, patchBetween } from "../../model/clusterState";
import { idsOf, NO_NODES } from "../../model/nodeSet";
import { brokenProperties } from "../../properties/audit";
import { validateScenario } from "../../scenario/format/validate";
import { InputError } from "../../scenario/inputError";
import { LIMITS } from "../../scenario/limits";
import { type ClusterSetup, newScenario, type Scenario, type Step } from "../../scenario/scenario";
import { listed, shortened } from "../../scenario/text";
import { decodeTrace, type Trace } from "./decode";
import { inferSteps, type Mismatch } from "./infer";
import { cutOff, type RawState, type RawTrace } from "./rawTrace";
import { type Snapshot, stateWithKey } from "./snapshot";
import { type Difference, nodeDifferences } from "./transition";

const SHOWN_DIFFERENCES = 6;

/** The spec's invariants that cannot fail unless a theorem does. */
const THEOREM_OF_INVARIANT = new Map([
  ["OneMasterPerTerm", "one_master_per_term"],
  ["LogMatching", "one_state_per_version"],
] as const);

function listDifferences(differences: readonly Pick<Difference, "text">[]): string {
  const shown = differences.slice(0, SHOWN_DIFFERENCES).map(({ text }) => shortened(text, 300));
  const rest = differences.length - shown.length;
  return `${shown.join("; ")}${rest > 0 ? `; and ${rest} more` : ""}.`;
}

function setupOf({ names, bootstrapConfigurations }: Trace, first: Snapshot): ClusterSetup {
  const nodes = first.nodes.map(({ localNode: id, lastAcceptedState: { version, value } }) => {
    const state = patchBetween(BLANK_STATE, { ...stateWithKey(0, version), value });
    return { id, name: names.get(id), ...(state ? { state } : {}) };
  });
  return { nodes, bootstrapConfigurations: bootstrapConfigurations.map(idsOf) };
}

/** The run up to the trace's first state. It is empty unless the spec was altered to start with bootstrapped nodes. */
function runToFirstState(trace: Trace): Run {
  const first = trace.snapshots[0] as Snapshot;
  const steps = first.nodes.flatMap(({ localNode: node, lastAcceptedState, lastPublishedConfiguration }): Step[] => {
    const configuration = idsOf(lastAcceptedState.lastAcceptedConfiguration);
    if (configuration.length === 0) return [];
    const restart: Step[] = lastPublishedConfiguration === NO_NODES ? [] : [{ kind: "restart", node }];
    return [{ kind: "bootstrap", node, configuration }, ...restart];
  });
  const run = replay({ cluster: setupOf(trace, first), steps });
  const { nodes } = lastFrame(run).cluster;
  const differences = [
    ...first.nodes.flatMap((node, index) => nodeDifferences(trace.names, node, nodes[index] ?? node)),
    ...[...first.messages.keys(), ...(first.descendant?.keys() ?? [])].map((text) => ({ text: `it has ${text}` })),
  ];
  if (differences.length === 0) return run;
  throw new InputError(`This trace does not begin with a fresh cluster: ${listDifferences(differences)}`);
}

/** For a log without closing lines: refuses it if its last state shows that it was cut off. */
function checkNotCutOff(raw: RawTrace, mismatch: Mismatch | null, scenario: Scenario): void {
  const last = raw.states.at(-1) as RawState;
  const isLastPartial =
    mismatch &&
    mismatch.transition.after.number === last.number &&
    mismatch.differences.every(({ variable }) => !last.variables.has(variable));
  if (isLastPartial || last.variables.size === 0) {
    throw cutOff(`in state ${last.number}, which lacks some variables`);
  }
  const theorem = THEOREM_OF_INVARIANT.get(raw.violated as never);
  if (mismatch || !theorem) return;
  const run = replay(scenario);
  if (!brokenProperties(run.params, lastFrame(run).cluster).includes(theorem)) {
    throw cutOff(`after state ${last.number}, in which ${raw.violated} still holds`);
  }
}

function describeMismatch({ transition, nearest, differences }: Mismatch, taken: number, total: number): string {
  const step = `${nearest.input.kind} at ${transition.names.get(nearest.node)}`;
  return `Only the first ${taken} of the trace's ${total} steps are open: no step of the model leads from state ${transition.before.number} to state ${transition.after.number}, whatever rules are off. After the nearest (${step}), ${listDifferences(differences)}`;
}

function describeEnding({ ending, states }: RawTrace): string | null {
  if (typeof ending === "object") return `The behaviour then loops back to state ${ending.backTo} for ever.`;
  return {
    complete: null,
    stuttering: "The behaviour then stutters: nothing more happens.",
    anotherTrace: "TLC printed several traces. This is the first.",
    unknown: `The text ends after state ${states.at(-1)?.number} without TLC's closing lines, so check that this state was its last.`,
  }[ending];
}

/** A trace of ZenWithTerms as a scenario: one step for each transition, and every state compared with the model's. */
export function readTrace(raw: RawTrace): { scenario: Scenario; remarks: string[]; isPartial: boolean } {
  const trace = decodeTrace(raw);
  const start = runToFirstState(trace);
  const inference = inferSteps(start.params, lastFrame(start).cluster, trace);
  const { rulesOff, mismatch } = inference;
  const skipped = (raw.states.at(-1)?.number ?? 0) - (raw.states[0]?.number ?? 0) + 1 - raw.states.length;
  const [taken, total] = [inference.steps.length, raw.states.length - 1];
  const warning = mismatch && describeMismatch(mismatch, taken, total);

  // The title and a note keep the warning with the run, in its link and its file.
  const steps = [...start.steps, ...inference.steps].map((step, index, all) =>
    warning && index === all.length - 1 ? { ...step, note: warning.slice(0, LIMITS.noteLength) } : step,
  );
  const title = warning ? `${raw.title}, only the first ${taken} of ${total} steps` : raw.title;
  const setup = rulesOff.length > 0 ? { ...start.setup, rulesOff } : start.setup;
  const scenario = validateScenario(newScenario(setup, steps, title));
  if (raw.ending === "unknown") checkNotCutOff(raw, mismatch, scenario);

  const remarks = [
    warning,
    rulesOff.length > 0 &&
      `The spec was altered: this trace needs ${listed(rulesOff)} switched off, and no fewer rules explain it.`,
    start.steps.length > 0 &&
      `The trace starts with bootstrapped nodes. The first ${start.steps.length} steps lead there.`,
    skipped > 0 && `TLC's numbers skip ${skipped} of the states, as in a simulation where a step changes nothing.`,
    trace.ignored.length > 0 && `These variables are not compared: ${shortened(trace.ignored.join(", "), 200)}.`,
    !warning && describeEnding(raw),
  ];
  return { scenario, remarks: remarks.filter((remark) => typeof remark === "string"), isPartial: mismatch !== null };
}
