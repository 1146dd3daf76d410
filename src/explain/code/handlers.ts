import type { ModelKind } from "../../model/input";
import type { QuorumId } from "../../model/quorum";
import { EDITABLE_RULE_IDS, type EditableRuleId, type RuleId } from "../../model/ruleIds";
import { isModelStep, type Step } from "../../scenario/scenario";
import { type Counterparts, counterparts, javaNode, javaPreVote, leanNode, leanPreVote } from "./sources";

/** A handler is named by what its rules' ids start with. */
export type HandlerId = ModelKind | "preVote" | "round";

export interface HandlerText extends Counterparts {
  readonly title: string;
  /** What it does when its rules allow it. */
  readonly effect: string;
  /** The quorum that it tests. */
  readonly quorum: QuorumId | null;
}

const handler = (title: string, effect: string, names: Counterparts, quorum: QuorumId | null = null): HandlerText => ({
  title,
  effect,
  quorum,
  ...names,
});

const INIT = [leanNode("init", 206, 216), javaNode("CoordinationState", 84, 106)] as const;

export const HANDLER_TEXTS: Readonly<Record<HandlerId, HandlerText>> = {
  startJoin: handler(
    "Voting",
    "The node enters the term, forgets what it had counted, and sends its vote.",
    counterparts(
      leanNode("handleStartJoin", 253, 267),
      javaNode("handleStartJoin", 213, 255),
      "receiving RequestVote",
      "phase 1b: answering “prepare” with a promise",
    ),
  ),
  join: handler(
    "Counting votes",
    "The candidate counts the vote, and leads once it has a quorum.",
    counterparts(
      leanNode("handleJoin", 270, 288),
      javaNode("handleJoin", 264, 339),
      "counting RequestVote replies",
      "collecting promises",
    ),
    "electionQuorum",
  ),
  clientValue: handler(
    "Publishing",
    "The leader sends the state to every node, and counts acknowledgements afresh.",
    counterparts(
      leanNode("handleClientValue", 291, 311),
      javaNode("handleClientValue", 348, 407),
      "appending an entry and sending AppendEntries",
      "phase 2a: sending “accept”",
    ),
    "electionQuorum",
  ),
  publish: handler(
    "Accepting",
    "The node stores the state, and acknowledges it.",
    counterparts(
      leanNode("handlePublishRequest", 319, 336),
      javaNode("handlePublishRequest", 416, 460),
      "receiving AppendEntries",
      "phase 2b: answering “accepted”",
    ),
  ),
  respond: handler(
    "Counting acknowledgements",
    "The leader counts the acknowledgement, and sends the commit once it has a quorum.",
    counterparts(
      leanNode("handlePublishResponse", 339, 353),
      javaNode("handlePublishResponse", 471, 515),
      "advancing commitIndex",
      "learning that a value is chosen",
    ),
    "publishQuorum",
  ),
  commit: handler(
    "Applying",
    "The node marks its state as committed, so its new voters replace the old.",
    counterparts(
      leanNode("handleCommit", 356, 364),
      javaNode("handleCommit", 522, 574),
      "following leaderCommit",
      "a learner is told the chosen value",
    ),
  ),
  preVote: handler(
    "Giving a pre-vote",
    "The node answers with its term and the key of its state.",
    counterparts(
      leanPreVote("handlePreVoteRequest", 63, 68),
      javaPreVote("handlePreVoteRequest", 133, 163),
      "receiving PreVote, an extension",
    ),
  ),
  round: handler(
    "Counting pre-votes",
    "Past the first two checks, the answer is recorded. Past all four, an election starts.",
    counterparts(
      leanPreVote("handlePreVoteResponse", 101, 119),
      javaPreVote("handlePreVoteResponse", 225, 279),
      "counting PreVote replies, an extension",
    ),
    "electionQuorum",
  ),
  bootstrap: handler(
    "Bootstrapping",
    "The node stores its first voters.",
    counterparts(
      leanNode("setInitialState", 238, 243),
      javaNode("setInitialState", 180, 204),
      "the first configuration",
    ),
  ),
  restart: handler(
    "Restarting",
    "The node comes back with the term and the state on its disk, and nothing else.",
    counterparts(...INIT, "losing the volatile state", "recovering from stable storage"),
  ),
  restartAny: handler(
    "Restarting with any disk",
    "The node comes back with any term and any state.",
    counterparts(...INIT),
  ),
};

export const HANDLER_IDS = Object.keys(HANDLER_TEXTS) as readonly HandlerId[];

/** In the order in which they are tested. */
export const rulesOf = (id: HandlerId): EditableRuleId[] =>
  EDITABLE_RULE_IDS.filter((rule) => rule.startsWith(`${id}.`));

/** A rule about counting is shown with a handler that counts. */
export function handlerOfRule(rule: RuleId | QuorumId): HandlerId {
  if (rule.startsWith("publishQuorum")) return "respond";
  return HANDLER_IDS.find((id) => rule.startsWith(`${id}.`)) ?? "join";
}

/** The handler that a step runs, or that the messages it sends or drops are for. */
export function handlerOfStep(step: Step): HandlerId | null {
  if (isModelStep(step)) return step.kind;
  switch (step.kind) {
    case "requestVotes":
      return "startJoin";
    case "openRound":
    case "preVoteRequest":
      return "preVote";
    case "preVoteResponse":
      return "round";
    case "drop":
      return handlerOfStep(step.delivery);
    default:
      return null;
  }
}
