/** Conditions that refuse a step, in the order in which they are tested. */
export const GUARD_IDS = [
  "bootstrap.allowedConfiguration",
  "bootstrap.once",
  "bootstrap.contract",
  "startJoin.eligibleCandidate",
  "startJoin.higherTerm",
  "join.sameTerm",
  "join.startedSinceRestart",
  "join.acceptedTerm",
  "join.acceptedVersion",
  "join.bootstrapped",
  "clientValue.elected",
  "clientValue.previousAccepted",
  "clientValue.sameTerm",
  "clientValue.newerVersion",
  "clientValue.oneReconfiguration",
  "clientValue.votesCoverConfiguration",
  "clientValue.contract",
  "publish.sameTerm",
  "publish.newerVersion",
  "respond.elected",
  "respond.sameTerm",
  "respond.sameVersion",
  "commit.sameTerm",
  "commit.acceptedTerm",
  "commit.acceptedVersion",
  "restart.eligible",
  "restart.keepsState",
  "restartAny.notEligible",
] as const;

/** These refuse nothing themselves: they shape the counting of votes. */
export const COUNTING_RULE_IDS = [
  "quorum.strictMajority",
  "vote.eligibleOnly",
  "electionQuorum.committed",
  "electionQuorum.accepted",
  "publishQuorum.committed",
  "publishQuorum.published",
] as const;

/** The checks of the pre-vote collector. They never touch a node's coordination state. */
export const PRE_VOTE_RULE_IDS = [
  "preVote.healthy",
  "preVote.noOtherLeader",
  "round.open",
  "round.notFresher",
  "round.quorum",
  "round.startsOnce",
] as const;

export const MODEL_RULE_IDS = [...GUARD_IDS, ...COUNTING_RULE_IDS] as const;

/** Every rule that a scenario can switch off. */
export const RULE_IDS = [...MODEL_RULE_IDS, ...PRE_VOTE_RULE_IDS] as const;

export type GuardId = (typeof GUARD_IDS)[number];
export type ModelRuleId = (typeof MODEL_RULE_IDS)[number];
export type RuleId = (typeof RULE_IDS)[number];

/** Without repeats, and in the order above, so that two lists of rules can be compared. */
export const inRuleOrder = (rules: readonly RuleId[] = []): RuleId[] => RULE_IDS.filter((rule) => rules.includes(rule));
