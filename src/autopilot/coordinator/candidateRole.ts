import { maySuffice } from "../../analysis/quorums";
import { collectorOf, roundOf } from "../../engine/preVoting/collector";
import { isUnconfigured } from "../../model/clusterState";
import { attemptDelay, maxDelay } from "../../model/electionScheduler";
import { idsOf, type NodeId, type NodeSet } from "../../model/nodeSet";
import { isEligible } from "../../model/params";
import { isElectionQuorum } from "../../model/quorum";
import { sameAction } from "../../scenario/branches";
import type { StepOf } from "../../scenario/scenario";
import { cancel, type ScheduledEvent, type Scope } from "../runtime/eventQueue";
import { configurationsListing, initialConfiguration } from "./bootstrap";
import type { JoinRequests, LocalServer } from "./interfaces";
import { nodeMayWinElection } from "./metadata";
import { PeerFinder } from "./peerFinder";

/** What a server does while it has no leader: it finds peers, bootstraps, and starts elections. */
export class CandidateRole implements Scope {
  readonly name = "candidate";
  readonly node: NodeId;
  isOpen = true;
  readonly peerFinder: PeerFinder;
  /** Held until the node wins or follows. */
  readonly joinRequests: JoinRequests = [];
  private nextAttempt: ScheduledEvent | null = null;
  private hasTriedBootstrap = false;

  constructor(private readonly server: LocalServer) {
    this.node = server.node;
    this.peerFinder = new PeerFinder(server, this, () => this.onFoundPeersUpdated());
    this.warnLater();
  }

  close(): void {
    this.isOpen = false;
  }

  onDisconnect(peer: NodeId): void {
    this.peerFinder.forget(peer);
  }

  /** What the node is waiting for, as `ClusterFormationFailureHelper` logs it. */
  formation(): StepOf<"formationWarning"> {
    const { node, server } = this;
    const { discovered, leader } = this.peerFinder;
    const state = server.state.lastAcceptedState;
    const bootstrapped = !isUnconfigured(state);
    const needed = bootstrapped
      ? [...new Set([state.lastCommittedConfiguration, state.lastAcceptedConfiguration])]
      : configurationsListing(server.environment.params, node).slice(0, 1);
    const found = leader === null ? {} : { leader };
    const configurations = needed.map(idsOf);
    return { kind: "formationWarning", node, nodes: idsOf(discovered), configurations, bootstrapped, ...found };
  }

  closePreVotingAndScheduler(): void {
    cancel(this.nextAttempt);
    this.nextAttempt = null;
    const record = roundOf(collectorOf(this.server.environment.frame.collectors, this.node));
    if (record && !record.round.isClosed) this.server.take({ kind: "closeRound", node: this.node });
  }

  /** A real server logs the same warning again and again. Here a warning becomes a step only when it has changed. */
  private warnLater(previous?: StepOf<"formationWarning">): void {
    const { events, settings } = this.server.environment;
    events.schedule(this, settings["discovery.cluster_formation_warning_timeout"], () => {
      const warning = this.formation();
      if (!sameAction(warning, previous)) this.server.take(warning);
      this.warnLater(warning);
    });
  }

  private onFoundPeersUpdated(): void {
    const { server, node } = this;
    const { params } = server.environment;
    const { discovered } = this.peerFinder;
    if (!isEligible(params, node)) return;
    if (!this.hasTriedBootstrap && isUnconfigured(server.state.lastAcceptedState)) {
      const configuration = initialConfiguration(params, node, discovered);
      this.hasTriedBootstrap = configuration !== undefined;
      if (configuration) server.take({ kind: "bootstrap", node, configuration: idsOf(configuration) });
    }
    const wins = (votes: NodeSet): boolean => isElectionQuorum(params, server.state.lastAcceptedState, votes);
    if (!maySuffice(params, "electionQuorum", discovered, wins)) this.closePreVotingAndScheduler();
    else if (!this.nextAttempt) this.scheduleAttempt(0);
  }

  private scheduleAttempt(attempt: number): void {
    const { events, random, settings } = this.server.environment;
    const scheduler = {
      initialTimeout: settings["cluster.election.initial_timeout"],
      backOffTime: settings["cluster.election.back_off_time"],
      maxTimeout: settings["cluster.election.max_timeout"],
      duration: settings["cluster.election.duration"],
    };
    const randomLong = settings.randomTimers ? random.long() : BigInt(maxDelay(scheduler, attempt) - 1);
    const fire = (): void => {
      this.scheduleAttempt(attempt + 1);
      this.attemptElection();
    };
    const label = { kind: "timer", purpose: "election", attempt: attempt + 1 } as const;
    this.nextAttempt = events.schedule(this, attemptDelay(scheduler, attempt, randomLong), fire, label);
  }

  private attemptElection(): void {
    const { server, node } = this;
    const { frame, settings } = server.environment;
    if (!nodeMayWinElection(server.state.lastAcceptedState, server.metadata, node)) return;
    if (!collectorOf(frame.collectors, node).healthy) return;
    const { sentEnvelopes } = server.take(
      settings.preVoting ? { kind: "openRound", node } : { kind: "requestVotes", node, term: server.electionTerm },
    );
    server.sendAll(sentEnvelopes, this.peerFinder.discovered);
  }
}
