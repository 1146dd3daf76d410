import { checkSize, readScenarioFile } from "../scenario/file";
import { InputError } from "../scenario/inputError";
import { findLinks, type Position, readLink } from "../scenario/link";

export interface Opened extends Position {
  /** What the user should know about how the text was read. */
  readonly remarks: readonly string[];
  /** The text goes on beyond the run, with steps that the model cannot take. */
  readonly isPartial?: boolean;
}

/** A line that only TLC writes. */
const TLC_LINE =
  /^[ \t]*(TLC2 Version|@!@!@|(State )?\d+: <|\/\\ \w+ =|Model checking completed|Error: (Invariant|The behavior))/m;

/** Opens whatever was pasted, dropped or named on the command line. */
export async function openText(given: string): Promise<Opened> {
  checkSize(given.length);
  // Text copied from a chat or an issue often comes in a code fence.
  const text = given.replace(/^\uFEFF?(\s*```\w*$)?/m, "").replace(/```\s*$/, "");
  if (text.trim() === "") throw new InputError("This is empty: there is no scenario to open.");
  if (/^\s*(\{|\[\s*\{|\/[/*])/.test(text)) {
    const scenario = readScenarioFile(text);
    return { scenario, cursor: scenario.steps.length, remarks: [] };
  }
  if (TLC_LINE.test(text)) {
    const trace = (await import("./tlc/readTrace")).readTrace(text);
    return { ...trace, cursor: trace.scenario.steps.length };
  }
  if (findLinks(text).length > 0 || /^\W*https?:/.test(text)) return { ...(await readLink(text)), remarks: [] };
  throw new InputError("This is not a scenario file, a ZenScope link or TLC's output.");
}
