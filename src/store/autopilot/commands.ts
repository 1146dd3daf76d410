import { withSpareNode } from "../../autopilot/addNode";
import { repairSteps, writeStep } from "../../autopilot/interventions";
import { DEFAULT_OPTIONS, type Options, type Settings, withSettings } from "../../autopilot/settings";
import type { NodeId } from "../../model/nodeSet";
import type { App } from "../app";
import { playerOf, type StopCondition } from "../player";
import { driverOf } from "./driver";

const isLive = (app: App): boolean => playerOf(app).getSnapshot().matches("live");

/** Makes new steps, where Play replays old ones. */
export function runLive(app: App, until?: StopCondition): void {
  playerOf(app).send({ type: "runLive", source: driverOf(app).stepSource(until) });
}

export function toggleLive(app: App): void {
  if (isLive(app)) playerOf(app).send({ type: "pause" });
  else runLive(app);
}

export function stepOnce(app: App): void {
  playerOf(app).send({ type: "pause" });
  driverOf(app).takeNextStep();
}

/** The autopilot takes them up with its next step. */
export function setOptions(app: App, change: (options: Options) => Options): boolean {
  return app.document.edit(({ scenario }) => ({
    ...scenario,
    autopilot: change(scenario.autopilot ?? DEFAULT_OPTIONS),
  }));
}

export const changeSettings = (app: App, changes: Partial<Settings>): boolean =>
  setOptions(app, (options) => withSettings(options, changes));

/** Without a node, the client finds the leader. */
export function write(app: App, value?: string, node?: NodeId): void {
  driverOf(app).intervene((simulation) => [{ ...writeStep(simulation, value), ...(node && { node }) }]);
}

export function repair(app: App): void {
  driverOf(app).intervene((simulation) => {
    const steps = repairSteps(simulation);
    if (steps.length === 0) app.notices.notify("Nothing is broken.");
    return steps;
  });
}

export function addNode(app: App): void {
  const wasLive = isLive(app);
  const isAdded = app.document.edit(({ scenario, cursor }) => ({
    scenario: withSpareNode(scenario),
    cursor: cursor + 1,
  }));
  const added = app.document.getState().scenario.cluster.nodes.at(-1);
  if (!isAdded || !added) return;
  driverOf(app).intervene(() => [{ kind: "start", node: added.id }], { isPartOfLastEdit: true });
  // Replaying the run with one more node has paused it.
  if (wasLive) runLive(app, driverOf(app).getState().until);
}
