import { group } from "d3";
import {
  brokenProperties,
  firstBroken,
  firstInvariantViolation,
  unconfirmedTheorems,
} from "../analysis/brokenProperties";
import { disagreementsIn } from "../analysis/conformance";
import { frameBefore, lastFrame, type Run } from "../engine/replay";
import { describeLeftOut, describeLogged, disagreementDoubt } from "../explain/logSteps";
import { narratorOf } from "../explain/narrator";
import { changedRulesOf, describeChanges } from "../explain/premises";
import { sentenceOf } from "../explain/sentences";
import { describeBroken } from "../explain/violations";
import type { Replayed } from "../library/replay";
import { uncheckedIn } from "../library/report";
import { isEditedRule } from "../model/missingRule";
import { currentBranch } from "../scenario/branches";
import { isOwnInvariant } from "../scenario/format/propertyNames";
import type { Scenario } from "../scenario/scenario";
import { counted, listed } from "../scenario/text";

/** Each step's sentence, with what else there is to say of it. */
export function* stepLines({ run, watches, scenario: { title } }: Replayed): Generator<string> {
  const narrator = narratorOf(run);
  const width = String(run.steps.length).length;
  const indent = " ".repeat(width + 2);
  if (title) yield title;
  const watched = group(
    watches.flatMap(({ expression, values }) => values.map((value) => ({ expression, ...value }))),
    ({ step }) => step,
  );
  for (const frame of run.frames) {
    const rule = frame.outcome.type === "refused" ? ` [${frame.outcome.rule}]` : "";
    if (frame.step)
      yield `${String(frame.index).padStart(width)}  ${sentenceOf(narrator, frameBefore(run, frame), frame)}${rule}`;
    const logged = frame.step && describeLogged(frame.step);
    if (logged) yield `${indent}${logged}${frame.step?.quote ? `: ${frame.step.quote.replace(/\s+/g, " ")}` : ""}`;
    for (const { expression, text } of watched.get(frame.index) ?? []) yield `${indent}Watch ${expression}: ${text}`;
    if (frame.step?.note) yield `${indent}Note: ${frame.step.note.replace(/\s+/g, " ")}`;
    if (frame.missingRule) {
      const how = isEditedRule(run.params, frame.missingRule) ? "edited" : "off";
      yield `${indent}This happens only because ${frame.missingRule} is ${how}.`;
    }
    for (const { property, since } of brokenProperties(frame)) {
      if (since === frame.index) yield `${indent}✕ ${property}: ${describeBroken(narrator, frame, property).detail}`;
    }
  }
}

function verdictOf(scenario: Scenario, run: Run, isPartial: boolean): string {
  const { name } = currentBranch(scenario);
  const where = scenario.branch !== undefined || scenario.branches?.length ? ` in the branch “${name}”` : "";
  const end = lastFrame(run);
  const first = firstBroken(end);
  const damage = first && !isOwnInvariant(first.property) && first;
  if (!damage && isPartial) return "No verdict: the trace goes on with a step that the model cannot take.";
  const conjunct = firstInvariantViolation(end);
  const invariantNote = conjunct
    ? ` The inductive invariant first fails at step ${conjunct.since} (${conjunct.property}).`
    : "";
  if (damage) return `A theorem first fails at step ${damage.since}${where}.${invariantNote}`;
  const [doubted] = unconfirmedTheorems(end);
  if (doubted)
    return `No verdict on ${doubted.property} from step ${doubted.since} on${where}: it would rest on inferred steps.`;
  if (disagreementsIn(run).length > 0)
    return `The model’s steps break no safety theorem${where}, which says nothing of the servers from there on.`;
  const changes = listed(describeChanges(changedRulesOf(run.setup), String));
  const limit = changes ? `; with ${changes}, other runs may break one` : "";
  return `Every safety theorem holds${where || (end.inference ? " in this partly inferred run" : limit && " in this run")}${limit}.${invariantNote}`;
}

/** Of the open branch; another is named only where its check ran out of work. */
function invariantVerdicts({ scenario, run, unchecked }: Replayed, isPartial: boolean): string[] {
  const end = lastFrame(run);
  const where = (branch: string): string => (scenario.branches?.length ? ` in the branch “${branch}”` : "");
  const here = where(currentBranch(scenario).name);
  const checked = (run.params.invariants ?? []).flatMap(({ name }) => {
    const broken = end.firstViolations.find(({ property }) => property === name);
    if (broken) return `The invariant ${name} first fails at step ${broken.since}${here}.`;
    return isPartial || uncheckedIn(end.audit).includes(name)
      ? []
      : `The invariant ${name} holds${here || " in this run"}.`;
  });
  return [
    ...checked,
    ...unchecked.map(
      ({ branch, property, step }) =>
        `No verdict on the invariant ${property} from step ${step} on${where(branch)}: it takes too much work.`,
    ),
  ];
}

/** Empty unless the run was made from logs. */
function logVerdicts({ scenario, run }: Replayed): string[] {
  const inferred = run.steps.filter((step) => step.inferred).length;
  const disagreements = disagreementsIn(run);
  return [
    inferred > 0 && `${counted(inferred, "step is", "steps are")} inferred.`,
    describeLeftOut(scenario),
    disagreements[0] &&
      `A server and the model disagree on ${counted(disagreements.length, "call")}, first at step ${disagreements[0].index}${disagreementDoubt(disagreements[0])}.`,
  ].filter((sentence) => typeof sentence === "string");
}

export function summaryLine(replayed: Replayed, isPartial: boolean): string {
  const { scenario, run, brokenBranches } = replayed;
  const refused = run.frames.filter(({ outcome }) => outcome.type === "refused").length;
  return [
    ...brokenBranches.map(
      ({ branch, property, step }) => `${property} fails at step ${step} of the branch “${branch}”.`,
    ),
    `${counted(run.steps.length, "step")}, ${refused} refused.`,
    ...logVerdicts(replayed),
    verdictOf(scenario, run, isPartial),
    ...invariantVerdicts(replayed, isPartial),
  ].join(" ");
}
