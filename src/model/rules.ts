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
