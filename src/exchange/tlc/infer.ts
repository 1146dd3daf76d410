import TinyQueue from "tinyqueue";
import { afterEffect, type Cluster, nodeOf } from "../../model/cluster";
import { type Effect, handle } from "../../model/handlers";
import { type Params, withRulesOff } from "../../model/params";
import { COUNTING_RULE_IDS } from "../../model/quorum";
import { MODEL_RULE_IDS, type ModelRuleId } from "../../model/ruleIds";
import { type ModelStep, stepOf } from "../../model/steps";
import type { Trace } from "./decode";
import { labelTests } from "./labels";
import {
  type Candidate,
  candidatesFor,
  type Difference,
  differences,
  type Transition,
  transitionBetween,
} from "./transition";

type Rules = readonly ModelRuleId[];

/** A transition that no step explains, whatever rules are off. */
export interface Mismatch {
  readonly transition: Transition;
  readonly nearest: Candidate;
  readonly differences: readonly Difference[];
}

export interface Inference {
  readonly rulesOff: Rules;
  /** One for each transition, up to the mismatch. */
  readonly steps: readonly ModelStep[];
  readonly mismatch: Mismatch | null;
}

interface Labelled extends Transition {
  fitsLabel(candidate: Candidate): boolean;
}

/** A candidate with the rules that must be off for it to be accepted, and how it then misses TLC's state. */
interface Reading extends Candidate {
  readonly rulesOff: Rules;
  readonly differences: readonly Difference[];
}

/** Every node of the spec is eligible, so that rule never matters. */
const COUNTING_CHOICES = COUNTING_RULE_IDS.filter((rule) => rule !== "vote.eligibleOnly").reduce<Rules[]>(
  (choices, rule) => choices.flatMap((choice) => [choice, [...choice, rule]]),
  [[]],
);

const COUNTS_VOTES: ReadonlySet<string> = new Set(["join", "clientValue", "respond"]);

function reading(params: Params, cluster: Cluster, transition: Transition, candidate: Candidate, off: Rules): Reading {
  const effect = handle(withRulesOff(params, off), nodeOf(cluster, candidate.node), candidate.input);
  if (typeof effect === "string") return reading(params, cluster, transition, candidate, [...off, effect]);
  const rulesOff = MODEL_RULE_IDS.filter((rule) => off.includes(rule));
  return { ...candidate, rulesOff, differences: differences(transition, effect) };
}

function readingsOf(params: Params, cluster: Cluster, transition: Transition, off: Rules): Reading[] {
  return [...candidatesFor(transition, cluster)].flatMap((candidate) =>
    (COUNTS_VOTES.has(candidate.input.kind) ? COUNTING_CHOICES : [[]]).map((counting) =>
      reading(params, cluster, transition, candidate, [...off, ...counting]),
    ),
  );
}

function preferringLabel<Option extends Candidate>(
  transition: Labelled,
  options: readonly Option[],
): readonly Option[] {
  const fitting = options.filter(transition.fitsLabel);
  return fitting.length > 0 ? fitting : options;
}

const explaining = (transition: Labelled, readings: readonly Reading[]): readonly Reading[] =>
  preferringLabel(
    transition,
    readings.filter((option) => option.differences.length === 0),
  );

/** The step that these rules allow and that leads to TLC's next state. */
function stepFor(params: Params, cluster: Cluster, transition: Labelled): (Candidate & { effect: Effect }) | null {
  let unlabelled = null;
  for (const candidate of candidatesFor(transition, cluster)) {
    const effect = handle(params, nodeOf(cluster, candidate.node), candidate.input);
    if (typeof effect === "string" || differences(transition, effect).length > 0) continue;
    if (transition.fitsLabel(candidate)) return { ...candidate, effect };
    unlabelled ??= { ...candidate, effect };
  }
  if (!unlabelled) return null;
  // A label outranks a saved rule: a lost commit must not pass for a restart that happens to look the same.
  return explaining(transition, readingsOf(params, cluster, transition, [])).some(transition.fitsLabel)
    ? null
    : unlabelled;
}

/** Follows the trace for as long as these rules explain it. */
function follow(params: Params, start: Cluster, transitions: readonly Labelled[]): [ModelStep[], Cluster] {
  const steps: ModelStep[] = [];
  let cluster = start;
  for (const transition of transitions) {
    const found = stepFor(params, cluster, transition);
    if (!found) break;
    steps.push(stepOf(cluster, found.node, found.input));
    cluster = afterEffect(cluster, found.effect);
  }
  return [steps, cluster];
}

function leastOf(choices: readonly Rules[]): Rules[] {
  const distinct = [...new Map(choices.map((rules) => [rules.join(), rules])).values()];
  return distinct.filter((a) => !distinct.some((b) => b.length < a.length && b.every((rule) => a.includes(rule))));
}

function mismatchAt(transition: Labelled, readings: readonly Reading[]): Mismatch {
  const nearest = preferringLabel(transition, readings).reduce((best, other) =>
    (other.differences.length - best.differences.length || other.rulesOff.length - best.rulesOff.length) < 0
      ? other
      : best,
  );
  return { transition, nearest, differences: nearest.differences };
}

/**
 * The steps of a trace, with the fewest rules off that explain the most of it. Sets of rules are tried smallest first,
 * and one that gets stuck is extended in each least way that passes that transition. Each is followed from the start,
 * since a counting rule also changes the steps before.
 */
export function inferSteps(params: Params, start: Cluster, trace: Trace): Inference {
  const testOf = labelTests(trace);
  const transitions = trace.snapshots.flatMap((after, index): Labelled[] => {
    const before = trace.snapshots[index - 1];
    return before ? [{ ...transitionBetween(trace.names, before, after), fitsLabel: testOf(after.label) }] : [];
  });
  const rank = (rules: Rules): number => rules.reduce((sum, rule) => sum + MODEL_RULE_IDS.indexOf(rule), 0);
  const queue = new TinyQueue<Rules>([], (a, b) => a.length - b.length || rank(a) - rank(b));
  const seen = new Set([""]);
  let best: Inference | null = null;
  for (let rulesOff: Rules = []; ; ) {
    const [steps, cluster] = follow(withRulesOff(params, rulesOff), start, transitions);
    const stuck = transitions[steps.length];
    if (!stuck) return { rulesOff, steps, mismatch: null };
    const readings = readingsOf(params, cluster, stuck, rulesOff);
    if (!best || steps.length > best.steps.length) best = { rulesOff, steps, mismatch: mismatchAt(stuck, readings) };
    for (const rules of leastOf(explaining(stuck, readings).map((option) => option.rulesOff))) {
      if (!seen.has(rules.join())) queue.push(rules);
      seen.add(rules.join());
    }
    const next = queue.pop();
    if (!next) return best;
    rulesOff = next;
  }
}
