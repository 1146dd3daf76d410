import { keyLE } from "../model/clusterState";
import { type Join, type PublishResponse, parentOf, reportedKey, sameMessage } from "../model/messages";
import { isEligible } from "../model/params";
import { hasQuorum, hasQuorumOfBoth } from "../model/quorum";
import { isCommitted, joinsOfTerm, publicationsOf } from "../model/sent";
import { ancestorsOf, descends, findNonAncestor } from "./lineage";
import { findSent, joinVoters, realizations, respVoters } from "./notions";
import { atNode, inMessages, ofEachPublication, type Property, symmetric } from "./property";
import { CORE_THEOREMS } from "./theorems";

const join_wf: Property = {
  scope: symmetric(["join"]),
  isPermanent: true,
  join: (join, { params }) => (isEligible(params, join.to) ? null : inMessages(join)),
};

const join_term_le: Property = {
  scope: symmetric(["join"]),
  node(node, { params, facts }) {
    const join = facts.highestJoin.get(node.localNode);
    return join && isEligible(params, join.from) && join.term > node.currentTerm ? atNode(node, join) : null;
  },
};

const join_unique: Property = {
  scope: symmetric(["join"]),
  isPermanent: true,
  join(join, { params, facts }) {
    if (!isEligible(params, join.from)) return null;
    const other = joinsOfTerm(facts.sent, join.term).find((o) => o.from === join.from && !sameMessage(o, join));
    return other ? inMessages(other, join) : null;
  },
};

const forgets = (join: Join, response: PublishResponse): boolean =>
  join.from === response.from && response.term < join.term && !keyLE(response, reportedKey(join));

const join_after_response: Property = {
  scope: symmetric(["join", "publishResponse"]),
  isPermanent: true,
  join(join, { params, facts }) {
    const highest = facts.highestResponse.get(join.from);
    if (!highest || !isEligible(params, join.from) || keyLE(highest, reportedKey(join))) return null;
    const response = findSent(facts, "publishResponse", (known) => forgets(join, known));
    return response ? inMessages(response, join) : null;
  },
  publishResponse(response, { params, facts }) {
    const highest = facts.highestJoin.get(response.from);
    if (!highest || !isEligible(params, response.from) || highest.term <= response.term) return null;
    const join = findSent(facts, "join", (known) => forgets(known, response));
    return join ? inMessages(response, join) : null;
  },
};

const response_le: Property = {
  scope: symmetric(["publishResponse"]),
  node(node, { params, facts }) {
    const response = facts.highestResponse.get(node.localNode);
    if (!response || !isEligible(params, node.localNode)) return null;
    return response.term <= node.currentTerm && keyLE(response, node.lastAcceptedState) ? null : atNode(node, response);
  },
};

const response_published: Property = {
  scope: symmetric(["publishRequest", "publishResponse"]),
  publishResponse: (response, { facts }) =>
    publicationsOf(facts.sent, response).some(({ from }) => from === response.to) ? null : inMessages(response),
};

const pub_wf = ofEachPublication(
  ({ from, state, parentTerm, parentVersion }, { params }) =>
    isEligible(params, from) &&
    state.term >= 1 &&
    parentTerm <= state.term &&
    parentVersion < state.version &&
    (parentTerm !== 0 || params.initConfs.includes(state.lastCommittedConfiguration)),
  symmetric(["publishRequest"]),
);

const pub_parent = ofEachPublication(
  (publication, { facts }) => {
    if (publication.parentTerm === 0) return true;
    const { lastCommittedConfiguration: committed, lastAcceptedConfiguration: accepted } = publication.state;
    return publicationsOf(facts.sent, parentOf(publication)).some(({ state: parent }) => {
      const hasTakenOver = committed === parent.lastAcceptedConfiguration;
      return (
        (committed === parent.lastCommittedConfiguration || (hasTakenOver && isCommitted(facts.sent, parent))) &&
        (accepted === parent.lastAcceptedConfiguration || hasTakenOver)
      );
    });
  },
  symmetric(["publishRequest", "applyCommit"]),
);

const pub_rooted = ofEachPublication(
  ({ state }, { facts: { lineage } }) => (ancestorsOf(lineage, state) & lineage.roots) !== 0n,
  symmetric(["publishRequest"]),
);

const pub_same_term: Property = {
  scope: symmetric(["publishRequest"]),
  publishRequest(publication, { facts: { lineage, terms, sent } }) {
    const { state } = publication;
    const keys = terms.get(state.term)?.keys ?? 0n;
    const fork = findNonAncestor(lineage, state, keys, (key) => !descends(lineage, key, state));
    return fork && inMessages(...publicationsOf(sent, fork).slice(0, 1), publication);
  },
};

const pub_voters = ofEachPublication(
  ({ from, state }, context) => hasQuorumOfBoth(state, joinVoters(context, from, state.term)),
  symmetric(["join", "publishRequest"]),
);

const pub_election = ofEachPublication(
  (publication, context) => {
    const { from, state } = publication;
    if (publication.parentTerm >= state.term) return true;
    const parent = parentOf(publication);
    const voters = joinVoters(context, from, state.term, parent);
    return (
      hasQuorum(state.lastCommittedConfiguration, voters) &&
      realizations(context, parent, state.lastCommittedConfiguration).some((y) => hasQuorum(y, voters))
    );
  },
  symmetric(["join", "publishRequest", "applyCommit"]),
);

const commit_quorum: Property = {
  scope: symmetric(["publishRequest", "publishResponse", "applyCommit"]),
  applyCommit(commit, context) {
    const { sent } = context.facts;
    const ackers = respVoters(context, commit);
    const isBacked = publicationsOf(sent, commit).some((publication) => {
      const { lastCommittedConfiguration: committed, lastAcceptedConfiguration: accepted } = publication.state;
      const parent = parentOf(publication);
      const wasSettledByParent = (): boolean =>
        isCommitted(sent, parent) &&
        publicationsOf(sent, parent).some(({ state }) => state.lastAcceptedConfiguration === accepted);
      return hasQuorum(accepted, ackers) && (hasQuorum(committed, ackers) || wasSettledByParent());
    });
    return isBacked ? null : inMessages(commit);
  },
};

/** The conjuncts of `Inv` about joins, responses, publications and commits. */
export const MESSAGE_CONJUNCTS = {
  join_wf,
  join_term_le,
  join_unique,
  join_after_response,
  response_le,
  response_published,
  pub_wf,
  pub_parent,
  pub_unique: CORE_THEOREMS.one_state_per_version,
  pub_rooted,
  pub_same_term,
  pub_voters,
  pub_election,
  commit_quorum,
};
