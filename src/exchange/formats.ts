// Tells apart the files that TLA+ tools read and write. It parses nothing, so the readers can load on demand.

/** The header of a state in TLC's output, or in a file of its simulation. */
const STATE_HEADER = /^[ \t]*(?:(?:State )?\d+: <|STATE_\d+ ==)/m;
const TLC_MESSAGE = /^[ \t]*(?:TLC2 Version|@!@!@|Model checking completed|Error: (?:Invariant|The behavior))/m;
/** A variable of a state, which is all that a trace without headers has. A spec has such lines too. */
const ASSIGNMENT = /^[ \t]*\/\\ \w+ =/m;

const FROM_TLC = "Give what TLC prints, or the file that its option -dumpTrace json writes.";
const FROM_APALACHE = "Give the file violation1.itf.json, which Apalache writes under _apalache-out.";

/** In order: the first two are TLA+ modules as well. */
const NOT_TRACES: readonly (readonly [RegExp, string])[] = [
  [
    /^[ \t]*-{4,} *MODULE \w+(?:_TTrace_\d+|_TETrace)\b/m,
    `This is TLC's _TTrace_ file, a spec for exploring a trace, which ZenScope does not read. ${FROM_TLC}`,
  ],
  [
    /^[ \t]*(?:\(\* Created by Apalache|InvariantViolation ==|State0 ==)/m,
    `This is Apalache's counterexample as a TLA+ module, which ZenScope does not read. ${FROM_APALACHE}`,
  ],
  [
    /# APALACHE version|^[ \t]*(?:PASS #\d+: |EXITCODE: (?:OK|ERROR))/m,
    `This is Apalache's log, which holds no trace. ${FROM_APALACHE}`,
  ],
  [
    /^[ \t]*(?:-{4,} *MODULE \w|\w+(?:\([\w, ]*\))? ==(?!=)|\/\\ \w+' =)/m,
    `This is a TLA+ spec, not a trace. Check it with TLC first. ${FROM_TLC}`,
  ],
  [
    /^[ \t]*(?:SPECIFICATION|INIT|NEXT)(?:[ \t]+\w+)?[ \t]*$/m,
    `This is a TLC configuration, not a trace. Run TLC with it first. ${FROM_TLC}`,
  ],
];

/** A file of the TLA+ tools that is no trace that can be read, with the message that says what to give instead. */
interface NotATrace {
  readonly advice: string;
}

export function formatOfText(text: string): "tlcLog" | NotATrace | null {
  if (STATE_HEADER.test(text) || TLC_MESSAGE.test(text)) return "tlcLog";
  const advice = NOT_TRACES.find(([pattern]) => pattern.test(text))?.[1];
  if (advice) return { advice };
  return ASSIGNMENT.test(text) ? "tlcLog" : null;
}

/** Null for what is, or was meant to be, a scenario. */
export function formatOfJson(data: object): "tlcJson" | "itf" | NotATrace | null {
  if (Array.isArray(data)) return "currentTerm" in Object(data[0]) ? "tlcJson" : null;
  if ("format" in data) return null;
  if ("counterexample" in data || ("state" in data && "action" in data)) return "tlcJson";
  if ("states" in data && ("vars" in data || "#meta" in data)) return "itf";
  if (!("name" in data) || data.name !== "ApalacheIR") return null;
  return { advice: `This is a TLA+ module in Apalache's own JSON, which ZenScope does not read. ${FROM_APALACHE}` };
}
