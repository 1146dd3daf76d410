import { paramsOf } from "../engine/replay";
import { modelRulesChanged } from "../model/missingRule";
import type { ClusterSetup } from "../scenario/scenario";
import type { Progress, Result } from "./check";
import type { SearchRequest, Settings } from "./question";
import { ruleQuestions } from "./ruleQuestions";

export const RULE_QUESTIONS = ["isSafe", "stillWorks", "keepsInvariants"] as const;

export type RuleQuestion = (typeof RULE_QUESTIONS)[number];
export type RuleRequests = { readonly [Question in RuleQuestion]?: SearchRequest };

/** A search's progress, then its result, or else why it could not be made. */
export type RuleAnswer = Progress | Result | { readonly error: string };

/** `yes` holds within the bounds that were covered, and no further. */
export type Standing = "yes" | "no" | "checking" | "undecided";

export function standingOf(answer: RuleAnswer): Standing {
  if ("error" in answer) return "undecided";
  if (answer.finding) return "no";
  if (!("verdict" in answer)) return "checking";
  return answer.verdict === "none" ? "yes" : "undecided";
}

/** One no decides, and a yes takes every answer. */
export function standingOfAll(answers: readonly RuleAnswer[]): Standing {
  const standings = answers.map(standingOf);
  const worst = (["no", "checking", "undecided"] as const).find((standing) => standings.includes(standing));
  return worst ?? (standings.length > 0 ? "yes" : "undecided");
}

/** What changed rules put in doubt. Own invariants are asked apart, since the real rules may break them too. */
export function requestsAfterEdit(cluster: ClusterSetup): RuleRequests {
  const { isSafe, stillWorks } = ruleQuestions(cluster);
  // No step of the model depends on a pre-vote check.
  if (modelRulesChanged(paramsOf(cluster)).length === 0) return { isSafe };
  const properties = cluster.invariants?.map(({ name }) => name) ?? [];
  const keepsInvariants = { cluster, steps: [], search: { properties } };
  return { isSafe, stillWorks, ...(properties.length > 0 && { keepsInvariants }) };
}

/** The two searches that judge a rule task, from the last of its opening steps. */
export function requestsWithin(start: Pick<SearchRequest, "cluster" | "steps">, bounds: Settings): RuleRequests {
  const bounded = (request: SearchRequest): SearchRequest => ({
    ...request,
    ...start,
    search: { ...request.search, ...bounds },
  });
  const { isSafe, stillWorks } = ruleQuestions(start.cluster);
  return { isSafe: bounded(isSafe), stillWorks: bounded(stillWorks) };
}
