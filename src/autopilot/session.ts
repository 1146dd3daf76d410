import { doesDamage } from "../analysis/majorityAssertion";
import type { Frame } from "../engine/frame";
import type { Run } from "../engine/replay";
import type { Params } from "../model/params";
import { sameAction } from "../scenario/branches";
import { ON_SCREEN, slowestRate, targetRate } from "./pace";
import { resume } from "./resume";
import type { ScheduledEvent } from "./runtime/eventQueue";
import type { Options } from "./settings";
import type { Simulation } from "./simulation";
import { takeOver } from "./takeOver";

export type Breakpoint = "violation" | "elected" | "committed";

export const breakpointAt = (params: Params, frame: Frame): Breakpoint | null =>
  doesDamage(params, frame) ? "violation" : frame.milestone;

/** A message that is no step, such as a heartbeat. It stays on the screen for longer than it travels. */
interface BackgroundMessage {
  readonly arrival: ScheduledEvent;
  /** On the screen's clock. */
  readonly shownAt: number;
}

/** How long the next step is waited for: longer than any default timeout. */
const LOOK_AHEAD = 120_000;

/** Plays a simulation on the screen. It sets how fast simulated time passes, which never changes the steps. */
export class Session {
  readonly simulation: Simulation;
  /** The simulated time, with the fraction that smooth motion needs. */
  time: number;
  rate: number;
  /** Milliseconds watched, at normal speed. */
  screenTime = 0;
  /** By link. */
  readonly backgroundMessages = new Map<string, BackgroundMessage>();

  /** Goes on from step `cursor`. From an earlier step it draws new random numbers, and so makes another run. */
  constructor(run: Run, cursor: number, options: Options, isPast = cursor < run.steps.length) {
    const resumed = resume(run, cursor);
    this.simulation = resumed ?? takeOver(run, cursor, options);
    this.configure(options, resumed !== null && isPast);
    this.time = this.simulation.now;
    this.rate = slowestRate(this.simulation);
    this.simulation.transport.onDispatch = (arrival) => this.showBackgroundMessage(arrival);
  }

  configure(options: Options, evenIfSame = false): void {
    if (options === this.simulation.options && !evenIfSame) return;
    const kind = "runAutopilot";
    if (evenIfSame || !sameAction({ kind, ...options }, { kind, ...this.simulation.options })) {
      this.simulation.intervene({ kind, ...options });
    }
  }

  /** Lets `duration` pass on the screen, or less if a frame that `pausesAt` comes up. */
  play(duration: number, pausesAt: (frame: Frame) => boolean): void {
    const { simulation } = this;
    const { output } = simulation;
    this.screenTime += duration;
    this.rate *= 1 + duration / ON_SCREEN.doublingOfRate;
    for (let left = duration, checked = 0; left > 0 && !output.slice(checked).some(pausesAt); ) {
      checked = output.length;
      this.rate = Math.min(this.rate, targetRate(simulation));
      const end = this.time + left * this.rate;
      // A step may send messages, which call for a lower rate.
      simulation.runUntil(Math.floor(end), () => output.length > checked);
      const reached = output.length > checked ? simulation.now : end;
      left = (end - reached) / this.rate;
      this.time = reached;
    }
  }

  /** Skips to the next step, if one is coming. */
  skipToStep(): void {
    const { simulation } = this;
    const hasStep = (): boolean => simulation.output.length > 0;
    if (!hasStep()) simulation.runUntil(simulation.now + LOOK_AHEAD, hasStep);
    this.time = simulation.now;
    this.backgroundMessages.clear();
  }

  /** Takes at most `most` frames out of the output, ending early with the first that `pausesAt`. */
  takeFrames(most: number, pausesAt: (frame: Frame) => boolean = () => false): Frame[] {
    const { output } = this.simulation;
    const pause = output.findIndex(pausesAt);
    return output.splice(0, Math.min(most, pause < 0 ? output.length : pause + 1));
  }

  /** From 0 to 1, and past 1 once it is over. */
  progressOf({ scheduledAt, at }: ScheduledEvent): number {
    return (this.time - scheduledAt) / (at - scheduledAt);
  }

  shownProgressOf({ arrival, shownAt }: BackgroundMessage): number {
    return Math.min(this.progressOf(arrival), (this.screenTime - shownAt) / ON_SCREEN.message);
  }

  private showBackgroundMessage(arrival: ScheduledEvent): void {
    const { label } = arrival;
    if (label?.kind !== "message" || typeof label.content !== "string" || label.from === label.to) return;
    const link = `${label.from}>${label.to}`;
    const shown = this.backgroundMessages.get(link);
    if (!shown || this.shownProgressOf(shown) >= 1)
      this.backgroundMessages.set(link, { arrival, shownAt: this.screenTime });
  }
}
