import type { Frame } from "../scenario/run/frame";
import { frameBefore, type Run } from "../scenario/run/replay";
import { namesOf } from "./names";
import { type Narrator, sentenceOf } from "./sentences";

export const narratorOf = (run: Run): Narrator => ({ names: namesOf(run.setup), params: run.params });

/** The sentence for a frame of the run. */
export const tell = (run: Run, frame: Frame): string => sentenceOf(narratorOf(run), frameBefore(run, frame), frame);
