/** What inference may look up in the logs as a whole, ahead of the step that it has come to. */

import { append } from "../../collections/maps";
import type { Key } from "../../model/clusterState";
import { has, idsOf, NO_NODES, type NodeId, type NodeSet, only, setOf, union } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import { AssumedVoters, type MemberChange } from "./assumedVoters";
import type { Entry } from "./entries";
import { lastIndexWhere } from "./lists";
import type { Publication, Publications } from "./publications";

/** The nodes that a step shows to be of one cluster. */
function linkedBy({ step }: Entry): NodeSet {
  if (!step) return NO_NODES;
  if (step.kind === "bootstrap") return setOf([step.node, ...step.configuration]);
  return "from" in step && step.kind !== "join" ? setOf([step.node, step.from]) : NO_NODES;
}

/** Nodes that nothing links to a leader are taken to be of the first leader's cluster. */
function clustersOf(nodes: NodeSet, links: Iterable<NodeSet>, leaders: NodeSet): NodeSet[] {
  let groups = idsOf(nodes).map(only);
  for (const link of new Set(links)) {
    const joined = groups.filter((group) => group & link);
    if (joined.length > 1) groups = [joined.reduce(union), ...groups.filter((group) => !(group & link))];
  }
  const [first = NO_NODES, ...others] = groups.filter((group) => group & leaders);
  return [groups.filter((group) => !(group & leaders)).reduce(union, first), ...others];
}

interface Election {
  readonly first: Publication;
  /** The last term before it that has a commit. */
  readonly committedTerm: number;
}

export class Knowledge {
  /** The publications of each cluster, in order. */
  readonly histories: readonly (readonly Publication[])[];
  private readonly clusters: readonly NodeSet[];
  private readonly assumed: readonly AssumedVoters[];
  /** A vote's line says what the voter had accepted. */
  private readonly reportedVotes = new Set<string>();
  private readonly firsts = new Map<string, Publication>();
  private readonly elections = new Map<NodeId, Election[]>();

  constructor(
    readonly params: Params,
    readonly publications: Publications,
    changes: readonly MemberChange[],
    entries: readonly Entry[],
  ) {
    for (const { step } of entries) if (step?.kind === "join") this.reportedVotes.add(`${step.from} ${step.term}`);
    const links = changes.map(({ publication: { leader, holders, joined, voters }, added, removed }) =>
      [holders, joined, added, removed, voters ?? NO_NODES].reduce(union, only(leader)),
    );
    const leaders = setOf([...new Set(changes.map(({ publication }) => publication.leader))]);
    this.clusters = clustersOf(params.nodes, [...links, ...entries.map(linkedBy)], leaders);
    const own = this.clusters.map((nodes) => changes.filter(({ publication }) => has(nodes, publication.leader)));
    this.assumed = own.map((each, at) => new AssumedVoters(each, this.clusters[at] ?? NO_NODES, params.eligible));
    this.histories = own.map((each) => each.map(({ publication }) => publication));
    for (const history of this.histories) {
      let committedTerm = 0;
      for (const first of history) {
        const { leader, term, isCommitted } = first;
        if (!this.firstOfTerm(leader, term)) {
          this.firsts.set(`${leader} ${term}`, first);
          append(this.elections, leader, { first, committedTerm });
        }
        if (isCommitted) committedTerm = term;
      }
    }
  }

  clusterOf(node: NodeId): NodeSet {
    return this.clusters.find((nodes) => has(nodes, node)) ?? NO_NODES;
  }

  assumedBy(node: NodeId): AssumedVoters {
    return this.assumed[this.clusters.indexOf(this.clusterOf(node))] as AssumedVoters;
  }

  firstOfTerm(leader: NodeId, term: number): Publication | undefined {
    return this.firsts.get(`${leader} ${term}`);
  }

  /** The voters that elected a leader whose earlier states are not logged, if its first state shows them. */
  firstVoters(node: NodeId, { term }: Key): NodeSet | undefined {
    const first = this.nextElection(node, term)?.first;
    return first?.committedVoters ?? first?.voters;
  }

  /** The nodes that the logs name as joining a node when it next leads, from a term on. */
  nextJoined(node: NodeId, term: number): NodeSet {
    return this.nextElection(node, term)?.first.joined ?? NO_NODES;
  }

  /**
   * If a node that enters `term` leads before it can learn of a newer state: the first version that it then publishes.
   * Null too if the logs say which state it had.
   */
  versionToBeat(node: NodeId, term: number): number | null {
    const next = this.nextElection(node, term);
    if (!next || next.committedTerm >= term || this.reportedVotes.has(`${node} ${term}`)) return null;
    return next.first.version;
  }

  private nextElection(node: NodeId, term: number): Election | undefined {
    const elections = this.elections.get(node) ?? [];
    return elections[lastIndexWhere(elections, ({ first }) => first.term < term) + 1];
  }
}
