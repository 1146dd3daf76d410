import { HANDLERS } from "./handlers/table";
import { MODEL_KINDS, type ModelKind } from "./input";
import { PRE_VOTE_CHECKS, type PreVoteRuleId } from "./preVote";
import { COUNTING_RULE_IDS, type CountingRuleId, QUORUMS, type QuorumId } from "./quorum";

export type GuardIdOf<Kind extends ModelKind> = { [K in Kind]: keyof (typeof HANDLERS)[K]["guards"] }[Kind];
export type GuardId = GuardIdOf<ModelKind>;
export type ModelRuleId = GuardId | CountingRuleId;
/** A rule that a scenario can switch off. */
export type RuleId = ModelRuleId | PreVoteRuleId;
/** A rule that a scenario can replace with a condition of its own. */
export type EditableRuleId = GuardId | PreVoteRuleId | QuorumId;

/** A rule that shapes the steps of the model, whether it can be switched off, replaced or both. */
export type ChangeableRuleId = ModelRuleId | QuorumId;

/** Each handler's guards, in the order in which they are tested. */
export const GUARD_IDS_OF = Object.fromEntries(
  MODEL_KINDS.map((kind) => [kind, Object.keys(HANDLERS[kind].guards)]),
) as { [Kind in ModelKind]: GuardIdOf<Kind>[] };

export const GUARD_IDS: readonly GuardId[] = Object.values(GUARD_IDS_OF).flat();
export const PRE_VOTE_RULE_IDS = Object.keys(PRE_VOTE_CHECKS) as readonly PreVoteRuleId[];
export const QUORUM_IDS = Object.keys(QUORUMS) as readonly QuorumId[];
export const MODEL_RULE_IDS: readonly ModelRuleId[] = [...GUARD_IDS, ...COUNTING_RULE_IDS];
export const RULE_IDS: readonly RuleId[] = [...MODEL_RULE_IDS, ...PRE_VOTE_RULE_IDS];
export const EDITABLE_RULE_IDS: readonly EditableRuleId[] = [...GUARD_IDS, ...QUORUM_IDS, ...PRE_VOTE_RULE_IDS];

/** Without repeats, and in one order, so that two lists of rules can be compared. */
export const inRuleOrder = (rules: readonly RuleId[] = []): RuleId[] => RULE_IDS.filter((rule) => rules.includes(rule));
