import { advance } from "../engine/advance";
import type { Frame } from "../engine/frame";
import { knownLeader, modeOf } from "../engine/modes";
import { has, idsOf, NO_NODES, type NodeId, type NodeSet, withoutId } from "../model/nodeSet";
import type { Params } from "../model/params";
import { Random } from "../random/random";
import type { Step, StepOf } from "../scenario/scenario";
import { chaosSteps } from "./chaos";
import type { Environment, RemoteServer, Write } from "./coordinator/interfaces";
import { Server } from "./coordinator/server";
import { type Intervention, writeStep } from "./interventions";
import { EventQueue, GLOBAL_SCOPE } from "./runtime/eventQueue";
import { Transport } from "./runtime/transport";
import { type Options, type Settings, settingsOf } from "./settings";

/**
 * A deterministic discrete-event simulation of the servers. It only chooses steps: the frame is the one copy of their
 * coordination state. Its steps depend on the seed and the interventions alone, not on how `runUntil` divides the time.
 */
export class Simulation implements Environment {
  readonly events: EventQueue;
  readonly transport = new Transport<RemoteServer>(this);
  settings: Settings;
  random: Random;
  /** The frames made so far. Whoever drives the simulation takes them out. */
  readonly output: Frame[] = [];
  /** How many values clients have written. */
  writes = 0;
  private readonly servers: Server[] = [];
  /** The scope of the fault injection and the periodic writes. New settings close it. */
  private periodicTasks = { ...GLOBAL_SCOPE };

  /** No server runs yet; see `takeOver`. */
  constructor(
    readonly params: Params,
    public frame: Frame,
    public options: Options,
  ) {
    this.events = new EventQueue(frame.clock);
    this.settings = settingsOf(options);
    this.random = new Random(options.seed, frame.index);
    const metadata = { members: NO_NODES, exclusions: NO_NODES, clusterUUID: null };
    for (const id of idsOf(params.nodes)) this.servers[id] = new Server(this, id, metadata);
  }

  get now(): number {
    return this.events.now;
  }

  server(id: NodeId): Server {
    const server = this.servers[id];
    if (!server) throw new RangeError(`The cluster has no node ${id}`);
    return server;
  }

  take(step: Step): Frame {
    this.frame = advance(this.params, this.frame, { ...step, at: this.now });
    this.output.push(this.frame);
    return this.frame;
  }

  /** Runs to `time`, or to the end of the first millisecond after which `shouldStop`. */
  runUntil(time: number, shouldStop?: () => boolean): void {
    const frozen = (): NodeSet => this.frame.network.frozen;
    for (let next = this.events.nextTime(); next <= time; next = this.events.nextTime()) {
      this.events.runAt(next, frozen);
      if (shouldStop?.()) return;
    }
    this.events.now = Math.max(this.now, time);
  }

  /** Takes a step from outside the cluster, now, and applies it to the servers and their connections. */
  intervene(step: Intervention): void {
    this.take(step);
    switch (step.kind) {
      case "runAutopilot":
        this.configure({ seed: step.seed, ...(step.settings && { settings: step.settings }) });
        break;
      case "clientWrite":
        this.writes++;
        this.submit(step);
        break;
      case "setExclusions":
        this.schedulePublications();
        break;
      case "stop":
      case "start":
      case "restart":
      case "restartAny":
        if (step.kind !== "start" && !(step.kind === "stop" && step.frozen)) this.kill(step.node);
        if (!has(this.frame.network.stopped, step.node)) this.boot(step.node);
        this.events.retryOverdue();
        this.transport.resendHeld();
        break;
      default:
        this.transport.resendHeld();
    }
  }

  /** A follower passes a write on to its leader. */
  submit(write: Write): void {
    const contacted = this.server(write.node);
    const leader = contacted.isRunning ? knownLeader(modeOf(this.frame.modes, write.node)) : null;
    const role = leader === null ? null : this.server(leader).role;
    if (role?.name === "leader") role.write(write);
    else this.replyToClient(write, "noLeader");
  }

  replyToClient({ node, value }: Write, outcome: StepOf<"clientReply">["outcome"]): void {
    this.take({ kind: "clientReply", node, value, outcome });
  }

  private schedulePublications(): void {
    for (const id of idsOf(this.params.nodes)) {
      const { role } = this.server(id);
      if (role?.name === "leader") role.schedulePublication();
    }
  }

  private kill(id: NodeId): void {
    const server = this.server(id);
    if (!server.isRunning) return;
    server.kill();
    for (const peer of idsOf(withoutId(this.params.nodes, id))) this.transport.disconnect(server, peer);
  }

  private boot(id: NodeId): void {
    const earlier = this.server(id);
    if (earlier.isRunning) return;
    const server = new Server(this, id, earlier.metadata);
    this.servers[id] = server;
    server.boot();
  }

  private configure(options: Options): void {
    this.options = options;
    this.settings = settingsOf(options);
    // A new stream for each step index, so that a run continued from an earlier step differs from the original.
    this.random = new Random(options.seed, this.frame.index);
    const { chaos, chaosInterval, writeInterval } = this.settings;
    this.periodicTasks.isOpen = false;
    this.periodicTasks = { ...GLOBAL_SCOPE };
    if (writeInterval > 0)
      this.repeat(
        writeInterval,
        () => writeInterval,
        () => [writeStep(this)],
      );
    if (chaos) {
      const wait = (): number => this.random.around(chaosInterval);
      this.repeat(Math.ceil(wait() / 5), wait, () => chaosSteps(this, this.random));
    }
    this.schedulePublications();
  }

  private repeat(first: number, wait: () => number, steps: () => readonly Intervention[]): void {
    this.events.schedule(this.periodicTasks, first, () => {
      for (const step of steps()) this.intervene(step);
      this.repeat(wait(), wait, steps);
    });
  }
}
