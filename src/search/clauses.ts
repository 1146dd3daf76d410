import { type Condition, conditionsOf, isMetAtNodes, isMetInMessages, propertiesOf, truthOf } from "../analysis/goals";
import { environmentAt } from "../expressions/cluster";
import type { Expression } from "../expressions/compile";
import { EXPRESSION_LIMITS } from "../expressions/limits";
import { nodeFieldsRead } from "../expressions/nodeFields";
import { only, setOf } from "../model/nodeSet";
import { checkMessage, witnessInMessages } from "../properties/audit";
import { expressionOf, propertyNamed, scopeOfExpression } from "../properties/invariants";
import { type ClusterCheck, LEADER_TERMS, type Property, scopeOf, symmetric } from "../properties/property";
import type { Clause } from "./clause";
import { proofFails } from "./progressClauses";
import type { Question, Settings } from "./question";

function anyBroken(properties: readonly Property[]): Clause {
  const ofEachNode = properties.flatMap(({ node }) => node ?? []);
  const atNode: Clause["atNode"] = (node, context) => ofEachNode.some((check) => check(node, context));
  return {
    reads: properties.flatMap((property) => scopeOf(property).reads),
    isSymmetric: properties.every((property) => scopeOf(property).isSymmetric),
    inMessages: (context, added) =>
      properties.some((it) => (added ? checkMessage(it, added, context) : witnessInMessages(it, context))),
    ...(ofEachNode.length > 0 ? { atNode } : {}),
    acrossNodes: properties.flatMap(({ cluster }) => cluster ?? []),
    nodesIgnoreMessages: properties.every((it) => !(it.node ?? it.cluster) || scopeOf(it).reads.length === 0),
  };
}

/** Met where an expression has a value. Unlike an invariant's check in the debugger, it looks for no witness. */
function expressionIs(wanted: boolean, expression: Expression, { meter }: Question): Clause {
  const scope = scopeOfExpression(expression);
  const check: ClusterCheck<boolean>["check"] = (nodes, { facts }) => {
    const at = environmentAt(expression, { nodes, sent: facts.sent });
    const value = expression.root.compute(at);
    meter.charge(EXPRESSION_LIMITS.work - at.workLeft);
    return value === wanted;
  };
  return {
    ...scope,
    acrossNodes: [{ view: { includes: () => true, fields: nodeFieldsRead(expression) }, check }],
    nodesIgnoreMessages: scope.reads.length === 0,
  };
}

function clauseOf(question: Question, condition: Condition): Clause {
  const { params } = question;
  switch (condition.kind) {
    case "violated": {
      const own = params.invariants?.find(({ name }) => name === condition.property);
      return own
        ? expressionIs(false, expressionOf(own), question)
        : anyBroken(propertiesOf(condition).map((id) => propertyNamed(params, id)));
    }
    case "where":
      return expressionIs(true, expressionOf(condition), question);
    case "committed":
    case "lost":
    case "voters":
      return {
        ...symmetric(["publishRequest", "applyCommit"]),
        namedSets: condition.kind === "voters" ? [setOf(condition.voters)] : [],
        inMessages: ({ facts }) => isMetInMessages(condition, facts),
      };
    case "leads":
    case "inTerm":
    case "accepted":
      return {
        ...symmetric([]),
        namedSets: condition.node ? [only(condition.node)] : [],
        atNode: (node) => isMetAtNodes(condition, [node]),
        nodesIgnoreMessages: true,
      };
    case "leaders":
      return {
        ...symmetric([]),
        acrossNodes: [{ view: LEADER_TERMS, check: (nodes) => isMetAtNodes(condition, nodes) }],
        nodesIgnoreMessages: true,
      };
  }
}

/** There are at most 23, so a set of them fits in a bit mask. */
export function clausesOf(question: Question): Clause[] {
  const { settings, properties, invariants, existenceTheorems } = question;
  if (settings.goal) return conditionsOf(settings.goal).map((condition) => clauseOf(question, condition));
  return [
    anyBroken(properties),
    ...invariants.map((invariant) => expressionIs(false, expressionOf(invariant), question)),
    ...existenceTheorems.map((theorem) => proofFails(theorem, question)),
  ];
}

/** Whether the search's question is answered, given masks of the clauses that are met, and that may yet be. */
export function isAnswered({ goal }: Settings, met: number, open: number): boolean {
  if (!goal) return met !== 0;
  const conditions = conditionsOf(goal);
  const truth = truthOf(goal, (condition) => {
    const bit = 1 << conditions.indexOf(condition);
    return met & bit ? true : open & bit ? null : false;
  });
  return truth === true;
}
