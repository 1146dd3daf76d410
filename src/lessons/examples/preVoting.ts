import { bootstrapAll, deliverUntilQuiet } from "../../analysis/shortcuts";
import type { NodeId } from "../../model/nodeSet";
import type { Step } from "../../scenario/scenario";
import { commits, wins } from "../parts";
import { scripted } from "./script";

const asks = (from: NodeId, node: NodeId): Step => ({ kind: "preVoteRequest", node, from });
const hears = (node: NodeId, from: NodeId): Step => ({ kind: "preVoteResponse", node, from });

export const examples = scripted("Pre-voting", [
  {
    id: "no-disruption",
    title: "A cut-off node cannot disrupt the leader",
    summary: "A node that lost touch asks before it raises the term, and the others say no.",
    lines: [
      bootstrapAll,
      wins(1),
      commits(1, "a"),
      { kind: "cut", senders: [3], receivers: [1, 2] },
      { kind: "becomeCandidate", node: 3 },
      "N3 no longer hears from its leader. If it stood for term 2, its request would later unseat N1.",
      { kind: "openRound", node: 3 },
      asks(3, 3),
      hears(3, 3),
      "So it first asks whether it could win. One pre-vote of three starts nothing, and its term stays 1.",
      { kind: "heal" },
      asks(3, 2),
      "N2 has a leader, and refuses.",
      asks(3, 1),
      "So does N1, which leads on: only a request from a higher term would make a real leader stand again. Switch off “A node with a leader gives no pre-vote” and deliver an answer to see no_disruption fail.",
    ],
  },
  {
    id: "late-answer",
    title: "A late answer starts no second election",
    summary: "A round starts its election at the first quorum, and never again.",
    lines: [
      bootstrapAll,
      { kind: "openRound", node: 1 },
      ...[1, 2, 3].map((node) => asks(1, node)),
      "All three say yes. Nobody has changed its term or promised anything.",
      hears(1, 1),
      hears(1, 2),
      "Two of three is a quorum: this is the one moment at which the round starts an election.",
      hears(1, 3),
      "The answers are a quorum again, but the round has done its work. Switch off “A round starts one election” to see round_starts_once fail here.",
      deliverUntilQuiet,
      "Nobody changed since answering, so the pre-votes became real votes.",
    ],
  },
]);
