import type { CoordinationState } from "../model/coordinationState";
import { intersection, type NodeSet, sizeOf } from "../model/nodeSet";

/** Votes against the configurations that must each reach a quorum: one, or the old and the new. */
export interface Tally {
  readonly votes: NodeSet;
  readonly configurations: readonly NodeSet[];
}

export const tallyOf = (votes: NodeSet, old: NodeSet, proposed: NodeSet): Tally => ({
  votes,
  configurations: old === proposed ? [old] : [old, proposed],
});

export const voteTally = ({ joinVotes, lastAcceptedState: state }: CoordinationState): Tally =>
  tallyOf(joinVotes, state.lastCommittedConfiguration, state.lastAcceptedConfiguration);

export const ackTally = (node: CoordinationState): Tally =>
  tallyOf(node.publishVotes, node.lastAcceptedState.lastCommittedConfiguration, node.lastPublishedConfiguration);

export const share = (votes: NodeSet, configuration: NodeSet, separator = " of "): string =>
  `${sizeOf(intersection(votes, configuration))}${separator}${sizeOf(configuration)}`;

/** “2 of 3 votes”, or “votes from 2 of 3 old and 1 of 3 new voters”. */
export function tallyText({ votes, configurations }: Tally, noun: string): string {
  const [old, proposed] = configurations.map((configuration) => share(votes, configuration));
  return proposed ? `${noun} from ${old} old and ${proposed} new voters` : `${old} ${noun}`;
}
