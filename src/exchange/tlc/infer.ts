import TinyQueue from "tinyqueue";
import { afterEffect, type Cluster, nodeOf } from "../../model/cluster";
import { handle } from "../../model/handle";
import type { Effect } from "../../model/handlers/handler";
import { type Params, withRulesOff } from "../../model/params";
import { COUNTING_RULE_IDS } from "../../model/quorum";
import { MODEL_RULE_IDS, type ModelRuleId } from "../../model/ruleIds";
import { stepOf } from "../../model/stepOf";
import type { ModelStep } from "../../model/steps";
import type { Trace } from "./decode";
import { labelTests } from "./labels";
import {
  type Difference,
  differences,
  type PossibleStep,
  possibleSteps,
  type Transition,
  transitionBetween,
} from "./transition";

type Rules = readonly ModelRuleId[];

/** A transition that no step explains, whatever rules are off. */
export interface Mismatch {
  readonly transition: Transition;
  readonly nearest: PossibleStep;
  readonly differences: readonly Difference[];
}

export interface Inference {
  readonly rulesOff: Rules;
  /** One for each transition, up to the mismatch. */
  readonly steps: readonly ModelStep[];
  readonly mismatch: Mismatch | null;
}

interface LabelledTransition extends Transition {
  fitsLabel(step: PossibleStep): boolean;
}

/** A step with the rules that must be off for it to be accepted, and how its result differs from the trace. */
interface StepMatch extends PossibleStep {
  readonly rulesOff: Rules;
  readonly differences: readonly Difference[];
}

/** Every node of the spec is eligible, so that rule never matters. */
const COUNTING_CHOICES = COUNTING_RULE_IDS.filter((rule) => rule !== "vote.eligibleOnly").reduce<Rules[]>(
  (choices, rule) => choices.flatMap((choice) => [choice, [...choice, rule]]),
  [[]],
);

const COUNTS_VOTES: ReadonlySet<string> = new Set(["join", "clientValue", "respond"]);

function tryStep(params: Params, cluster: Cluster, transition: Transition, step: PossibleStep, off: Rules): StepMatch {
  const effect = handle(withRulesOff(params, off), nodeOf(cluster, step.node), step.input);
  if (typeof effect === "string") return tryStep(params, cluster, transition, step, [...off, effect]);
  const rulesOff = MODEL_RULE_IDS.filter((rule) => off.includes(rule));
  return { ...step, rulesOff, differences: differences(transition, effect) };
}

function matchesOf(params: Params, cluster: Cluster, transition: Transition, off: Rules): StepMatch[] {
  return [...possibleSteps(transition, cluster)].flatMap((step) =>
    (COUNTS_VOTES.has(step.input.kind) ? COUNTING_CHOICES : [[]]).map((counting) =>
      tryStep(params, cluster, transition, step, [...off, ...counting]),
    ),
  );
}

function preferringLabel<Option extends PossibleStep>(
  transition: LabelledTransition,
  options: readonly Option[],
): readonly Option[] {
  const fitting = options.filter(transition.fitsLabel);
  return fitting.length > 0 ? fitting : options;
}

const exactMatches = (transition: LabelledTransition, matches: readonly StepMatch[]): readonly StepMatch[] =>
  preferringLabel(
    transition,
    matches.filter((option) => option.differences.length === 0),
  );

/** The step that these rules allow and that leads to the trace's next state. */
function stepFor(
  params: Params,
  cluster: Cluster,
  transition: LabelledTransition,
): (PossibleStep & { effect: Effect }) | null {
  let unlabelled = null;
  for (const step of possibleSteps(transition, cluster)) {
    const effect = handle(params, nodeOf(cluster, step.node), step.input);
    if (typeof effect === "string" || differences(transition, effect).length > 0) continue;
    if (transition.fitsLabel(step)) return { ...step, effect };
    unlabelled ??= { ...step, effect };
  }
  if (!unlabelled) return null;
  // Prefer a step that fits the label, even if it needs a rule off, to another kind of step with the same effect.
  return exactMatches(transition, matchesOf(params, cluster, transition, [])).some(transition.fitsLabel)
    ? null
    : unlabelled;
}

/** Follows the trace for as long as these rules explain it. */
function follow(params: Params, start: Cluster, transitions: readonly LabelledTransition[]): [ModelStep[], Cluster] {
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

function minimalSets(choices: readonly Rules[]): Rules[] {
  const distinct = [...new Map(choices.map((rules) => [rules.join(), rules])).values()];
  return distinct.filter((a) => !distinct.some((b) => b.length < a.length && b.every((rule) => a.includes(rule))));
}

function mismatchAt(transition: LabelledTransition, matches: readonly StepMatch[]): Mismatch {
  const nearest = preferringLabel(transition, matches).reduce((best, other) =>
    (other.differences.length - best.differences.length || other.rulesOff.length - best.rulesOff.length) < 0
      ? other
      : best,
  );
  return { transition, nearest, differences: nearest.differences };
}

/**
 * Uniform-cost search over sets of rules to switch off: finds the smallest set that explains the longest prefix of the
 * trace. A set that fails at a transition is extended by each minimal set that explains that transition. Each set is
 * replayed from the start, since a counting rule also changes the earlier steps.
 */
export function inferSteps(params: Params, start: Cluster, trace: Trace): Inference {
  const testOf = labelTests(trace);
  const transitions = trace.snapshots.flatMap((after, index): LabelledTransition[] => {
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
    const matches = matchesOf(params, cluster, stuck, rulesOff);
    if (!best || steps.length > best.steps.length) best = { rulesOff, steps, mismatch: mismatchAt(stuck, matches) };
    for (const rules of minimalSets(exactMatches(stuck, matches).map((option) => option.rulesOff))) {
      if (!seen.has(rules.join())) queue.push(rules);
      seen.add(rules.join());
    }
    const next = queue.pop();
    if (!next) return best;
    rulesOff = next;
  }
}
