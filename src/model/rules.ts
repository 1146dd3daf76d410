import type { Guard } from "./handlers/handler";
import { HANDLERS } from "./handlers/table";
import type { ArgumentsOf, ModelKind } from "./input";
import { PRE_VOTE_CHECKS, type PreVoteChecks } from "./preVote";
import { QUORUMS, type Quorums } from "./quorum";
import type { GuardId } from "./ruleIds";

export type KindOf<Id extends GuardId> = Id extends `${infer Kind extends ModelKind}.${string}` ? Kind : never;

/** Every condition of the protocol, by its id. */
export type Rules = { readonly [Id in GuardId]: Guard<ArgumentsOf<KindOf<Id>>> } & PreVoteChecks & Quorums;

/** The conditions as OpenSearch has them. */
export const REAL_RULES: Rules = Object.assign(
  { ...PRE_VOTE_CHECKS, ...QUORUMS },
  ...Object.values(HANDLERS).map(({ guards }) => guards),
);

/** Declares that a replacement treats all nodes alike: it neither names nor orders ids. */
export const symmetricRule = <Rule extends Rules[keyof Rules]>(rule: Rule): Rule =>
  Object.assign(rule, { isSymmetric: true });

/** The real rules treat all nodes alike. A replacement is taken to only if it says so. */
export const areSymmetric = (rules: Rules): boolean =>
  Object.entries(rules).every(([id, rule]) => rule === REAL_RULES[id as keyof Rules] || "isSymmetric" in rule);
