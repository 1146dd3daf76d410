import { create } from "zustand";
import { type Intervention, isIntervention } from "../autopilot/interventions";
import { stepsOf } from "../autopilot/script";
import { type Breakpoint, breakpointAt, Session } from "../autopilot/session";
import { DEFAULT_OPTIONS } from "../autopilot/settings";
import type { Simulation } from "../autopilot/simulation";
import type { Frame } from "../engine/frame";
import { frameAt } from "../engine/replay";
import { takeSteps, withSteps } from "../scenario/edits";
import { LIMITS } from "../scenario/limits";
import { countSteps, type Step } from "../scenario/scenario";
import { formatCount } from "../scenario/text";
import { currentDocument, edit } from "./document";
import { alertUser, notify, reportError } from "./notice";

interface Live {
  /** Mutable: views read it afresh whenever `ticks` changes. */
  readonly session: Session | null;
  /** The open run's frame that the session has reached. */
  readonly reached: Frame | null;
  readonly ticks: number;
  readonly speed: number;
  readonly breakpoints: readonly Breakpoint[];
}

export const useLive = create<Live>(() => ({
  session: null,
  reached: null,
  ticks: 0,
  speed: 1,
  breakpoints: ["violation"],
}));

const PAUSE_NOTICES: Readonly<Record<Breakpoint, string>> = {
  violation: "The autopilot paused: a theorem is broken.",
  elected: "The autopilot paused at an election.",
  committed: "The autopilot paused at a commit.",
};

/** All that one press of Run makes is one step of undo. */
let joinsLast = false;

export function beginEdit(): void {
  joinsLast = false;
}

function pausesAt(frame: Frame): boolean {
  const breakpoint = breakpointAt(frame);
  return breakpoint !== null && useLive.getState().breakpoints.includes(breakpoint);
}

/** Whether the open run still goes through what the session made, and the cursor is not before it. */
export function isOnTrack(): boolean {
  const { reached } = useLive.getState();
  const { run, cursor } = currentDocument();
  return reached !== null && cursor >= reached.index && run.frames[reached.index] === reached;
}

const isFaultByHand = (step: Step): step is Intervention => step.at === undefined && isIntervention(step);

/**
 * The session for the open run at its cursor. Faults just added by hand are taken again on its clock, so that they
 * do not reset its timers.
 */
function attach(): Session {
  const { run, cursor, scenario } = currentDocument();
  const options = scenario.autopilot ?? DEFAULT_OPTIONS;
  const { session: earlier, reached } = useLive.getState();
  const isAtEnd = cursor === run.steps.length;
  const beforeFaults = run.steps.findLastIndex((step) => !isFaultByHand(step)) + 1;
  const start = isAtEnd && run.steps[beforeFaults - 1]?.at !== undefined ? beforeFaults : cursor;
  const session = earlier && reached === run.frames[start] ? earlier : new Session(run, start, options, !isAtEnd);
  if (session !== earlier) useLive.setState({ session, reached: frameAt(run, start) });
  if (start < cursor) {
    for (const step of run.steps.slice(start).filter(isFaultByHand)) session.simulation.intervene(step);
    const room = LIMITS.steps - countSteps(scenario) + cursor - start;
    const steps = [...run.steps.slice(0, start), ...stepsOf(session.takeFrames(room))];
    edit(() => ({ scenario: withSteps(scenario, steps), cursor: steps.length }), { joinsLast: true });
  }
  session.configure(options);
  return session;
}

/** Moves what the session has made into the open run. False if the autopilot should pause. */
function record(session: Session, most: number, stopsAt?: (frame: Frame) => boolean): boolean {
  const room = LIMITS.steps - countSteps(currentDocument().scenario);
  const frames = session.takeFrames(Math.min(most, room), stopsAt);
  if (frames.length > 0) {
    const isTaken = edit(
      ({ scenario, cursor }) => {
        const autopilot = scenario.autopilot ?? DEFAULT_OPTIONS;
        return takeSteps({ scenario: { ...scenario, autopilot }, cursor }, stepsOf(frames));
      },
      { joinsLast },
    );
    joinsLast = true;
    if (!isTaken) {
      useLive.setState({ session: null, reached: null });
      return false;
    }
  }
  useLive.setState(({ ticks }) => ({ reached: currentDocument().frame, ticks: ticks + 1 }));
  if (frames.length === room) {
    alertUser(
      `The autopilot paused: a scenario can have ${formatCount(LIMITS.steps)} steps, branches included. Start a new cluster, or delete a branch, to run on.`,
    );
    return false;
  }
  const last = frames.at(-1);
  const breakpoint = last && stopsAt?.(last) && breakpointAt(last);
  if (breakpoint) notify(PAUSE_NOTICES[breakpoint]);
  return !breakpoint;
}

/** Lets so many milliseconds pass on the screen. False if the autopilot should pause. */
export function play(elapsed: number): boolean {
  const session = attach();
  session.play(elapsed * useLive.getState().speed, pausesAt);
  return record(session, LIMITS.steps, pausesAt);
}

export function takeNextStep(): void {
  beginEdit();
  const session = attach();
  session.skipToStep();
  if (session.simulation.output.length === 0)
    notify("Nothing more happens by itself. Write a value, or change something.");
  record(session, 1);
}

/** Acts on the cluster at the time on the clock, running or not. */
export function intervene(
  stepsFor: (simulation: Simulation) => readonly Intervention[],
  { isPartOfLastEdit = false } = {},
): void {
  joinsLast = isPartOfLastEdit;
  const session = attach();
  try {
    for (const step of stepsFor(session.simulation)) session.simulation.intervene(step);
  } catch (error) {
    reportError(error);
  }
  record(session, LIMITS.steps);
}
