import { createActor, fromCallback, setup } from "xstate";
import { withSpareNode } from "../autopilot/addNode";
import { repairSteps, writeStep } from "../autopilot/interventions";
import { DEFAULT_OPTIONS, type Options, type Settings, withSettings } from "../autopilot/settings";
import type { NodeId } from "../model/nodeSet";
import { beginEdit, intervene, isOnTrack, play, takeNextStep, useLive } from "./autopilotDriver";
import { currentDocument, edit, useDocument } from "./document";
import { notify, reportError } from "./notice";
import { playback } from "./playback";
import { useView } from "./view";

/** A hidden tab gets no frames, and must not make up for them when it is shown again. */
const LONGEST_FRAME_MS = 100;

const animation = fromCallback(({ sendBack }) => {
  let previous: number | null = null;
  const onFrame = (time: number): void => {
    request = requestAnimationFrame(onFrame);
    try {
      if (!play(Math.min(LONGEST_FRAME_MS, time - (previous ?? time)))) sendBack({ type: "pause" });
    } catch (error) {
      reportError(error);
      sendBack({ type: "pause" });
    }
    previous = time;
  };
  let request = requestAnimationFrame(onFrame);
  return () => cancelAnimationFrame(request);
});

/** Run makes new steps, where Play replays old ones. */
const autopilotMachine = setup({
  types: { events: {} as { type: "toggle" } | { type: "pause" } | { type: "step" } },
  actors: { animation },
  actions: {
    goLive: () => {
      playback.send({ type: "pause" });
      beginEdit();
      useView.setState({ isLive: true });
    },
    handBack: () => useView.setState({ isLive: false }),
    takeNextStep,
  },
}).createMachine({
  initial: "paused",
  states: {
    paused: { on: { toggle: "running", step: { actions: "takeNextStep" } } },
    running: {
      entry: "goLive",
      exit: "handBack",
      invoke: { src: "animation" },
      on: { toggle: "paused", pause: "paused", step: { target: "paused", actions: "takeNextStep" } },
    },
  },
});

export const autopilot = createActor(autopilotMachine).start();

// Going back, undoing or opening something else takes the controls from the autopilot.
useDocument.subscribe((now, before) => {
  const hasMoved = now.scenario === before.scenario && now.cursor !== before.cursor;
  if (now.workId !== before.workId) useLive.setState({ session: null, reached: null });
  if (now.frame !== before.frame && (hasMoved || !isOnTrack())) autopilot.send({ type: "pause" });
});

export const useOptions = (): Options => useDocument(({ scenario }) => scenario.autopilot ?? DEFAULT_OPTIONS);

/** The autopilot takes them up with its next step. */
export function setOptions(change: (options: Options) => Options): boolean {
  return edit(({ scenario }) => ({ ...scenario, autopilot: change(scenario.autopilot ?? DEFAULT_OPTIONS) }));
}

export const changeSettings = (changes: Partial<Settings>): boolean =>
  setOptions((options) => withSettings(options, changes));

/** Without a node, the client finds the leader. */
export function write(value?: string, node?: NodeId): void {
  intervene((simulation) => [{ ...writeStep(simulation, value), ...(node && { node }) }]);
}

export function repair(): void {
  intervene((simulation) => {
    const steps = repairSteps(simulation);
    if (steps.length === 0) notify("Nothing is broken.");
    return steps;
  });
}

export function addNode(): void {
  const { isLive } = useView.getState();
  const isAdded = edit(({ scenario, cursor }) => ({ scenario: withSpareNode(scenario), cursor: cursor + 1 }));
  const added = currentDocument().scenario.cluster.nodes.at(-1);
  if (!isAdded || !added) return;
  intervene(() => [{ kind: "start", node: added.id }], { isPartOfLastEdit: true });
  // Replaying the run with one more node has paused it.
  if (isLive) autopilot.send({ type: "toggle" });
}
