import type { StepFor } from "../../engine/dispatch";
import type { Frame } from "../../engine/frame";
import { modesAfter } from "../../engine/modes";
import { preVotingAfter } from "../../engine/preVoting/reducer";
import type { Params } from "../../model/params";
import type { Counting } from "../../properties/preVoteTheorems";
import type { Step, StepOf } from "../../scenario/scenario";

/** The part of a frame that pre-voting reads, and the way to it. `index` counts from the search's start. */
export interface Position extends Pick<Frame, "index" | "cluster" | "modes" | "collectors"> {
  readonly path: { readonly step: Step; readonly earlier: Position["path"] } | null;
  /** Where the last step was a round's handling of an answer. */
  readonly counting?: Counting;
}

export function stepsTo({ path }: Position): Step[] {
  const steps: Step[] = [];
  for (let link = path; link; link = link.earlier) steps.push(link.step);
  return steps.reverse();
}

export type LayerStep = StepFor<"preVoting"> | StepOf<"becomeCandidate">;

export function after(params: Params, position: Position, step: LayerStep): Position {
  const { cluster, modes } = position;
  const [index, path] = [position.index + 1, { step, earlier: position.path }];
  if (step.kind === "becomeCandidate") {
    return { index, cluster, modes: modesAfter(modes, step), collectors: position.collectors, path };
  }
  const { collectors, counting } = preVotingAfter(params, position, step);
  return { index, cluster, modes, collectors, path, counting };
}
