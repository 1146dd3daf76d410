import { createStore, type StoreApi } from "zustand/vanilla";
import { kindBrokenBy } from "../../analysis/brokenProperties";
import { type Intervention, isIntervention } from "../../autopilot/interventions";
import { stepsOf } from "../../autopilot/script";
import { type Breakpoint, breakpointAt, Session } from "../../autopilot/session";
import { DEFAULT_OPTIONS, optionsOf } from "../../autopilot/settings";
import type { Simulation } from "../../autopilot/simulation";
import type { Frame } from "../../engine/frame";
import { frameAt } from "../../engine/replay";
import { withSteps } from "../../scenario/edits";
import { LIMITS } from "../../scenario/limits";
import { countSteps, type Step } from "../../scenario/scenario";
import { takeSteps } from "../../scenario/takeSteps";
import { formatCount } from "../../scenario/text";
import { perApp } from "../app";
import type { StepSource, StopCondition } from "../player";
import { createUpdateLimit } from "./updateLimit";

export interface LiveState {
  /** Mutable: views read it afresh whenever `ticks` changes. On a slow machine that is less often than it plays on. */
  readonly session: Session | null;
  /** The open run's frame that the session has reached. */
  readonly reached: Frame | null;
  readonly ticks: number;
  readonly speed: number;
  readonly breakpoints: readonly Breakpoint[];
  /** What the latest live run was to stop at. */
  readonly until?: StopCondition;
}

const PAUSE_NOTICES: Readonly<Record<Breakpoint | "invariant", string>> = {
  violation: "The autopilot paused: a theorem is broken.",
  invariant: "The autopilot paused: an invariant is broken.",
  elected: "The autopilot paused at an election.",
  committed: "The autopilot paused at a commit.",
};

const isFaultByHand = (step: Step): step is Intervention => step.at === undefined && isIntervention(step);

/** Connects the autopilot's simulation to the open run. */
export interface Driver extends StoreApi<LiveState> {
  /** For one stay of the player in its live mode. */
  stepSource(until?: StopCondition): StepSource;
  takeNextStep(): void;
  /** Acts on the cluster at the simulated time, running or not. */
  intervene(stepsFor: (simulation: Simulation) => readonly Intervention[]): void;
  /** Records the scenario's changed options at the simulated time, if the clock is showing. */
  noteOptions(): void;
}

export const driverOf = perApp((app): Driver => {
  const store = createStore<LiveState>(() => ({
    session: null,
    reached: null,
    ticks: 0,
    speed: 1,
    breakpoints: ["violation"],
  }));

  /** All that one press of Run makes is one step of undo. */
  let joinsLast = false;
  /** While the run is replayed on a set-up that the simulation has added to. */
  let isGrowing = false;
  /** The session has played on since it was last recorded. It has made no step to pause at. */
  let isBehind = false;

  function pausesAt(frame: Frame): boolean {
    const breakpoint = breakpointAt(app.document.getState().run.params, frame);
    return breakpoint !== null && store.getState().breakpoints.includes(breakpoint);
  }

  function isOnTrack(): boolean {
    const { reached } = store.getState();
    const { run, cursor } = app.document.getState();
    return isGrowing || (reached !== null && cursor >= reached.index && run.frames[reached.index] === reached);
  }

  /** The session, if it has made the last step of the open run and the cursor is there. Its clock may be further on. */
  function sessionAtEnd(): Session | null {
    const { session, reached } = store.getState();
    const { frame, run } = app.document.getState();
    return reached === frame && frame.index === run.steps.length ? session : null;
  }

  /**
   * The session for the open run at its cursor. Faults added by hand with no session at hand are taken again at the
   * time of the step before, so that they do not reset the timers.
   */
  function attach(): Session {
    const { run, cursor, scenario } = app.document.getState();
    const options = optionsOf(scenario);
    const { session: earlier, reached } = store.getState();
    const isAtEnd = cursor === run.steps.length;
    const beforeFaults = run.steps.findLastIndex((step) => !isFaultByHand(step)) + 1;
    const start = isAtEnd && run.steps[beforeFaults - 1]?.at !== undefined ? beforeFaults : cursor;
    const session =
      earlier && start === cursor && reached === run.frames[start]
        ? earlier
        : new Session(run, start, options, !isAtEnd);
    if (session !== earlier) store.setState({ session, reached: frameAt(run, start) });
    if (start < cursor) {
      for (const step of run.steps.slice(start).filter(isFaultByHand)) session.simulation.intervene(step);
      const room = LIMITS.steps - countSteps(scenario) + cursor - start;
      const steps = [...run.steps.slice(0, start), ...stepsOf(session.takeFrames(room))];
      app.document.edit(() => ({ scenario: withSteps(scenario, steps), cursor: steps.length }), { joinsLast: true });
    }
    session.configure(options);
    return session;
  }

  function recordSetup({ setup: { nodes, bootstrapConfigurations } }: Simulation): void {
    const { cluster } = app.document.getState().scenario;
    if (
      nodes.length === cluster.nodes.length &&
      bootstrapConfigurations.length === cluster.bootstrapConfigurations.length
    )
      return;
    isGrowing = true;
    app.document.edit(({ scenario }) => ({ ...scenario, cluster: { ...cluster, nodes, bootstrapConfigurations } }), {
      joinsLast,
    });
    isGrowing = false;
    joinsLast = true;
    store.setState({ reached: app.document.getState().frame });
  }

  /** Moves what the session has made into the open run. False if the autopilot should pause. */
  function record(session: Session, most: number, stopsAt?: (frame: Frame) => boolean): boolean {
    isBehind = false;
    recordSetup(session.simulation);
    const room = LIMITS.steps - countSteps(app.document.getState().scenario);
    const frames = session.takeFrames(Math.min(most, room), stopsAt);
    if (frames.length > 0) {
      const isTaken = app.document.edit(
        ({ scenario, cursor }) => {
          const autopilot = scenario.autopilot ?? DEFAULT_OPTIONS;
          return takeSteps({ scenario: { ...scenario, autopilot }, cursor }, stepsOf(frames));
        },
        { joinsLast },
      );
      joinsLast = true;
      if (!isTaken) {
        store.setState({ session: null, reached: null });
        return false;
      }
    }
    store.setState(({ ticks }) => ({ reached: app.document.getState().frame, ticks: ticks + 1 }));
    if (frames.length === room) {
      app.notices.alertUser(
        `The autopilot paused: a scenario can have ${formatCount(LIMITS.steps)} steps, branches included. Start a new cluster, or delete a branch, to run on.`,
      );
      return false;
    }
    const last = frames.at(-1);
    if (!last || !stopsAt?.(last)) return true;
    const breakpoint = pausesAt(last) && breakpointAt(app.document.getState().run.params, last);
    if (breakpoint) app.notices.notify(PAUSE_NOTICES[kindBrokenBy(last) === "invariant" ? "invariant" : breakpoint]);
    return false;
  }

  function flush(): void {
    const { session, reached } = store.getState();
    if (session && isBehind && reached === app.document.getState().frame) record(session, LIMITS.steps);
    isBehind = false;
  }

  function stepSource(until?: StopCondition): StepSource {
    joinsLast = false;
    store.setState({ until });
    const stopsAt = (frame: Frame): boolean => pausesAt(frame) || Boolean(until?.(frame));
    const isUpdateDue = createUpdateLimit();
    return {
      isOnTrack,
      flush,
      advance(milliseconds) {
        const session = attach();
        session.play(milliseconds * store.getState().speed, stopsAt);
        isBehind = !isUpdateDue(milliseconds) && !session.simulation.output.some(stopsAt);
        return isBehind || record(session, LIMITS.steps, stopsAt);
      },
    };
  }

  function takeNextStep(): void {
    joinsLast = false;
    const session = attach();
    session.skipToStep();
    if (session.simulation.output.length === 0)
      app.notices.notify("Nothing more happens by itself. Write a value, or change something.");
    record(session, 1);
  }

  function intervene(stepsFor: (simulation: Simulation) => readonly Intervention[], isPartOfLastEdit = false): void {
    flush();
    joinsLast = isPartOfLastEdit;
    const session = attach();
    try {
      for (const step of stepsFor(session.simulation)) session.simulation.intervene(step);
    } catch (error) {
      app.notices.reportError(error);
    }
    recordSetup(session.simulation);
    // A live run with a condition takes these steps itself, so that it stops at the very one that meets it.
    if (app.view.getState().mode !== "live" || !store.getState().until) record(session, LIMITS.steps);
  }

  function noteOptions(): void {
    if (sessionAtEnd()) intervene(() => [], true);
  }

  // The scenario must hold the time at which the user acted, or a link to it would lead to another future.
  app.document.timeStepsWith((steps) => {
    flush();
    const session = sessionAtEnd();
    if (!session || steps.length === 0) return steps;
    if (!steps.every(isIntervention)) return steps.map((step) => ({ ...step, at: session.simulation.now }));
    intervene(() => steps);
    return [];
  });
  app.document.subscribe((now, before) => {
    if (now.workId !== before.workId) store.setState({ session: null, reached: null });
  });
  return { ...store, stepSource, takeNextStep, intervene, noteOptions };
});
