import { has, idsOf, setOf } from "../model/nodeSet";
import { InputError } from "../scenario/inputError";
import { formatCount, LIMITS } from "../scenario/limits";
import type { Frame } from "../scenario/run/frame";
import { knownLeader, modeOf } from "../scenario/run/modes";
import { replay } from "../scenario/run/replay";
import { type ClusterSetup, newScenario, plainCluster, type Scenario, type Step } from "../scenario/scenario";
import { configurationsWithPlaceholders } from "./coordinator/bootstrap";
import { currentLeader, type Intervention, repairSteps, writeStep } from "./interventions";
import { type Options, withSettings } from "./settings";
import type { Simulation } from "./simulation";
import { takeOver } from "./takeOver";

export const stepsOf = (frames: readonly Frame[]): Step[] => frames.flatMap(({ step }) => step ?? []);

/** Nodes 1 to `size`, which bootstrap as real servers do. */
export const serverCluster = (size: number): ClusterSetup => ({
  ...plainCluster(size),
  bootstrapConfigurations: configurationsWithPlaceholders(size),
});

/** A leader is up and idle, and every node that is up follows it and has applied its latest state. */
function isSettled(simulation: Simulation): boolean {
  const { frame, params } = simulation;
  const leader = currentLeader(frame);
  if (leader === null || has(frame.network.stopped, leader)) return false;
  const { role, state } = simulation.server(leader);
  const isCurrent = (id: number): boolean => {
    const log = frame.logs[id];
    const hasApplied = log?.state.term === state.currentTerm && log.state.version === state.lastPublishedVersion;
    return knownLeader(modeOf(frame.modes, id)) === leader && hasApplied && log.appliedAt !== null;
  };
  const isIdle = role?.name === "leader" && role.isIdle;
  return isIdle && idsOf(params.nodes).every((id) => has(frame.network.stopped, id) || isCurrent(id));
}

/** Longer than any chain of default timeouts. */
const PATIENCE = 600_000;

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
    return isOver() ? this : this.wait(PATIENCE, isOver);
  }

  /** Lists only the bootstrap configurations that were used, beside the first. */
  scenario(): Scenario {
    const { start, simulation } = this;
    const steps = [...start.steps, ...stepsOf(simulation.output)];
    const used = new Set(steps.flatMap((step) => (step.kind === "bootstrap" ? setOf(step.configuration) : [])));
    const bootstrapConfigurations = start.cluster.bootstrapConfigurations.filter(
      (configuration, index) => index === 0 || used.has(setOf(configuration)),
    );
    return { ...start, cluster: { ...start.cluster, bootstrapConfigurations }, steps, autopilot: simulation.options };
  }
}

/** The cluster is settled, and the last write was acknowledged. */
export function hasRecovered({ simulation }: Script): boolean {
  const last = simulation.output.findLast(
    ({ step }) => step?.kind === "clientWrite" || step?.kind === "clientReply",
  )?.step;
  return isSettled(simulation) && last?.kind === "clientReply" && last.outcome === "acknowledged";
}

interface Plan {
  readonly nodes: number;
  readonly seconds: number;
  readonly faults: boolean;
  readonly options: Options;
}

/** Time for a publication and a round of checks to time out, and for an election after them. */
const RECOVERY = 60_000;

/** With faults, the run ends on a write that the repaired cluster acknowledges, even if that takes it past its time. */
export function simulate({ nodes, seconds, faults, options }: Plan): Script {
  const duration = seconds * 1000;
  const start = newScenario(serverCluster(nodes));
  if (!faults) return new Script(start, options).wait(duration);

  const faultsEnd = Math.max(Math.floor(duration / 2), duration - RECOVERY);
  // Even a short run gets several faults.
  const chaosInterval = options.settings?.chaosInterval ?? Math.max(100, Math.min(10_000, Math.floor(faultsEnd / 5)));
  const script = new Script(start, withSettings(options, { chaos: true, chaosInterval })).wait(faultsEnd);
  script.set({ chaos: false, lossPercent: 0 }).do(...repairSteps(script.simulation));
  script
    .wait(Math.max(0, duration - faultsEnd - 500))
    .write()
    .settle();
  return hasRecovered(script) ? script : script.write().settle();
}
