import { type Diagnosis, diagnoseLogs } from "../../logs/diagnosis/diagnose";
import { type LogHistory, readHistory } from "../../logs/replay/history";
import { NOTHING_TO_REPLAY, replayOf, spanAround } from "../../logs/replay/replay";
import type { LogReplay, Span } from "../../logs/replay/result";
import { InputError } from "../../scenario/inputError";
import { printable } from "../../scenario/text";

export type Outcome = { readonly diagnosis: Diagnosis } | { readonly replay: LogReplay } | { readonly problem: string };

/** A span of the history, or a step of it to have in the middle. */
export type Part = Span | number;

type OnProgress = (bytes: number) => void;

const PROGRESS_STEPS = 200;

/** An error's class does not cross to the page, so bad input is a result. */
async function outcomeOf(
  files: readonly File[],
  onProgress: OnProgress,
  read: (onBytes: (count: number) => void) => Promise<Outcome>,
): Promise<Outcome> {
  const step = files.reduce((sum, { size }) => sum + size, 0) / PROGRESS_STEPS;
  let [bytes, reported] = [0, 0];
  try {
    return await read((count) => {
      bytes += count;
      if (bytes - reported < step) return;
      reported = bytes;
      onProgress(bytes);
    });
  } catch (error) {
    if (error instanceof InputError) return { problem: printable(error.message) };
    throw error;
  }
}

/** Any of its words may quote a log. Only a log line's own `text` is left for the page, which keeps its line breaks. */
const escaped = (diagnosis: Diagnosis): Diagnosis =>
  JSON.parse(JSON.stringify(diagnosis), (key, value: unknown) =>
    typeof value === "string" && key !== "text" ? printable(value) : value,
  ) as Diagnosis;

/** What the log worker exposes. One worker reads one set of files, and keeps their history for the next span. */
export function createLogReader() {
  let history: LogHistory | null = null;
  return {
    diagnose: (files: readonly File[], onProgress: OnProgress): Promise<Outcome> =>
      outcomeOf(files, onProgress, async (onBytes) => ({ diagnosis: escaped(await diagnoseLogs(files, onBytes)) })),
    replay: (files: readonly File[], onProgress: OnProgress, part?: Part): Promise<Outcome> =>
      outcomeOf(files, onProgress, async (onBytes) => {
        history ??= await readHistory(files, onBytes);
        if (!history) return { problem: NOTHING_TO_REPLAY };
        const span = typeof part === "number" ? spanAround(part, history.steps.length) : part;
        return { replay: replayOf(history, { span }) };
      }),
  };
}

export type LogReader = ReturnType<typeof createLogReader>;
