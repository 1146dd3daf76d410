import { type Job, work } from "./jobs";
import { newStatus, type Status } from "./status";

export interface Report extends Readonly<Status> {
  readonly isFinished: boolean;
  /** Since the job began. */
  readonly milliseconds: number;
}

const REPORT_EVERY_MS = 40;

/** What a worker exposes. It works only when asked, a little at a time, so that it learns how short the others' runs are. */
export class Searcher {
  private status = newStatus();
  private began = 0;
  private slices: Iterator<void> = [][Symbol.iterator]();

  constructor(private readonly now: () => number) {}

  begin(job: Job): void {
    this.began = this.now();
    this.status = newStatus();
    this.slices = work(job, this.status);
  }

  advance(limit: number): Report {
    const { status, slices } = this;
    const until = this.now() + REPORT_EVERY_MS;
    status.limit = Math.min(status.limit, limit);
    let isFinished = false;
    do isFinished = slices.next().done === true;
    while (!isFinished && this.now() < until);
    return { ...status, isFinished, milliseconds: this.now() - this.began };
  }
}
