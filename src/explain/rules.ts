import type { RestrictionId } from "../model/periods";
import type { QuorumId } from "../model/quorum";
import type { RuleId } from "../model/ruleIds";

export interface RuleText {
  readonly title: string;
  /** What goes wrong without it. */
  readonly protects: string;
}

const rule = (title: string, protects: string): RuleText => ({ title, protects });

export const RULE_TEXTS: Readonly<Record<RuleId | QuorumId, RuleText>> = {
  "bootstrap.allowedConfiguration": rule(
    "Start only with the agreed voters",
    "Nodes that start with different voters can form two clusters.",
  ),
  "bootstrap.once": rule("Bootstrap only once", "A second bootstrap would replace the voters without a vote."),
  "bootstrap.contract": rule("Bootstrap only a blank node", "A node with a history must not be given a fresh start."),
  "startJoin.eligibleCandidate": rule(
    "Vote only for an eligible node",
    "A node that is not eligible can forget that it led.",
  ),
  "startJoin.higherTerm": rule("Vote once per term", "A node that votes twice in a term can elect two leaders."),
  "join.sameTerm": rule("Count only votes of this term", "An old vote may since have gone to a rival."),
  "join.startedSinceRestart": rule(
    "Count no votes from before a restart",
    "A restarted leader could win the same term again, and reuse a version.",
  ),
  "join.acceptedTerm": rule(
    "Refuse a voter with a later term’s state",
    "A candidate that missed a term could lead and overwrite what was committed.",
  ),
  "join.acceptedVersion": rule(
    "Refuse a voter with a newer version",
    "A candidate that missed a write could lead and overwrite it.",
  ),
  "join.bootstrapped": rule(
    "Count votes only once bootstrapped",
    "A node cannot count votes before it knows who the voters are.",
  ),
  "clientValue.elected": rule("Only a leader publishes", "Otherwise any node could publish its own history."),
  "clientValue.previousAccepted": rule(
    "Accept the last publication before the next",
    "Each state must build on the one before, or a leader forks its own history.",
  ),
  "clientValue.sameTerm": rule("Publish only in one’s own term", "A leader could otherwise write in a rival’s term."),
  "clientValue.newerVersion": rule("Publish only a higher version", "One version would otherwise name two states."),
  "clientValue.oneReconfiguration": rule(
    "Change the voters one step at a time",
    "Two changes at once can leave majorities that do not overlap.",
  ),
  "clientValue.votesCoverConfiguration": rule(
    "Hold votes from a majority of the new voters",
    "The new voters could otherwise elect someone else in the same term.",
  ),
  "clientValue.contract": rule(
    "Keep the committed voters in a publication",
    "Only a commit may retire the old voters.",
  ),
  "publish.sameTerm": rule("Accept only states of the current term", "A deposed leader could otherwise still commit."),
  "publish.newerVersion": rule(
    "Accept only newer versions",
    "A late copy of an old state would overwrite a newer one.",
  ),
  "respond.elected": rule(
    "Only a leader counts acknowledgements",
    "A node that has restarted no longer knows what it was committing.",
  ),
  "respond.sameTerm": rule(
    "Count only acknowledgements of this term",
    "An old acknowledgement says nothing of this term’s state.",
  ),
  "respond.sameVersion": rule(
    "Count only acknowledgements of this version",
    "A state could be committed that a majority never stored.",
  ),
  "commit.sameTerm": rule(
    "Apply only commits of the current term",
    "A node that has moved on ignores its former leader.",
  ),
  "commit.acceptedTerm": rule(
    "Apply only a commit of the accepted term",
    "The commit must be about the state that the node holds.",
  ),
  "commit.acceptedVersion": rule(
    "Apply only a commit of the accepted version",
    "An old commit could pass an unfinished change of voters as done.",
  ),
  "restart.eligible": rule("A plain restart is for eligible nodes", "Only they promise to have their state on disk."),
  "restart.keepsState": rule(
    "The disk keeps the accepted state",
    "A node that forgets what it acknowledged can help to lose it.",
  ),
  "restartAny.notEligible": rule(
    "The disk keeps a voter’s term",
    "A voter that forgets its term can vote twice in it.",
  ),
  electionQuorum: rule(
    "The quorum that elects",
    "Any two must share a node, and each must share one with any quorum that commits.",
  ),
  publishQuorum: rule(
    "The quorum that commits",
    "It must share a node with any quorum that elects, which carries the state across.",
  ),
  "quorum.strictMajority": rule(
    "A quorum is more than half",
    "Two halves can each elect a leader; two majorities always share a node.",
  ),
  "vote.eligibleOnly": rule("Count only eligible nodes", "Other nodes may forget their votes and acknowledgements."),
  "electionQuorum.committed": rule(
    "Win a majority of the old voters",
    "During a change of voters, the old ones could elect a rival.",
  ),
  "electionQuorum.accepted": rule(
    "Win a majority of the new voters",
    "During a change of voters, the new ones could elect a rival.",
  ),
  "publishQuorum.committed": rule(
    "Commit on a majority of the old voters",
    "The old voters could elect a leader that never saw the commit.",
  ),
  "publishQuorum.published": rule(
    "Commit on a majority of the new voters",
    "The new voters could elect a leader that never saw the commit.",
  ),
  "preVote.healthy": rule(
    "An unhealthy node gives no pre-vote",
    "A node with a failing disk should not help to start an election.",
  ),
  "preVote.noOtherLeader": rule(
    "A node with a leader gives no pre-vote",
    "One cut-off node could otherwise unseat a working leader.",
  ),
  "round.open": rule(
    "A closed round ignores answers",
    "A late answer could start an election that nobody needs any more.",
  ),
  "round.notFresher": rule(
    "Ignore answers from fresher nodes",
    "Their real votes would be refused, so the election would waste a term.",
  ),
  "round.quorum": rule("Start only on a quorum of pre-votes", "A node that cannot win would keep raising the term."),
  "round.startsOnce": rule(
    "A round starts one election",
    "Each further answer would start another, and spoil the first.",
  ),
};

/** What a stable period keeps out, and why its theorems need that. */
export const RESTRICTION_TEXTS: Readonly<Record<RestrictionId, string>> = {
  "election.noBootstrap":
    "A stable election has no bootstrap among its nodes, which could make a voter fresher than the candidate.",
  "election.noRivalTerm": "A stable election has no rival in its term or above, which could take the voters away.",
  "election.noNewPublication":
    "A stable election has no new publication, which could make a voter fresher than the candidate.",
  "election.noFresherState":
    "In a stable election no voter accepts a state fresher than the candidate’s, or its vote would be refused.",
  "election.noRestart":
    "In a stable election neither the candidate nor a voter restarts, which would lose the votes counted so far.",
  "publication.noHigherTerm":
    "In a stable publication none of its nodes moves to a higher term, where it would refuse the state.",
  "publication.noNewPublication":
    "In a stable publication the leader publishes nothing more, which would reset its count.",
  "publication.noRestart": "In a stable publication the leader does not restart, which would end its leadership.",
};
