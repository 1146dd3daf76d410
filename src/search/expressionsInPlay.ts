import { conditionsOf } from "../analysis/goals";
import type { Expression } from "../expressions/compile";
import { termsIn } from "../expressions/nodeFields";
import { editOf } from "../expressions/rules";
import type { Term } from "../expressions/term";
import { NUMBER } from "../expressions/types";
import type { Key } from "../model/clusterState";
import { isEdited } from "../model/params";
import { GUARD_IDS } from "../model/ruleIds";
import { expressionOf } from "../properties/invariants";
import { SEARCH_LIMITS } from "../scenario/limits";
import type { Question } from "./question";

/** The edited guards, and the invariants and conditions that a search asks about. */
export function expressionsInPlay({ params, settings: { goal }, invariants }: Question): Expression[] {
  const asked = goal
    ? conditionsOf(goal).flatMap((it) => {
        if (it.kind === "where") return it;
        return (it.kind === "violated" && params.invariants?.find(({ name }) => name === it.property)) || [];
      })
    : invariants;
  const guards = GUARD_IDS.flatMap((rule) => (isEdited(params, rule) && editOf(params.rules, rule)) || []);
  return [...guards, ...asked.map(expressionOf)];
}

const ARITHMETIC = ["+", "-", "*", "/"];

const operandsOf = (term: Term): Term[] =>
  ARITHMETIC.includes(term.operation) ? term.parts.flatMap(operandsOf) : [term];

/** The terms, or the versions, above 2 that the expressions in play compare with: their values may change there. */
export function numbersNamed(question: Question, field: keyof Key): number[] {
  const limit = field === "term" ? SEARCH_LIMITS.maxTerm : SEARCH_LIMITS.maxVersion;
  const named = expressionsInPlay(question).flatMap((expression) =>
    termsIn(expression.root).flatMap(({ operation, parts }) => {
      const operands = /^[<>=!]=*$/.test(operation)
        ? parts.flatMap(operandsOf).filter(({ type }) => type === NUMBER)
        : [];
      const isAboutField = ({ operation, field: read, from, to }: Term): boolean =>
        (read ?? (operation === "name" ? expression.source.slice(from, to) : operation)).toLowerCase().includes(field);
      const literals = operands.some(isAboutField) ? operands.filter((term) => term.operation === "literal") : [];
      return literals.map(({ compute }) => Math.floor(compute({ values: [], workLeft: 0 }) as number));
    }),
  );
  return [...new Set(named)].filter((number) => number > 2 && number <= limit);
}
