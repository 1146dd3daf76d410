import { TooMuchWork } from "../expressions/errors";
import { EXPRESSION_LIMITS } from "../expressions/limits";

/** About a millisecond. */
const SLICE = 100_000;

/** Counts the operations of expressions and proofs' runs, whose cost has no small bound, so that a job can always be stopped. */
export class WorkMeter {
  total = 0;
  private sliceBegan = 0;

  beginSlice(): void {
    this.sliceBegan = this.total;
  }

  get isSliceOver(): boolean {
    return this.total - this.sliceBegan > SLICE;
  }

  /** A slice ends only between clusters or runs, so one of those may take no more than a whole run may in the debugger. */
  charge(operations: number): void {
    this.total += operations;
    if (this.total - this.sliceBegan > EXPRESSION_LIMITS.runWork) throw new TooMuchWork();
  }
}
