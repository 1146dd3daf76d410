import { paramsOf } from "../../engine/replay";
import { preVoteChecksChanged } from "../../model/missingCheck";
import { counted } from "../../scenario/text";
import type { Finding } from "../../search/finding";
import { isOnlyAboutPreVoting, preVoteTheoremsIn } from "../../search/preVote/theorems";
import type { SearchRequest, Settings } from "../../search/question";
import { type RuleAnswer, type RuleQuestion, standingOf } from "../../search/ruleAnswers";
import { type Names, namesOf } from "../names";
import { propertyTitle } from "../properties";
import { describeCovered } from "../search";
import { quotedRule } from "./titles";

export const QUESTION_TITLES: Readonly<Record<RuleQuestion, string>> = {
  isSafe: "Is it safe?",
  stillWorks: "Does it still work?",
  keepsInvariants: "Do your invariants hold?",
};

function describeNothingFound(question: RuleQuestion, settings: Settings): string {
  if (question === "stillWorks") return "A majority can always elect and commit";
  if (question === "keepsInvariants") return "No run breaks any of them";
  if (isOnlyAboutPreVoting(settings)) return "No run breaks a pre-vote theorem";
  return `No run breaks a core ${preVoteTheoremsIn(settings).length > 0 ? "or pre-vote " : ""}theorem`;
}

const WHY_UNDECIDED = { memory: "out of memory", work: "too much work", stopped: "stopped" } as const;

export interface AnswerText {
  readonly answer: string;
  readonly detail: string;
}

/** Where only pre-vote checks are changed, the existence theorems hold whatever those checks refuse. */
export const PROGRESS_NOT_CHECKED: AnswerText = {
  answer: "Not checked",
  detail:
    "No theorem promises that a pre-voting round passes, so the checker cannot tell whether a check is too strict.",
};

function describeFinding(finding: Finding, { cluster, steps }: SearchRequest, names: Names): string {
  const { property = "", failedProof } = finding;
  const length = steps.length + finding.length;
  if (!failedProof) {
    const title = `“${propertyTitle(property)}”`;
    return length === 0 ? `${title} is broken from the start.` : `A run of ${counted(length, "step")} breaks ${title}.`;
  }
  const { c, t, Q, refusal } = failedProof;
  const voters = `{${Q.map(names.node).join(", ")}}`;
  const failure =
    property === "election_possible" ? `elect ${names.node(c)} in term ${t}` : `commit ${names.node(c)}’s state`;
  const reason = refusal
    ? `${names.node(refusal.node)} refuses a step by the ${cluster.rules?.[refusal.rule] ? "edited " : ""}rule ${quotedRule(refusal.rule)}`
    : "they are not enough";
  return `After ${counted(length, "step")}, the majority ${voters} cannot ${failure}: ${reason}.`;
}

/** An answer in a few words, and a sentence with what was found or how far the search has looked. */
export function describeAnswer(question: RuleQuestion, request: SearchRequest, answer: RuleAnswer): AnswerText {
  if ("error" in answer) return { answer: "Undecided", detail: `The check failed: ${answer.error}` };
  const names = namesOf(request.cluster);
  const settings = request.search ?? {};
  const opening = request.steps.length;
  if (answer.finding) return { answer: "No", detail: describeFinding(answer.finding, request, names) };
  const start = opening > 0 ? ` after step ${opening} of this page` : "";
  const hasChangedChecks = preVoteChecksChanged(paramsOf(request.cluster)).length > 0;
  const skipped = question !== "isSafe" && hasChangedChecks ? " Pre-voting is left out." : "";
  const detail = answer.covered
    ? `${describeNothingFound(question, settings)}${start}, with ${describeCovered(answer.covered, settings, names)}.${skipped}`
    : "";
  if (standingOf(answer) === "yes") return { answer: "Yes, within these bounds", detail };
  if (!("reason" in answer)) return { answer: detail ? "Nothing found so far…" : "Checking…", detail };
  return {
    answer: `Undecided: ${WHY_UNDECIDED[answer.reason]}`,
    detail: detail || "The search stopped before it had finished even its smallest bounds.",
  };
}
