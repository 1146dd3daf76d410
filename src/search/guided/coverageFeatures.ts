import { isReconfiguring, votersOf } from "../../model/clusterState";
import type { CoordinationState } from "../../model/coordinationState";
import { missingRule } from "../../model/missingRule";
import { has, NO_NODES, sizeOf } from "../../model/nodeSet";
import { hasQuorumOfBoth } from "../../model/quorum";
import { mix } from "../tables/hash";
import { IntList } from "../tables/intList";
import type { TransitionCache } from "../transitionCache";

/** A node's state without its ids and numbers: what kind of situation it is in. */
function abstractState(node: CoordinationState): number {
  const { lastAcceptedState: accepted, localNode, electionWon } = node;
  const { lastCommittedConfiguration: committed, lastAcceptedConfiguration: proposed } = accepted;
  return [
    electionWon,
    hasQuorumOfBoth(accepted, node.joinVotes),
    node.startedJoinSinceLastReboot,
    accepted.term === 0 ? 2 : Math.sign(node.currentTerm - accepted.term),
    node.lastPublishedVersion === 0 ? 2 : Math.sign(node.lastPublishedVersion - accepted.version),
    electionWon && node.lastPublishedConfiguration !== proposed,
    node.publishVotes !== NO_NODES,
    isReconfiguring(accepted),
    sizeOf(committed) === 1,
    sizeOf(proposed) === 1,
    has(proposed, localNode),
  ].reduce<number>((hash, part) => mix(hash, Number(part)), 1);
}

const SKIPS_RULE = 1;
const COMMITS = 2;
/** Keeps a feature apart from the 0 of one not yet computed. */
const KNOWN = 4;
const HAS_ONE_VOTER = 0x100;

/** The fuzzer's coverage signal. A step's feature is a hash of its node's abstract state, its kind and some flags. */
export class CoverageFeatures {
  private readonly byOutcome: IntList;
  private readonly kinds: string[] = [];

  constructor(private readonly transitions: TransitionCache) {
    this.byOutcome = new IntList(transitions.memory);
  }

  of(node: number, action: number, outcome: number): number {
    if (this.byOutcome.get(outcome) === 0) this.byOutcome.set(outcome, this.find(node, action, outcome));
    return this.byOutcome.get(outcome);
  }

  private find(id: number, action: number, outcome: number): number {
    const { transitions } = this;
    const { input } = transitions.eventOf(id, action);
    const before = transitions.node(id);
    const node = transitions.node(transitions.next.get(outcome));
    const sent = transitions.messages.items[transitions.sent.get(outcome)] ?? null;
    if (!this.kinds.includes(input.kind)) this.kinds.push(input.kind);
    const kind = 2 * this.kinds.indexOf(input.kind) + (sent ? 1 : 0);
    const flags =
      (missingRule(transitions.params, before, input, { node, sent }) ? SKIPS_RULE : 0) |
      (sent?.kind === "applyCommit" ? COMMITS : 0) |
      (sizeOf(votersOf(node.lastAcceptedState)) === 1 ? HAS_ONE_VOTER : 0);
    return (mix(abstractState(node), Number(before.electionWon)) << 9) | (kind << 3) | KNOWN | flags;
  }
}

/** Whether only a changed rule lets the step through. */
export const skipsRule = (feature: number): boolean => (feature & SKIPS_RULE) !== 0;

export const commits = (feature: number): boolean => (feature & COMMITS) !== 0;

export const hasOneVoter = (feature: number): boolean => (feature & HAS_ONE_VOTER) !== 0;

/** The kind of step alone, without the situation of its node. */
export const kindOf = (feature: number): number => feature & 0xff;
