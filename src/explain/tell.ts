import { advance } from "../engine/advance";
import type { Frame } from "../engine/frame";
import { frameBefore, type Run } from "../engine/replay";
import type { Refused } from "../model/attempt";
import type { Step } from "../scenario/scenario";
import { type Narrator, narratorOf } from "./narrator";
import { sentenceOf } from "./sentences";

/** The sentence for a frame of the run. */
export const tell = (run: Run, frame: Frame): string => sentenceOf(narratorOf(run), frameBefore(run, frame), frame);

/** The sentences of steps that are not taken yet, up to the first that would be refused, and the rule that would. */
export function previewSentences(
  narrator: Narrator,
  start: Frame,
  steps: readonly Step[],
): { sentences: string; rule: Refused["rule"] | null } {
  const told: string[] = [];
  let frame = start;
  for (const step of steps) {
    const before = frame;
    frame = advance(narrator.params, before, step);
    told.push(sentenceOf(narrator, before, frame));
    if (frame.outcome.type === "refused") return { sentences: told.join(" "), rule: frame.outcome.rule };
  }
  return { sentences: told.join(" "), rule: null };
}
