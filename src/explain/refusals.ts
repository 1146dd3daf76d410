import { isRestriction, type Refused } from "../model/attempt";
import { type ClusterState, freshness, type Key, keyId, votersOf } from "../model/clusterState";
import type { CoordinationState } from "../model/coordinationState";
import type { Input } from "../model/input";
import { reportedKey } from "../model/messages";
import { has, NO_NODES, type NodeId } from "../model/nodeSet";
import { isEdited, type Params } from "../model/params";
import { type PreVotingRound, sendersOf } from "../model/preVote";
import { addVote } from "../model/quorum";
import type { GuardId } from "../model/ruleIds";
import type { KindOf } from "../model/rules";
import { keyName, type Names, stateName } from "./names";
import { editedFailure, editedShortfall } from "./rules/edited";
import { RESTRICTION_TEXTS } from "./rules/titles";

/** Before any election, freshness is a metadata version and not a key. */
export const freshnessName = (key: Key): string => (key.term === 0 ? `metadata version ${key.version}` : keyId(key));

/** The node that refuses, with what its reasons speak of. */
interface Refuser extends CoordinationState {
  readonly names: Names;
  readonly who: string;
  readonly accepted: ClusterState;
}

const wrongTerm = ({ who, currentTerm }: Refuser, wanted: number): string =>
  currentTerm > wanted
    ? `${who} has moved on to term ${currentTerm}.`
    : `${who} is in term ${currentTerm}, not ${wanted}.`;

function fresherVoter({ names, who, accepted }: Refuser, { message }: Input<"join">): string {
  const own =
    accepted.term === 0 && message.lastAcceptedTerm > 0 ? "initial state" : freshnessName(freshness(accepted));
  return `${names.node(message.from)} held ${freshnessName(reportedKey(message))}, fresher than ${who}’s ${own}.`;
}

const otherState = ({ who, accepted }: Refuser, { message }: Input<"commit">): string =>
  `${who} holds ${keyName(accepted)}, not ${keyId(message)}.`;

const REASONS: { readonly [Rule in GuardId]: (node: Refuser, input: Input<KindOf<Rule>>) => string } = {
  "bootstrap.allowedConfiguration": ({ names }, { state }) =>
    `${names.set(state.lastAcceptedConfiguration)} is not a bootstrap configuration of this cluster.`,
  "bootstrap.once": ({ names, who, accepted }) =>
    `${who} already has the voters ${names.set(accepted.lastAcceptedConfiguration)}.`,
  "bootstrap.contract": ({ accepted }, { state }) =>
    state.lastAcceptedConfiguration === NO_NODES
      ? "A bootstrap needs at least one voter."
      : `A bootstrap needs a node with no history, and a state of term 0 with its version, ${accepted.version}.`,
  "startJoin.eligibleCandidate": ({ names }, { candidate }) => `${names.node(candidate)} is not eligible to lead.`,
  "startJoin.higherTerm": (node, { term }) =>
    node.currentTerm > term
      ? wrongTerm(node, term)
      : `${node.who} is already in term ${term}, and votes only on entering a term.`,
  "join.sameTerm": (node, { message }) => wrongTerm(node, message.term),
  "join.startedSinceRestart": ({ who, currentTerm }) =>
    currentTerm === 0
      ? `${who} has entered no term since it started.`
      : `${who} has restarted since it entered term ${currentTerm}.`,
  "join.acceptedTerm": fresherVoter,
  "join.acceptedVersion": fresherVoter,
  "join.bootstrapped": ({ who }) => `${who} is not bootstrapped, so it knows no voters.`,
  "clientValue.elected": ({ who }) => `${who} is not a leader.`,
  "clientValue.previousAccepted": ({ who, currentTerm, lastPublishedVersion }) =>
    `${who} has not yet accepted its own ${currentTerm}.${lastPublishedVersion}.`,
  "clientValue.sameTerm": ({ who, currentTerm }, { state }) => `${who} leads term ${currentTerm}, not ${state.term}.`,
  "clientValue.newerVersion": ({ who, lastPublishedVersion }, { state }) =>
    `Version ${state.version} is not above ${who}’s last, ${lastPublishedVersion}.`,
  "clientValue.oneReconfiguration": ({ names, accepted }) =>
    `The change from ${names.set(accepted.lastCommittedConfiguration)} to ${names.set(accepted.lastAcceptedConfiguration)} is not committed yet.`,
  "clientValue.votesCoverConfiguration": ({ names, who, joinVotes }, { state }) =>
    `${who}’s votes, from ${names.list(joinVotes)}, are not a majority of ${names.set(state.lastAcceptedConfiguration)}.`,
  "clientValue.contract": ({ names, accepted }, { state }) =>
    `The committed voters must stay ${names.set(accepted.lastCommittedConfiguration)}, not become ${names.set(state.lastCommittedConfiguration)}.`,
  "publish.sameTerm": (node, { message }) => wrongTerm(node, message.state.term),
  "publish.newerVersion": ({ who, accepted }) => `${who} already holds ${stateName(accepted)}.`,
  "respond.elected": (node, { message }) =>
    node.currentTerm === message.term ? `${node.who} is not a leader.` : wrongTerm(node, message.term),
  "respond.sameTerm": (node, { message }) => wrongTerm(node, message.term),
  "respond.sameVersion": ({ who, lastPublishedVersion }, { message }) =>
    `${who} is now publishing version ${lastPublishedVersion}, not ${message.version}.`,
  "commit.sameTerm": (node, { message }) => wrongTerm(node, message.term),
  "commit.acceptedTerm": otherState,
  "commit.acceptedVersion": otherState,
  "restart.eligible": ({ who }) =>
    `${who} is not eligible, so nothing is promised about the state that it restarts with.`,
  "restart.keepsState": ({ who, accepted }) =>
    `${who}’s disk keeps ${stateName(accepted)}, with its voters and its UUID flags.`,
  "restartAny.notEligible": ({ who, currentTerm, accepted }) =>
    `${who} is eligible, so its disk keeps term ${currentTerm} and ${stateName(accepted)}.`,
};

/** Null where the real rule's reason is the true one. */
function editedReason(
  names: Names,
  params: Params,
  node: CoordinationState,
  rule: GuardId,
  input: Input,
): string | null {
  // The rule is one of the input's own guards, which the compiler cannot follow.
  const failure = editedFailure(names, params, rule, node, input as never, params);
  if (failure) return `The edited rule ${failure}.`;
  if (rule !== "clientValue.votesCoverConfiguration" || input.kind !== "clientValue") return null;
  const tally = { votes: node.joinVotes, configurations: [input.state.lastAcceptedConfiguration] };
  const shortfall = editedShortfall(names, params, "electionQuorum", tally);
  return shortfall && `For the new state’s voters, ${shortfall}.`;
}

/** Why a step is refused, with the real values. `node` is the acting node, which the step leaves unchanged. */
export function refusalReason(names: Names, params: Params, node: CoordinationState, refusal: Refused): string {
  if (refusal.rule === "message.sent") return "No such message has been sent.";
  const { rule, input } = refusal;
  if (isRestriction(rule)) return RESTRICTION_TEXTS[rule];
  const refuser = { ...node, names, who: names.node(node.localNode), accepted: node.lastAcceptedState };
  return editedReason(names, params, node, rule, input) ?? REASONS[rule](refuser, input as never);
}

/** An edited quorum may count anyone. */
const countsOnlyVoters = (params: Params): boolean =>
  !isEdited(params, "electionQuorum") && !isEdited(params, "round.quorum");

/** Why an answer that the round keeps adds nothing to its count; null if it counts. `before` is the round until then. */
export function whyUncounted(params: Params, before: PreVotingRound, sender: NodeId): string | null {
  const onlyVoters = countsOnlyVoters(params);
  if (onlyVoters && votersOf(before.clusterState) === NO_NODES) return "it knew no voters when it asked";
  if (addVote(params, NO_NODES, sender) === NO_NODES) return "its sender is not eligible";
  if (onlyVoters && !has(votersOf(before.clusterState), sender)) return "its sender is not a voter";
  return has(sendersOf(before), sender) ? "it has counted that node before" : null;
}
