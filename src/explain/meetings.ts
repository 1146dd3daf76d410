import { isChosenSafe } from "../analysis/chosen";
import type { Decision, Decisions } from "../analysis/decisions";
import type { Meeting } from "../analysis/meetings";
import type { Frame } from "../engine/frame";
import { freshness, keyId, keyLE, sameKey } from "../model/clusterState";
import { reportedKey } from "../model/messages";
import { NO_NODES, type NodeId, sizeOf } from "../model/nodeSet";
import { type Names, stateName } from "./names";
import type { Narrator } from "./narrator";

/** In a list to pick from. */
export const decisionName = (names: Names, { kind, leader, term, state }: Decision): string =>
  kind === "elected" ? `${names.node(leader)}, term ${term}` : `${stateName(state)}, ${kind}`;

/** What a member of the quorum did, the longest words first. */
export const memberWords = (names: Names, { kind, leader, state }: Decision): string[] =>
  kind === "elected"
    ? [`voted for ${names.node(leader)}`, `for ${names.node(leader)}`, "voted"]
    : [`accepted ${keyId(state)}`, keyId(state)];

/** What a node of both quorums did for the leader, the longest words first. */
export function sharedWords({ election, other, witnesses, isKept }: Meeting, node: NodeId): string[] {
  if (other.kind === "elected") return ["voted twice"];
  const key = keyId(other.state);
  const vote = witnesses.find(({ from }) => from === node);
  if (!vote) return [`voted without ${key}`, `had no ${key}`];
  if (!keyLE(reportedKey(vote), freshness(election.state)))
    return [`reported ${keyId(reportedKey(vote))}, ignored`, "ignored"];
  return isKept ? [`carried ${key} across`, `carried ${key}`] : [`reported ${keyId(reportedKey(vote))}`];
}

/** Why there is nothing to compare yet. */
export function describeNoMeeting({ params, names }: Narrator, frame: Frame, decisions: Decisions): string {
  const word = isChosenSafe(params, frame) ? "chosen" : "committed";
  if (!decisions.state)
    return `No state is ${word} up to this step. Get one ${word}, then elect a leader in a later term.`;
  const { state, quorum } = decisions.state;
  return `${stateName(state)} is ${decisions.state.kind}, by ${names.list(quorum)}. Elect a leader in a later term, and see whether its voters can avoid ${sizeOf(quorum) > 1 ? "them" : "that node"}.`;
}

function outcomeOf(names: Names, { election, other, isKept }: Meeting): string {
  const [leader, held] = [names.node(election.leader), stateName(election.state)];
  if (isKept === false) return `${leader} won with ${held}, and without ${stateName(other.state)}.`;
  const isLater = isKept && !sameKey(election.state, other.state);
  return `${leader} won with ${held}${isLater ? `, which builds on ${keyId(other.state)}` : ""}.`;
}

function whyMissed({ names, params }: Narrator, meeting: Meeting): string {
  const { election, other } = meeting;
  if (other.kind === "elected")
    return `No node had to vote twice, so ${names.list([other.leader, election.leader])} both won term ${election.term}.`;
  const cause = isChosenSafe(params, election.frame)
    ? "The voters have changed since. Each change needed a quorum of the old and of the new, and those handed the state on."
    : `No node of the quorum for ${keyId(other.state)} had a say in the election.`;
  return `${cause} ${outcomeOf(names, meeting)}`;
}

function whatWasCarried({ names, params }: Narrator, meeting: Meeting): string {
  const { election, other, shared, witnesses } = meeting;
  const [leader, key] = [names.node(election.leader), keyId(other.state)];
  if (other.kind === "elected")
    return `But ${names.list(shared)} voted for both ${names.list([other.leader, election.leader])}, so both won term ${election.term}.`;
  const [first] = witnesses;
  if (!first)
    return `But no shared node reported ${key} in its vote: the node had lost that state, or accepted it only after voting. ${outcomeOf(names, meeting)}`;
  const ignored = witnesses.find((vote) => !keyLE(reportedKey(vote), freshness(election.state)));
  const vote = ignored ?? first;
  const report = `${names.node(vote.from)} accepted ${key}, and its vote reported ${sameKey(reportedKey(vote), other.state) ? "that" : `the later ${keyId(reportedKey(vote))}`}.`;
  if (ignored)
    return `${report} But ${leader} counted that vote while holding an older state. ${outcomeOf(names, meeting)}`;
  const rule = isChosenSafe(params, election.frame) ? " Only a candidate at least as fresh may count such a vote." : "";
  return `${report}${rule} ${outcomeOf(names, meeting)}`;
}

export function describeMeeting(narrator: Narrator, meeting: Meeting): { headline: string; detail: string } {
  return meeting.shared === NO_NODES
    ? { headline: "The quorums miss each other.", detail: whyMissed(narrator, meeting) }
    : {
        headline: `The quorums meet at ${narrator.names.list(meeting.shared)}.`,
        detail: whatWasCarried(narrator, meeting),
      };
}
