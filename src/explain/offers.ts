import type { Frame } from "../engine/frame";
import { collectorOf, roundOf } from "../engine/preVoting/collector";
import { senderOf } from "../engine/traffic";
import { nodeOf } from "../model/cluster";
import { keyId, sameKey } from "../model/clusterState";
import { has } from "../model/nodeSet";
import type { Sent } from "../model/sent";
import { messageNamed } from "../model/steps";
import type { Delivery } from "../scenario/scenario";
import { whose } from "./messages";
import { type Names, stateName } from "./names";
import type { Narrator } from "./narrator";
import { whyUncounted } from "./refusals";
import { whyRefused } from "./sentences";
import { ackTally, tallyText, voteTally } from "./tally";

/** What delivering a message asks its receiver to do. */
export function offerTitle(names: Names, sent: Sent, delivery: Delivery): string {
  const who = names.node(delivery.node);
  const owner = whose(names, senderOf(delivery), delivery.node);
  switch (delivery.kind) {
    case "startJoin":
      return `${who} votes for ${delivery.candidate === delivery.node ? "itself" : names.node(delivery.candidate)}`;
    case "join":
      return `${who} counts ${owner} vote`;
    case "publish": {
      const message = messageNamed(sent, delivery);
      const state = message?.kind === "publishRequest" ? stateName(message.state) : keyId(delivery);
      return `${who} accepts ${delivery.from === delivery.node ? "its own " : ""}${state}`;
    }
    case "respond":
      return `${who} counts ${owner} ack of ${keyId(delivery)}`;
    case "commit":
      return `${who} applies commit ${keyId(delivery)}`;
    case "preVoteRequest":
      return `${who} hears ${owner} pre-vote request`;
    case "preVoteResponse":
      return `${who} gets ${owner} pre-vote`;
  }
}

/** What would come of it, given the frame that it would lead to. */
export function offerDetail(narrator: Narrator, before: Frame, after: Frame): string {
  const { params } = narrator;
  const { outcome, step } = after;
  if (outcome.type === "refused") return whyRefused(narrator, after);
  if (outcome.type === "asked") return outcome.refusal ? "and refuses" : "and says yes";
  if (outcome.type === "answered") {
    if (outcome.electionTerm !== null) return `and starts an election for term ${outcome.electionTerm}`;
    if (outcome.result !== "recorded" || step?.kind !== "preVoteResponse") return "and ignores it";
    const earlier = roundOf(collectorOf(before.collectors, step.node), outcome.round);
    const reason = earlier && whyUncounted(params, earlier.round, step.from);
    return reason ? `but ${reason}` : "and counts it";
  }
  if (outcome.type !== "accepted") return "";
  const { input, node } = outcome;
  const was = nodeOf(before.cluster, node.localNode);
  if (after.milestone) return after.milestone === "elected" ? `and wins term ${node.currentTerm}` : "and commits it";
  switch (input.kind) {
    case "startJoin":
      return was.electionWon ? `in term ${input.term}, stepping down` : `and enters term ${input.term}`;
    case "join":
      if (was.electionWon && !node.electionWon) return "and stops leading";
      if (has(was.joinVotes, input.message.from)) return "but it has counted that before";
      return has(node.joinVotes, input.message.from)
        ? `making ${tallyText(voteTally(node), "votes")}`
        : "but it does not count";
    case "respond":
      if (has(was.publishVotes, input.message.from)) return "but it has counted that before";
      return has(node.publishVotes, input.message.from)
        ? `making ${tallyText(ackTally(node), "acks")}`
        : "but it does not count";
    case "publish":
      return "and acknowledges it";
    default:
      return input.kind === "commit" && !sameKey(input.message, node.lastAcceptedState)
        ? "but holds another state"
        : "and knows it is final";
  }
}
