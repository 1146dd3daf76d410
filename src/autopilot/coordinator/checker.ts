import type { NodeId } from "../../model/nodeSet";
import type { StepOf } from "../../scenario/scenario";
import type { Scope, TimerLabel } from "../engine/agenda";
import type { Server } from "./server";

type CheckFailure = StepOf<"loseLeader">["cause"];

const SETTINGS_OF = {
  leader: {
    interval: "cluster.fault_detection.leader_check.interval",
    timeout: "cluster.fault_detection.leader_check.timeout",
    retries: "cluster.fault_detection.leader_check.retry_count",
  },
  follower: {
    interval: "cluster.fault_detection.follower_check.interval",
    timeout: "cluster.fault_detection.follower_check.timeout",
    retries: "cluster.fault_detection.follower_check.retry_count",
  },
} as const;

/** The heartbeats from one node to another: `LeaderChecker`, and each checker of `FollowersChecker`. */
export class Checker implements Scope {
  readonly node: NodeId;
  isOpen = true;
  private failures = 0;

  constructor(
    private readonly server: Server,
    private readonly peer: NodeId,
    private readonly peerRole: keyof typeof SETTINGS_OF,
    private readonly isAcceptedBy: (peer: Server) => boolean,
    private readonly onFailure: (cause: CheckFailure) => void,
  ) {
    this.node = server.node;
    server.simulation.agenda.after(this, 1, this.check);
  }

  close(): void {
    this.isOpen = false;
  }

  onDisconnect(peer: NodeId): void {
    if (peer === this.peer && this.isOpen) this.fail("disconnected");
  }

  private readonly check = (): void => {
    const { transport, settings } = this.server.simulation;
    transport.request(this.server, this.peer, {
      scope: this,
      content: "check",
      timeout: settings[SETTINGS_OF[this.peerRole].timeout],
      label: this.labelOf("checkTimeout"),
      answer: this.isAcceptedBy,
      onAnswer: this.onAnswer,
      onTimeout: this.onTimeout,
    });
  };

  private readonly onAnswer = (isAccepted: boolean): void => this.conclude(isAccepted ? null : "refusals");
  private readonly onTimeout = (): void => this.conclude("timeouts");

  private conclude(failure: CheckFailure | null): void {
    const { agenda, settings } = this.server.simulation;
    const { interval, retries } = SETTINGS_OF[this.peerRole];
    this.failures = failure ? this.failures + 1 : 0;
    if (failure && this.failures >= settings[retries]) {
      this.fail(failure);
      return;
    }
    agenda.after(this, settings[interval], this.check, this.labelOf("nextCheck"));
  }

  private labelOf(purpose: TimerLabel["purpose"]): TimerLabel {
    const attempts = this.server.simulation.settings[SETTINGS_OF[this.peerRole].retries];
    return { kind: "timer", purpose, attempt: this.failures + 1, attempts, peer: this.peer };
  }

  private fail(cause: CheckFailure): void {
    this.close();
    this.onFailure(cause);
  }
}
