import { counted } from "../scenario/text";
import type { Finding } from "../search/finding";
import type { SearchRequest } from "../search/question";
import { type RuleAnswer, type RuleQuestion, standingOf } from "../search/ruleAnswers";
import { LAYER_THEOREMS } from "./layerTheorems";
import { type Names, namesOf } from "./names";
import { propertyTitle } from "./properties";
import { RULE_TEXTS } from "./rules";
import { describeBounds } from "./search";

export const QUESTION_TITLES: Readonly<Record<RuleQuestion, string>> = {
  isSafe: "Is it safe?",
  stillWorks: "Does it still work?",
  keepsInvariants: "Do your invariants hold?",
};

const NOTHING_FOUND: Readonly<Record<RuleQuestion, string>> = {
  isSafe: "No run breaks a core theorem",
  stillWorks: "A majority can always elect and commit",
  keepsInvariants: "No run breaks one",
};

const WHY_UNDECIDED = { memory: "out of memory", work: "too much work", stopped: "stopped" } as const;

export interface AnswerText {
  readonly answer: string;
  readonly detail: string;
}

/** Where only pre-vote checks are changed, the existence theorems hold whatever those checks refuse. */
export const PROGRESS_NOT_CHECKED: AnswerText = {
  answer: "Not checked",
  detail: "No theorem promises that a pre-voting round passes, so a check that is too strict is not found.",
};

const titleOf = (property: string): string =>
  Object.hasOwn(LAYER_THEOREMS, property)
    ? LAYER_THEOREMS[property as keyof typeof LAYER_THEOREMS].promise
    : propertyTitle(property);

function describeFinding(finding: Finding, opening: number, names: Names): string {
  const { property = "", failedProof } = finding;
  const length = opening + finding.length;
  if (!failedProof) {
    const title = `“${titleOf(property)}”`;
    return length === 0 ? `${title} is broken from the start.` : `A run of ${counted(length, "step")} breaks ${title}.`;
  }
  const { c, Q, refusal } = failedProof;
  const voters = `{${Q.map(names.node).join(", ")}}`;
  const failure = property === "election_possible" ? `elect ${names.node(c)}` : `commit ${names.node(c)}’s state`;
  const reason = refusal
    ? `${names.node(refusal.node)} refuses a step by the rule “${RULE_TEXTS[refusal.rule].title}”`
    : "they are not enough";
  return `After ${counted(length, "step")}, the majority ${voters} cannot ${failure}: ${reason}.`;
}

/** An answer in a few words, and a sentence with what was found or how far the search has looked. */
export function describeAnswer(question: RuleQuestion, request: SearchRequest, answer: RuleAnswer): AnswerText {
  if ("error" in answer) return { answer: "Undecided", detail: `The check failed: ${answer.error}` };
  const names = namesOf(request.cluster);
  const opening = request.steps.length;
  if (answer.finding) return { answer: "No", detail: describeFinding(answer.finding, opening, names) };
  const start = opening > 0 ? ` after step ${opening} of this page` : "";
  const detail = answer.covered
    ? `${NOTHING_FOUND[question]}${start}, with ${describeBounds(answer.covered.bounds, names)}.`
    : "";
  if (standingOf(answer) === "yes") return { answer: "Yes, within these bounds", detail };
  if (!("reason" in answer)) return { answer: detail ? "Nothing found so far…" : "Checking…", detail };
  return {
    answer: `Undecided: ${WHY_UNDECIDED[answer.reason]}`,
    detail: detail || "The search was cut short before it had covered any bounds.",
  };
}
