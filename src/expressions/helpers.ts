import { isReconfiguring, versionOrMetadataVersion } from "../model/clusterState";
import { isBootstrapped } from "../model/coordinationState";
import { initialStateContract } from "../model/handlers/bootstrap";
import { isZen1Takeover } from "../model/handlers/publish";
import { restartState } from "../model/handlers/restart";
import { difference, has, intersection, MAX_NODE_ID, type NodeSet, sizeOf, union } from "../model/nodeSet";
import { noFresher, roundVotes } from "../model/preVote";
import { electionQuorum, hasQuorum, isElectionQuorum, publishQuorum } from "../model/quorum";
import { BOOLEAN, ID, NODE, NUMBER, PARAMS, PRE_VOTE_RESPONSE, ROUND, SET, STATE, type Type } from "./types";

/** One of the model's own functions, as an expression calls it. */
export interface Helper {
  readonly parameters: Readonly<Record<string, Type>>;
  readonly result: Type;
  readonly call: (...args: never[]) => unknown;
}

const helper = (call: Helper["call"], parameters: Helper["parameters"], result: Type): Helper => ({
  call,
  parameters,
  result,
});

/** A bit shift would wrap 33 round to 1, and round 1.5 down. */
const hasId = (set: NodeSet, id: number): boolean =>
  Number.isInteger(id) && id >= 1 && id <= MAX_NODE_ID && has(set, id);

export const HELPERS: ReadonlyMap<string, Helper> = new Map(
  Object.entries({
    sizeOf: helper(sizeOf, { set: SET }, NUMBER),
    has: helper(hasId, { set: SET, id: ID }, BOOLEAN),
    intersection: helper(intersection, { a: SET, b: SET }, SET),
    union: helper(union, { a: SET, b: SET }, SET),
    difference: helper(difference, { a: SET, b: SET }, SET),
    hasQuorum: helper(hasQuorum, { configuration: SET, votes: SET }, BOOLEAN),
    versionOrMetadataVersion: helper(versionOrMetadataVersion, { state: STATE }, NUMBER),
    isBootstrapped: helper(isBootstrapped, { node: NODE }, BOOLEAN),
    isReconfiguring: helper(isReconfiguring, { state: STATE }, BOOLEAN),
    initialStateContract: helper(initialStateContract, { node: NODE, state: STATE }, BOOLEAN),
    isZen1Takeover: helper(isZen1Takeover, { accepted: STATE, state: STATE }, BOOLEAN),
    restartState: helper(restartState, { before: STATE, after: STATE }, BOOLEAN),
    electionQuorum: helper(electionQuorum, { params: PARAMS, configuration: SET, votes: SET }, BOOLEAN),
    publishQuorum: helper(publishQuorum, { params: PARAMS, configuration: SET, votes: SET }, BOOLEAN),
    isElectionQuorum: helper(isElectionQuorum, { params: PARAMS, state: STATE, votes: SET }, BOOLEAN),
    roundVotes: helper(roundVotes, { params: PARAMS, round: ROUND }, SET),
    noFresher: helper(noFresher, { response: PRE_VOTE_RESPONSE, state: STATE }, BOOLEAN),
  }),
);

export const signatureOf = ({ parameters }: Helper): string => `(${Object.keys(parameters).join(", ")})`;
