import { votersOf } from "../model/clusterState";
import { reportedKey } from "../model/messages";
import { has, type NodeId } from "../model/nodeSet";
import type { Params } from "../model/params";
import { type PreVoteRefusal, type PreVotingRound, roundVotes } from "../model/preVote";
import type { Frame } from "../scenario/run/frame";
import { modeOf } from "../scenario/run/modes";
import type { ElectionStart, Exchange } from "../scenario/run/roundStory";
import type { Names } from "./names";
import { freshnessName } from "./refusals";

const REFUSALS: Readonly<Record<PreVoteRefusal, string>> = {
  "preVote.healthy": "refused: unhealthy",
  "preVote.noOtherLeader": "refused: knows a leader",
};

/** A few words on where one node stands in a round. */
export function describeExchange(params: Params, round: PreVotingRound, exchange: Exchange): string {
  switch (exchange.type) {
    case "requested":
      return "request on its way";
    case "requestDropped":
      return "request lost";
    case "answerDropped":
      return "answer lost";
    case "asked":
      return exchange.refusal ? REFUSALS[exchange.refusal] : "answer on its way";
    case "answered":
      if (exchange.result === "closed") return "ignored: round closed";
      if (exchange.result === "fresher") return `ignored: ${freshnessName(reportedKey(exchange.response))} is fresher`;
      if (!has(roundVotes(params, round), exchange.node)) return "kept, but not eligible";
      return has(votersOf(round.clusterState), exchange.node) ? "counted" : "kept, but not a voter";
  }
}

export const describeStart = ({ term, currentTerm, maxTermSeen }: ElectionStart): string =>
  `term ${term}, one above its own term (${currentTerm}) and the highest that it had seen (${maxTermSeen})`;

/** The leader that a node's collector knows. */
export function describeLeader(names: Names, { modes }: Frame, node: NodeId): string {
  const mode = modeOf(modes, node);
  if (mode.name === "candidate") return "has no leader";
  return mode.name === "leader" ? "leads" : `follows ${names.node(mode.leader)}`;
}
