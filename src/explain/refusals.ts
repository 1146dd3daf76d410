import type { Refused } from "../model/attempt";
import { isRestriction } from "../model/attempt";
import { type ClusterState, freshness, type Key, keyId } from "../model/clusterState";
import type { CoordinationState } from "../model/coordinationState";
import type { Input } from "../model/input";
import { reportedKey } from "../model/messages";
import { NO_NODES } from "../model/nodeSet";
import type { Params } from "../model/params";
import type { GuardId } from "../model/ruleIds";
import { editedFailure, editedShortfall } from "./editedRules";
import { keyName, type Names, stateName } from "./names";
import { RESTRICTION_TEXTS } from "./rules";

/** Before any election, freshness is a metadata version and not a key. */
export const freshnessName = (key: Key): string => (key.term === 0 ? `metadata version ${key.version}` : keyId(key));

function wrongTerm(who: string, current: number, wanted: number): string {
  return current > wanted ? `${who} has moved on to term ${current}.` : `${who} is in term ${current}, not ${wanted}.`;
}

function publishingReason(names: Names, node: CoordinationState, rule: GuardId, state: ClusterState): string {
  const who = names.node(node.localNode);
  const accepted = node.lastAcceptedState;
  const old = names.set(accepted.lastCommittedConfiguration);
  switch (rule) {
    case "clientValue.elected":
      return `${who} is not a leader.`;
    case "clientValue.previousAccepted":
      return `${who} has not yet accepted its own ${node.currentTerm}.${node.lastPublishedVersion}.`;
    case "clientValue.sameTerm":
      return `${who} ${node.electionWon ? "leads" : "is in"} term ${node.currentTerm}, not ${state.term}.`;
    case "clientValue.newerVersion":
      return `Version ${state.version} is not above ${who}’s last, ${node.lastPublishedVersion}.`;
    case "clientValue.oneReconfiguration":
      return `The change from ${old} to ${names.set(accepted.lastAcceptedConfiguration)} is not committed yet.`;
    case "clientValue.votesCoverConfiguration":
      return `${who}’s votes, from ${names.list(node.joinVotes)}, are no majority of ${names.set(state.lastAcceptedConfiguration)}.`;
    default:
      return `The committed voters must stay ${old}, not become ${names.set(state.lastCommittedConfiguration)}.`;
  }
}

function guardReason(names: Names, node: CoordinationState, rule: GuardId, input: Input): string {
  const who = names.node(node.localNode);
  const { currentTerm, lastAcceptedState: accepted } = node;
  switch (input.kind) {
    case "bootstrap": {
      const voters = input.state.lastAcceptedConfiguration;
      if (rule === "bootstrap.allowedConfiguration")
        return `${names.set(voters)} is not a bootstrap configuration of this cluster.`;
      if (rule === "bootstrap.once")
        return `${who} already has the voters ${names.set(accepted.lastAcceptedConfiguration)}.`;
      if (voters === NO_NODES) return "A bootstrap needs at least one voter.";
      return `A bootstrap needs a node with no history, and a state of term 0 with its version, ${accepted.version}.`;
    }
    case "startJoin":
      if (rule === "startJoin.eligibleCandidate") return `${names.node(input.candidate)} is not eligible to lead.`;
      return currentTerm > input.term
        ? wrongTerm(who, currentTerm, input.term)
        : `${who} is already in term ${currentTerm}, and votes only on entering a term.`;
    case "join":
      if (rule === "join.sameTerm") return wrongTerm(who, currentTerm, input.message.term);
      if (rule === "join.startedSinceRestart") {
        return currentTerm === 0
          ? `${who} has entered no term since it started.`
          : `${who} has restarted since it entered term ${currentTerm}.`;
      }
      if (rule === "join.bootstrapped") return `${who} is not bootstrapped, so it knows no voters.`;
      return `${names.node(input.message.from)} held ${freshnessName(reportedKey(input.message))}, fresher than ${who}’s ${
        accepted.term === 0 && input.message.lastAcceptedTerm > 0 ? "initial state" : freshnessName(freshness(accepted))
      }.`;
    case "clientValue":
      return publishingReason(names, node, rule, input.state);
    case "publish":
      if (rule === "publish.sameTerm") return wrongTerm(who, currentTerm, input.message.state.term);
      return `${who} already holds ${stateName(accepted)}.`;
    case "respond":
      if (currentTerm !== input.message.term && rule !== "respond.sameVersion")
        return wrongTerm(who, currentTerm, input.message.term);
      if (rule === "respond.elected") return `${who} is not a leader.`;
      return `${who} is now publishing version ${node.lastPublishedVersion}, not ${input.message.version}.`;
    case "commit":
      if (rule === "commit.sameTerm") return wrongTerm(who, currentTerm, input.message.term);
      return `${who} holds ${keyName(accepted)}, not ${keyId(input.message)}.`;
    case "restart":
      if (rule === "restart.eligible")
        return `${who} is not eligible, so it restarts with any state, not with a promised one.`;
      return `${who}’s disk keeps ${stateName(accepted)}, with its voters and its UUID flags.`;
    case "restartAny":
      return `${who} is eligible, so its disk keeps term ${currentTerm} and ${stateName(accepted)}.`;
  }
}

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
  return editedReason(names, params, node, rule, input) ?? guardReason(names, node, rule, input);
}
