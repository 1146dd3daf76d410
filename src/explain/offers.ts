import { nodeOf } from "../model/cluster";
import { keyId } from "../model/clusterState";
import { has } from "../model/nodeSet";
import type { Sent } from "../model/sent";
import { messageNamed } from "../model/steps";
import type { Flight } from "../scenario/run/flights";
import type { Frame } from "../scenario/run/frame";
import { holdBack } from "../scenario/run/network";
import type { Role } from "../scenario/run/roles";
import type { Delivery } from "../scenario/scenario";
import { type Names, stateName } from "./names";
import { whyRefused } from "./sentences";
import { ackTally, tallyText, voteTally } from "./tally";

/** What delivering a message asks its receiver to do. */
export function offerTitle(names: Names, sent: Sent, delivery: Delivery): string {
  const who = names.node(delivery.node);
  const whose = (id: number): string => (id === delivery.node ? "its own" : `${names.node(id)}’s`);
  switch (delivery.kind) {
    case "startJoin":
      return `${who} votes for ${delivery.candidate === delivery.node ? "itself" : names.node(delivery.candidate)}`;
    case "join":
      return `${who} counts ${whose(delivery.from)} vote`;
    case "publish": {
      const message = messageNamed(sent, delivery);
      const state = message?.kind === "publishRequest" ? stateName(message.state) : keyId(delivery);
      return `${who} accepts ${delivery.from === delivery.node ? "its own " : ""}${state}`;
    }
    case "respond":
      return `${who} counts ${whose(delivery.from)} ack of ${keyId(delivery)}`;
    case "commit":
      return `${who} applies commit ${keyId(delivery)}`;
    case "preVoteRequest":
      return `${who} hears ${whose(delivery.from)} pre-vote request`;
    case "preVoteResponse":
      return `${who} gets ${whose(delivery.from)} pre-vote`;
  }
}

/** What would come of it, given the frame that it would lead to. */
export function offerDetail(names: Names, before: Frame, after: Frame): string {
  const { outcome } = after;
  if (outcome.type === "refused") return whyRefused(names, after);
  if (outcome.type === "asked") return outcome.refusal ? "and refuses" : "and says yes";
  if (outcome.type === "answered") {
    if (outcome.electionTerm !== null) return `and starts an election for term ${outcome.electionTerm}`;
    return outcome.result === "recorded" ? "and counts it" : "and ignores it";
  }
  if (outcome.type !== "accepted") return "";
  const { input, node } = outcome;
  if (after.milestone) return after.milestone === "elected" ? `and wins term ${node.currentTerm}` : "and commits it";
  switch (input.kind) {
    case "startJoin":
      return nodeOf(before.cluster, node.localNode).electionWon
        ? `in term ${input.term}, stepping down`
        : `and enters term ${input.term}`;
    case "join":
      return has(node.joinVotes, input.message.from)
        ? `making ${tallyText(voteTally(node), "votes")}`
        : "but it does not count";
    case "respond":
      return has(node.publishVotes, input.message.from)
        ? `making ${tallyText(ackTally(node), "acks")}`
        : "but it does not count";
    case "publish":
      return "and acknowledges it";
    default:
      return "and knows it is final";
  }
}

export function whyHeld(names: Names, { network }: Frame, { from, delivery: { node } }: Flight): string {
  if (holdBack(network, from, node) === "cut") return `${names.node(from)} cannot reach ${names.node(node)}.`;
  return `${names.node(node)} is ${has(network.frozen, node) ? "frozen" : "stopped"}.`;
}

const ROLE_NAMES = {
  stopped: "stopped",
  frozen: "frozen",
  leader: "leader",
  notBootstrapped: "not bootstrapped",
  notEligible: "not eligible",
  candidate: "candidate",
  follower: "follows",
  voted: "voted for",
} as const;

export const roleName = (names: Names, role: Role): string =>
  "other" in role ? `${ROLE_NAMES[role.name]} ${names.node(role.other)}` : ROLE_NAMES[role.name];
