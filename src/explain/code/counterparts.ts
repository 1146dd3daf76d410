import type { MessageKind } from "../../model/messages";
import type { EditableRuleId } from "../../model/ruleIds";
import { HANDLER_TEXTS } from "./handlers";
import {
  type Counterparts,
  counterparts,
  javaClass,
  javaNode,
  javaPreVote,
  leanCluster,
  leanNode,
  leanPreVote,
} from "./sources";

/** A condition without a name of its own, in a handler that has one name in both sources. */
const inHandler =
  (name: string, lean = leanNode, java = javaNode) =>
  (leanLine: number, javaLine: number | [number, number], raft?: string, paxos?: string): Counterparts =>
    counterparts(lean(name, leanLine), java(name, ...([javaLine].flat() as [number])), raft, paxos);

const join = inHandler("handleJoin");
const clientValue = inHandler("handleClientValue");
const publish = inHandler("handlePublishRequest");
const respond = inHandler("handlePublishResponse");
const commit = inHandler("handleCommit");
const request = inHandler("handlePreVoteRequest", leanPreVote, javaPreVote);
const round = inHandler("handlePreVoteResponse", leanPreVote, javaPreVote);

const RAFT_FRESHNESS = "the election restriction, which the voter checks";

export const RULE_COUNTERPARTS: Readonly<Record<EditableRuleId, Counterparts>> = {
  "bootstrap.allowedConfiguration": counterparts(
    leanCluster("Step.bootstrap: hX", 141),
    javaClass("ClusterBootstrapService"),
  ),
  "bootstrap.once": inHandler("setInitialState")(240, 183),
  "bootstrap.contract": counterparts(leanNode("initialStateContract", 246, 250), javaNode("setInitialState", 190, 201)),
  "startJoin.eligibleCandidate": counterparts(
    leanCluster("Step.startJoin: hsrc", 147),
    null,
    "non-voting members do not stand",
    "the role of proposer",
  ),
  "startJoin.higherTerm": inHandler("handleStartJoin")(
    255,
    214,
    "votedFor: one vote per term",
    "promise only a higher ballot",
  ),
  "join.sameTerm": join(272, 267, "ignore replies of another term", "count the promises of one ballot"),
  "join.startedSinceRestart": join(274, 274, "a server restarts as a follower", "a proposer never reuses a ballot"),
  "join.acceptedTerm": join(
    276,
    280,
    `lastLogTerm in ${RAFT_FRESHNESS}`,
    "no check: the proposer adopts the value of the highest ballot",
  ),
  "join.acceptedVersion": join(278, 294, `lastLogIndex in ${RAFT_FRESHNESS}`),
  "join.bootstrapped": join(281, 311),
  "clientValue.elected": clientValue(293, 349, "only the leader appends", "phase 2 follows a finished phase 1"),
  "clientValue.previousAccepted": clientValue(295, 353, "the leader appends to its own log first"),
  "clientValue.sameTerm": clientValue(
    297,
    357,
    "an entry carries its leader’s term",
    "“accept” carries the proposer’s ballot",
  ),
  "clientValue.newerVersion": clientValue(299, 370, "Leader Append-Only", "one value per ballot"),
  "clientValue.oneReconfiguration": clientValue(301, 387, "one membership change at a time"),
  "clientValue.votesCoverConfiguration": clientValue(304, 392),
  "clientValue.contract": counterparts(
    leanNode("clientValueContract", 314, 315),
    javaNode("handleClientValue", 397, 398),
    "joint consensus keeps the old configuration until it commits",
  ),
  "publish.sameTerm": publish(
    324,
    [416, 460],
    "refuse AppendEntries of an older term",
    "accept no ballot below the promised one",
  ),
  "publish.newerVersion": publish(326, [416, 460], "a repeated AppendEntries removes nothing"),
  "respond.elected": respond(341, 472, "only the leader keeps matchIndex"),
  "respond.sameTerm": respond(
    343,
    476,
    "count replicas only for entries of the current term",
    "count the “accepted” of one ballot",
  ),
  "respond.sameVersion": respond(345, 486, "matchIndex reaches the entry", "count the “accepted” of one instance"),
  "commit.sameTerm": commit(357, [522, 574], "ignore the leaderCommit of an older term"),
  "commit.acceptedTerm": commit(359, [522, 574], "the check of prevLogTerm"),
  "commit.acceptedVersion": commit(361, [522, 574], "commitIndex stops at the last matching entry"),
  "restart.eligible": counterparts(leanCluster("Step.restart: hn", 172), null),
  "restart.keepsState": counterparts(
    leanCluster("RestartState", 128, 136),
    HANDLER_TEXTS.restart.java,
    "the log is persistent",
    "an acceptor remembers what it accepted",
  ),
  "restartAny.notEligible": counterparts(
    leanCluster("Step.restartAny: hn", 175),
    null,
    "currentTerm and votedFor are persistent",
    "an acceptor remembers its promise",
  ),
  electionQuorum: counterparts(
    leanNode("isElectionQuorum", 228, 231),
    javaNode("isElectionQuorum", 144, 154),
    "a majority of votes",
    "the phase 1 quorum",
  ),
  publishQuorum: counterparts(
    leanNode("isPublishQuorum", 234, 235),
    javaNode("isPublishQuorum", 156, 158),
    "replicated on a majority",
    "the phase 2 quorum",
  ),
  "preVote.healthy": request(65, 143),
  "preVote.noOtherLeader": request(66, 149, "no pre-vote while a leader is heard from"),
  "round.open": round(104, 226),
  "round.notFresher": round(105, 233, RAFT_FRESHNESS),
  "round.quorum": round(112, 259, "a majority of pre-votes"),
  "round.startsOnce": round(116, 272),
};

export const MESSAGE_COUNTERPARTS: Readonly<Record<MessageKind | "preVoteResponse" | "startJoin", Counterparts>> = {
  startJoin: counterparts(leanNode("StartJoinRequest", 135), javaClass("StartJoinRequest"), "RequestVote", "prepare"),
  join: counterparts(leanNode("Join", 142), javaClass("Join"), "a granted vote", "promise"),
  publishRequest: counterparts(leanNode("PublishRequest", 151), javaClass("PublishRequest"), "AppendEntries", "accept"),
  publishResponse: counterparts(
    leanNode("PublishResponse", 155),
    javaClass("PublishResponse"),
    "a successful AppendEntries reply",
    "accepted",
  ),
  applyCommit: counterparts(
    leanNode("ApplyCommitRequest", 161),
    javaClass("ApplyCommitRequest"),
    "leaderCommit, in the next AppendEntries",
    "telling the learners",
  ),
  preVoteResponse: counterparts(leanPreVote("PreVoteResponse", 41), javaClass("PreVoteResponse"), "a PreVote reply"),
};

export const NODE_COUNTERPARTS = counterparts(
  leanNode("CoordinationState", 188, 199),
  javaNode("CoordinationState", 64, 106),
  "currentTerm is the same; lastAcceptedState stands for the log",
  "currentTerm is the promised ballot; lastAcceptedState is the accepted proposal",
);

export const ROUND_COUNTERPARTS = counterparts(
  leanPreVote("PreVotingRound", 75, 80),
  javaPreVote("PreVotingRound", 175, 300),
  "a pre-candidate’s tally",
);
