import { isUnconfigured, sameKey } from "../model/clusterState";
import { type CoordinationState, lastPublishedKey } from "../model/coordinationState";
import { parentOf } from "../model/messages";
import { isSubset, NO_NODES } from "../model/nodeSet";
import { isEligible } from "../model/params";
import { hasQuorumOfBoth } from "../model/quorum";
import { isCommitted, publicationsOf } from "../model/sent";
import { findNonAncestor } from "./lineage";
import { joinVoters, realizations, respVoters, rivalLeaders } from "./notions";
import { atNode, inMessages, inView, LEADER_TERMS, ofEachNode, type Property, symmetric } from "./property";

const hasVotesToWin = (node: CoordinationState): boolean => hasQuorumOfBoth(node.lastAcceptedState, node.joinVotes);

/** The conjuncts of `Inv` about every node's own fields. */
export const NODE_CONJUNCTS = {
  idle_of_not_won: ofEachNode(
    (node) => node.electionWon || (node.lastPublishedVersion === 0 && node.publishVotes === NO_NODES),
    symmetric([]),
  ),
  won_started: ofEachNode((node) => !node.electionWon || node.startedJoinSinceLastReboot, symmetric([])),
  votes_started: ofEachNode((node) => node.joinVotes === NO_NODES || node.startedJoinSinceLastReboot, symmetric([])),
  started_term_pos: ofEachNode((node) => !node.startedJoinSinceLastReboot || node.currentTerm >= 1, symmetric([])),
  won_quorum: ofEachNode((node) => !node.electionWon || hasVotesToWin(node), symmetric([])),
  not_won_no_quorum: ofEachNode((node) => node.electionWon || !hasVotesToWin(node), symmetric([])),
  joinVotes_sent: ofEachNode(
    ({ joinVotes, localNode, currentTerm, lastAcceptedState }, context) =>
      joinVotes === NO_NODES || isSubset(joinVotes, joinVoters(context, localNode, currentTerm, lastAcceptedState)),
    symmetric(["join"]),
  ),
  publishVotes_sent: ofEachNode(
    (node, context) =>
      node.publishVotes === NO_NODES ||
      isSubset(node.publishVotes, respVoters(context, lastPublishedKey(node), node.localNode)),
    symmetric(["publishResponse"]),
  ),
  term_le: ofEachNode(
    (node, { params }) => !isEligible(params, node.localNode) || node.lastAcceptedState.term <= node.currentTerm,
    symmetric([]),
  ),
  accepted_realizes: ofEachNode(
    ({ localNode, lastAcceptedState: state }, context) =>
      !isEligible(context.params, localNode) ||
      isUnconfigured(state) ||
      realizations(context, state, state.lastCommittedConfiguration).includes(state.lastAcceptedConfiguration),
    symmetric(["publishRequest", "applyCommit"]),
  ),
};

const won_unique: Property = {
  scope: symmetric(["publishRequest"]),
  isPermanent: true,
  publishRequest(publication, { params, facts }) {
    if (!isEligible(params, publication.from)) return null;
    const rival = facts.terms
      .get(publication.state.term)
      ?.publishers.find(({ from }) => from !== publication.from && isEligible(params, from));
    return rival ? inMessages(rival, publication) : null;
  },
  cluster: inView(LEADER_TERMS, (leaders, { params }) =>
    rivalLeaders(leaders.filter(({ localNode }) => isEligible(params, localNode))),
  ),
  node(node, { params, facts }) {
    if (!node.electionWon || !isEligible(params, node.localNode)) return null;
    const isRival = (id: number): boolean => id !== node.localNode && isEligible(params, id);
    const publication = facts.terms.get(node.currentTerm)?.publishers.find(({ from }) => isRival(from));
    return publication ? atNode(node, publication) : null;
  },
};

const pub_source_term: Property = {
  scope: symmetric(["publishRequest"]),
  node(node, { facts }) {
    const publication = facts.highestPublication.get(node.localNode);
    if (!publication || publication.state.term < node.currentTerm) return null;
    const cannotWinAgain = node.electionWon || !node.startedJoinSinceLastReboot;
    return publication.state.term === node.currentTerm && cannotWinAgain ? null : atNode(node, publication);
  },
};

const leader_pubs: Property = {
  scope: symmetric(["publishRequest"]),
  node(node, { facts }) {
    const term = node.electionWon ? facts.terms.get(node.currentTerm) : undefined;
    if (!term) return null;
    if (term.highestVersion.state.version > node.lastPublishedVersion) return atNode(node, term.highestVersion);
    const stray = findNonAncestor(facts.lineage, lastPublishedKey(node), term.keys);
    if (stray) return atNode(node, ...publicationsOf(facts.sent, stray).slice(0, 1));
    const uncovered = term.configurations.find(({ state }) => !hasQuorumOfBoth(state, node.joinVotes));
    return uncovered ? atNode(node, uncovered) : null;
  },
};

const leader_inflight = ofEachNode(
  (node, { facts }) => {
    const accepted = node.lastAcceptedState;
    if (!node.electionWon || node.lastPublishedVersion === accepted.version) return true;
    return publicationsOf(facts.sent, lastPublishedKey(node)).some((publication) => {
      const { lastCommittedConfiguration: committed, lastAcceptedConfiguration: proposed } = publication.state;
      const hasAppliedParent =
        accepted.lastCommittedConfiguration === proposed &&
        accepted.lastAcceptedConfiguration === proposed &&
        isCommitted(facts.sent, accepted);
      return (
        publication.from === node.localNode &&
        sameKey(parentOf(publication), accepted) &&
        node.lastPublishedConfiguration === proposed &&
        (accepted.lastCommittedConfiguration === committed || hasAppliedParent)
      );
    });
  },
  symmetric(["publishRequest", "applyCommit"]),
);

const leader_settled = ofEachNode(
  (node, { facts }) => {
    const accepted = node.lastAcceptedState;
    if (!node.electionWon || node.lastPublishedVersion !== accepted.version) return true;
    if (accepted.term === node.currentTerm)
      return node.lastPublishedConfiguration === accepted.lastAcceptedConfiguration;
    return accepted.term < node.currentTerm && !facts.terms.has(node.currentTerm);
  },
  symmetric(["publishRequest"]),
);

/** The conjuncts of `Inv` about leaders and former leaders. */
export const LEADER_CONJUNCTS = { won_unique, pub_source_term, leader_pubs, leader_inflight, leader_settled };
