import { type ClusterState, isReconfiguring, isUnconfigured, sameKey, versionOrMetadataVersion } from "./clusterState";
import type { CoordinationState } from "./coordinationState";
import { isBootstrapped } from "./coordinationState";
import type { Input, ModelKind } from "./input";
import { NO_NODES } from "./nodeSet";
import { isEligible, obeys, type Params } from "./params";
import { isQuorum } from "./quorum";
import type { GuardId } from "./ruleIds";

type Test<Kind extends ModelKind> = (node: CoordinationState, input: Input<Kind>, params: Params) => boolean;
type Tests<Kind extends ModelKind> = Record<Extract<GuardId, `${Kind}.${string}`>, Test<Kind>>;
type Guards<Kind extends ModelKind> = readonly { readonly id: GuardId; readonly holds: Test<Kind> }[];

function inOrder<Kind extends ModelKind>(tests: Tests<Kind>): Guards<Kind> {
  return Object.entries<Test<Kind>>(tests).map(([id, holds]) => ({ id: id as GuardId, holds }));
}

/** What the Java asserts on entering `setInitialState`. */
function initialStateContract(node: CoordinationState, state: ClusterState): boolean {
  return (
    node.lastAcceptedState.term === 0 &&
    node.lastAcceptedState.lastCommittedConfiguration === NO_NODES &&
    node.lastPublishedVersion === 0 &&
    node.lastPublishedConfiguration === NO_NODES &&
    !node.electionWon &&
    node.joinVotes === NO_NODES &&
    node.publishVotes === NO_NODES &&
    state.term === 0 &&
    state.version === node.lastAcceptedState.version &&
    state.lastAcceptedConfiguration !== NO_NODES &&
    state.lastCommittedConfiguration !== NO_NODES
  );
}

/** The disk keeps these fields; only a node that never joined a cluster may come back with others. */
function restartState(before: ClusterState, after: ClusterState): boolean {
  const isKept =
    sameKey(before, after) &&
    after.lastCommittedConfiguration === before.lastCommittedConfiguration &&
    after.lastAcceptedConfiguration === before.lastAcceptedConfiguration &&
    after.clusterUUIDKnown === before.clusterUUIDKnown &&
    after.clusterUUIDCommitted === before.clusterUUIDCommitted;
  return isKept || (isUnconfigured(before) && !before.clusterUUIDKnown && isUnconfigured(after));
}

/** The older protocol has no terms, so there a new cluster manager may repeat a version. */
function isZen1Takeover(accepted: ClusterState, state: ClusterState): boolean {
  return (
    state.term === 0 && state.clusterManagerNode !== null && state.clusterManagerNode !== accepted.clusterManagerNode
  );
}

const GUARDS: { readonly [Kind in ModelKind]: Guards<Kind> } = {
  bootstrap: inOrder<"bootstrap">({
    "bootstrap.allowedConfiguration": (_, { state }, params) =>
      params.initConfs.includes(state.lastAcceptedConfiguration),
    "bootstrap.once": (node) => !isBootstrapped(node),
    "bootstrap.contract": (node, { state }) => initialStateContract(node, state),
  }),
  startJoin: inOrder<"startJoin">({
    "startJoin.eligibleCandidate": (_, { candidate }, params) => isEligible(params, candidate),
    "startJoin.higherTerm": (node, { term }) => term > node.currentTerm,
  }),
  join: inOrder<"join">({
    "join.sameTerm": (node, { message }) => message.term === node.currentTerm,
    "join.startedSinceRestart": (node) => node.startedJoinSinceLastReboot,
    "join.acceptedTerm": (node, { message }) => message.lastAcceptedTerm <= node.lastAcceptedState.term,
    "join.acceptedVersion": ({ lastAcceptedState }, { message }) =>
      message.lastAcceptedTerm !== lastAcceptedState.term ||
      message.lastAcceptedVersion <= versionOrMetadataVersion(lastAcceptedState),
    "join.bootstrapped": isBootstrapped,
  }),
  clientValue: inOrder<"clientValue">({
    "clientValue.elected": (node) => node.electionWon,
    "clientValue.previousAccepted": (node) => node.lastPublishedVersion === node.lastAcceptedState.version,
    "clientValue.sameTerm": (node, { state }) => state.term === node.currentTerm,
    "clientValue.newerVersion": (node, { state }) => state.version > node.lastPublishedVersion,
    "clientValue.oneReconfiguration": ({ lastAcceptedState }, { state }) =>
      state.lastAcceptedConfiguration === lastAcceptedState.lastAcceptedConfiguration ||
      !isReconfiguring(lastAcceptedState),
    "clientValue.votesCoverConfiguration": (node, { state }, params) =>
      isQuorum(params, state.lastAcceptedConfiguration, node.joinVotes),
    "clientValue.contract": (node, { state }) =>
      state.lastCommittedConfiguration === node.lastAcceptedState.lastCommittedConfiguration,
  }),
  publish: inOrder<"publish">({
    "publish.sameTerm": (node, { message }) => message.state.term === node.currentTerm,
    "publish.newerVersion": ({ lastAcceptedState: accepted }, { message: { state } }) =>
      state.term !== accepted.term || state.version > accepted.version || isZen1Takeover(accepted, state),
  }),
  respond: inOrder<"respond">({
    "respond.elected": (node) => node.electionWon,
    "respond.sameTerm": (node, { message }) => message.term === node.currentTerm,
    "respond.sameVersion": (node, { message }) => message.version === node.lastPublishedVersion,
  }),
  commit: inOrder<"commit">({
    "commit.sameTerm": (node, { message }) => message.term === node.currentTerm,
    "commit.acceptedTerm": (node, { message }) => message.term === node.lastAcceptedState.term,
    "commit.acceptedVersion": (node, { message }) => message.version === node.lastAcceptedState.version,
  }),
  restart: inOrder<"restart">({
    "restart.eligible": (node, _, params) => isEligible(params, node.localNode),
    "restart.keepsState": (node, { state }) => restartState(node.lastAcceptedState, state),
  }),
  restartAny: inOrder<"restartAny">({
    "restartAny.notEligible": (node, _, params) => !isEligible(params, node.localNode),
  }),
};

/** The first rule that is on and fails. */
export function refusalOf<Kind extends ModelKind>(
  params: Params,
  node: CoordinationState,
  input: Input<Kind>,
): GuardId | null {
  const guards: Guards<Kind> = GUARDS[input.kind];
  for (const { id, holds } of guards) if (!obeys(params, id, holds(node, input, params))) return id;
  return null;
}
