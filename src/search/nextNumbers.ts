// An edited rule may want terms or versions to rise by more than one. The handlers are asked, on a typical node.
import { BLANK_STATE } from "../model/clusterState";
import { type CoordinationState, init } from "../model/coordinationState";
import { handle } from "../model/handle";
import { inputFor } from "../model/input";
import { idsOf } from "../model/nodeSet";
import type { Params } from "../model/params";
import { REAL_RULES } from "../model/rules";

const LONGEST_GAP = 100;

function lowestAbove(
  params: Params,
  number: number,
  isTaken: (node: CoordinationState, next: number) => boolean,
): number {
  if (params.rules === REAL_RULES) return number + 1;
  const voters = params.initConfs[0] ?? params.eligible;
  const state = { ...BLANK_STATE, lastCommittedConfiguration: voters, lastAcceptedConfiguration: voters };
  const nodes = idsOf(params.eligible).map((id) => init(id, 0, state));
  for (let next = number + 1; next <= number + LONGEST_GAP; next++) {
    if (nodes.some((node) => isTaken(node, next))) return next;
  }
  return number + 1;
}

/** The lowest higher term that a candidate can enter. */
export const termAfter = (params: Params, currentTerm: number): number =>
  lowestAbove(params, currentTerm, (node, term) => {
    const input = { kind: "startJoin", candidate: node.localNode, term } as const;
    return typeof handle(params, { ...node, currentTerm }, input) !== "string";
  });

/** The lowest higher version that a leader can publish, and accept. */
export const versionAfter = (params: Params, lastPublishedVersion: number): number =>
  lowestAbove(params, lastPublishedVersion, (node, version) => {
    const term = lastPublishedVersion === 0 ? 0 : 1;
    const lastAcceptedState = { ...node.lastAcceptedState, term, version: lastPublishedVersion };
    const elected = { currentTerm: 1, joinVotes: params.eligible, startedJoinSinceLastReboot: true, electionWon: true };
    const leader = { ...node, ...elected, lastAcceptedState, lastPublishedVersion };
    const effect = handle(params, leader, { kind: "clientValue", state: { ...lastAcceptedState, term: 1, version } });
    return (
      typeof effect !== "string" &&
      !!effect.sent &&
      typeof handle(params, effect.node, inputFor(effect.sent)) !== "string"
    );
  });
