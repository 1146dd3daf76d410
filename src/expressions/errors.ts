/** Positions in an expression's text; `to` is one past the end. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** A name that could stand at some place, with what it is. */
export interface Suggestion {
  readonly name: string;
  readonly kind: "value" | "function";
  readonly detail: string;
}

/** A fault in an expression's text, in words for its author. */
export class ExpressionError extends Error {
  override name = "ExpressionError";

  constructor(
    message: string,
    readonly span: Span,
    /** For an unknown name, those that are known there. */
    readonly suggestions: readonly Suggestion[] = [],
  ) {
    super(message);
  }
}

/** An expression went over its lists more often than its budget allows, so its value is unknown. */
export class TooMuchWork extends Error {
  override name = "TooMuchWork";
  override message = "The expression takes too much work to compute.";
}
