import type { ArgumentsOf, ModelKind } from "../model/input";
import type { PreVoteArrival, PreVoteRequest } from "../model/preVote";
import type { EditableRuleId } from "../model/ruleIds";
import { REAL_RULES, type Rules, symmetricRule } from "../model/rules";
import { compile, type Expression, type Scope } from "./compile";
import { ExpressionError } from "./errors";
import { EXPRESSION_LIMITS } from "./limits";
import { type Environment, worstWork } from "./term";
import * as types from "./types";

type TypesOf<Arguments> = Record<keyof Arguments, types.Type>;

const GUARD_ARGUMENTS: { readonly [Kind in ModelKind]: TypesOf<ArgumentsOf<Kind>> } = {
  bootstrap: { state: types.STATE },
  startJoin: { term: types.NUMBER, candidate: types.ID },
  join: { message: types.JOIN },
  clientValue: { state: types.STATE },
  publish: { message: types.PUBLICATION },
  respond: { message: types.RESPONSE },
  commit: { message: types.COMMIT },
  restart: { state: types.STATE },
  restartAny: { term: types.NUMBER, state: types.STATE },
};

const CHECK_ARGUMENTS: { preVote: TypesOf<PreVoteRequest>; round: TypesOf<PreVoteArrival> } = {
  preVote: { healthy: types.BOOLEAN, leader: types.ID, requester: types.ID },
  round: { round: types.ROUND, sender: types.ID, response: types.PRE_VOTE_RESPONSE },
};

/** The names that a rule sees, and their values given the arguments that the model calls the rule with. */
interface Signature {
  readonly scope: Scope;
  readonly valuesOf: (a: unknown, b: unknown, c: unknown) => unknown[];
}

function signatureOf(rule: EditableRuleId): Signature {
  if (rule === "electionQuorum" || rule === "publishQuorum") {
    return {
      scope: { configuration: types.SET, votes: types.SET },
      valuesOf: (configuration, votes) => [configuration, votes],
    };
  }
  const handler = rule.split(".")[0] as ModelKind | keyof typeof CHECK_ARGUMENTS;
  const isCheck = handler === "preVote" || handler === "round";
  const inputs: Scope = isCheck ? CHECK_ARGUMENTS[handler] : GUARD_ARGUMENTS[handler];
  const names = Object.keys(inputs);
  const [first = "", second = ""] = names;
  if (isCheck)
    return {
      scope: { params: types.PARAMS, ...inputs },
      valuesOf: (input, params) => [params, ...names.map((name) => (input as Record<string, unknown>)[name])],
    };
  return {
    scope: { node: types.NODE, params: types.PARAMS, ...inputs },
    // The checker calls guards millions of times, and none has more than two inputs.
    valuesOf: (node, input, params) => {
      const fields = input as Record<string, unknown>;
      return [node, params, fields[first], second && fields[second]];
    },
  };
}

export const scopeOfRule = (rule: EditableRuleId): Scope => signatureOf(rule).scope;

export interface CompiledRule<Id extends EditableRuleId = EditableRuleId> extends Expression {
  /** Takes the real rule's place in the table of rules. */
  readonly holds: Rules[Id];
  /** For computing a part of the rule, given the arguments of `holds`. */
  readonly environmentOf: (...args: Parameters<Rules[Id]>) => Environment;
}

export function compileRule<Id extends EditableRuleId>(rule: Id, source: string): CompiledRule<Id> {
  const { scope, valuesOf } = signatureOf(rule);
  const expression = compile(source, scope, types.BOOLEAN);
  const { root } = expression;
  if (worstWork(root) > EXPRESSION_LIMITS.ruleWork) {
    throw new ExpressionError("it could take too much work for a rule. Go over fewer lists within lists.", root);
  }
  const environmentOf = (a?: unknown, b?: unknown, c?: unknown): Environment => ({
    values: valuesOf(a, b, c),
    workLeft: Number.POSITIVE_INFINITY,
  });
  const holds = (a: unknown, b: unknown, c?: unknown): boolean => root.compute(environmentOf(a, b, c)) as boolean;
  return { ...expression, holds, environmentOf };
}

/** The text of each rule that a scenario replaces. */
export type RuleEdits = { readonly [Id in EditableRuleId]?: string };

const compiledRules = new WeakMap<object, CompiledRule>();

/** The table of rules with some replaced. Without any, `REAL_RULES` itself. */
export function rulesWith(edits: RuleEdits = {}): Rules {
  const replacements = Object.entries(edits).map(([rule, source]) => {
    const compiled = compileRule(rule as EditableRuleId, source);
    compiledRules.set(compiled.holds, compiled);
    return [rule, compiled.namesNodes ? compiled.holds : symmetricRule(compiled.holds)];
  });
  return replacements.length === 0 ? REAL_RULES : { ...REAL_RULES, ...Object.fromEntries(replacements) };
}

/** The expression that stands in a rule's place; none for a real rule. */
export const editOf = <Id extends EditableRuleId>(rules: Rules, rule: Id): CompiledRule<Id> | undefined =>
  compiledRules.get(rules[rule]) as CompiledRule<Id> | undefined;
