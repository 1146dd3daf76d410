import type { Frame } from "../engine/frame";
import { replay } from "../engine/replay";
import { sameKey } from "../model/clusterState";
import { lastPublishedKey } from "../model/coordinationState";
import { has, setOf } from "../model/nodeSet";
import { InputError } from "../scenario/inputError";
import { LIMITS } from "../scenario/limits";
import { type ClusterSetup, plainCluster, type Scenario, type Step } from "../scenario/scenario";
import { formatCount } from "../scenario/text";
import { type Action, stepsOfAction } from "./actions";
import { configurationsWithPlaceholders } from "./coordinator/bootstrap";
import type { Server } from "./coordinator/server";
import { currentLeader, type Intervention, writeStep } from "./interventions";
import { type Options, withSettings } from "./settings";
import type { Simulation } from "./simulation";
import { takeOver } from "./takeOver";

export const stepsOf = (frames: readonly Frame[]): Step[] => frames.flatMap(({ step }) => step ?? []);

/** Nodes 1 to `size`, which bootstrap as real servers do. */
export const serverCluster = (size: number): ClusterSetup => ({
  ...plainCluster(size),
  bootstrapConfigurations: configurationsWithPlaceholders(size),
});

/** Every node that is up has an idle leader that is up, and has applied its latest state. No client is waiting. */
export function isAtRest(simulation: Simulation): boolean {
  const { stopped } = simulation.frame.network;
  const running = simulation.presentServers().filter(({ node }) => !has(stopped, node));
  const isCurrent = ({ leader, applier: { applied } }: Server): boolean => {
    if (leader === null || applied.leader !== leader || has(stopped, leader)) return false;
    const { role, state } = simulation.server(leader);
    return role?.name === "leader" && role.isIdle && sameKey(applied.state, lastPublishedKey(state));
  };
  return running.length > 0 && running.every(isCurrent) && !simulation.clients.isWaiting;
}

/** The nodes are at rest under one leader. */
export function isSettled(simulation: Simulation): boolean {
  const leads = ({ node, role }: Server): boolean =>
    role?.name === "leader" && !has(simulation.frame.network.stopped, node);
  return isAtRest(simulation) && simulation.presentServers().filter(leads).length === 1;
}

/** Longer than any chain of default timeouts. */
export const SETTLE_TIMEOUT = 600_000;

/** A simulation driven by a script instead of a screen. */
export class Script {
  readonly simulation: Simulation;

  constructor(
    private readonly start: Scenario,
    options: Options,
  ) {
    this.simulation = takeOver(replay(start), start.steps.length, options);
  }

  /** Null while there is none. */
  get leader(): number | null {
    return currentLeader(this.simulation.frame);
  }

  do(...steps: readonly Intervention[]): this {
    for (const step of steps) this.simulation.intervene(step);
    return this;
  }

  act(...actions: readonly Action[]): this {
    for (const action of actions) this.do(...stepsOfAction(this.simulation, action));
    return this;
  }

  write(value?: string): this {
    return this.do(writeStep(this.simulation, value));
  }

  set(changes: Readonly<Record<string, unknown>>): this {
    return this.do({ kind: "runAutopilot", ...withSettings(this.simulation.options, changes) });
  }

  wait(milliseconds: number, isOver: () => boolean = () => false): this {
    const { simulation } = this;
    const isFull = (): boolean => simulation.frame.index > LIMITS.steps;
    simulation.runUntil(simulation.now + milliseconds, () => isFull() || isOver());
    if (!isFull()) return this;
    const second = formatCount(Math.floor(simulation.now / 1000));
    throw new InputError(
      `This run passes the limit of ${formatCount(LIMITS.steps)} steps at second ${second}. Ask for a shorter one.`,
    );
  }

  settle(): this {
    const isOver = (): boolean => isSettled(this.simulation);
    return isOver() ? this : this.wait(SETTLE_TIMEOUT, isOver);
  }

  /** The start, with all that has happened since. */
  wholeScenario(): Scenario {
    const { start, simulation } = this;
    const { script } = start.autopilot ?? {};
    const steps = [...start.steps, ...stepsOf(simulation.output)];
    return {
      ...start,
      cluster: simulation.setup,
      steps,
      autopilot: { ...simulation.options, ...(script && { script }) },
    };
  }

  /** Lists only the bootstrap configurations that were used, beside the first. */
  scenario(): Scenario {
    const whole = this.wholeScenario();
    const used = new Set(whole.steps.flatMap((step) => (step.kind === "bootstrap" ? setOf(step.configuration) : [])));
    const bootstrapConfigurations = whole.cluster.bootstrapConfigurations.filter(
      (configuration, index) => index === 0 || used.has(setOf(configuration)),
    );
    return { ...whole, cluster: { ...whole.cluster, bootstrapConfigurations } };
  }
}
