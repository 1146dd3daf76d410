import { InputError } from "../../scenario/inputError";
import { LIMITS } from "../../scenario/limits";
import { formatCount, shortened } from "../../scenario/text";
import { checkStateCount, cutOff, type RawState, type RawTrace } from "./rawTrace";
import { parseValue, type Value } from "./value";

/** One variable of one state, with the line on which it begins. */
interface Assignment {
  readonly line: number;
  text: string;
}

interface PrintedState extends RawState {
  readonly variables: Map<string, Assignment>;
}

interface PrintedTrace extends Pick<RawTrace, "ending"> {
  readonly states: readonly PrintedState[];
}

const HEADER = /^(?:State )?(\d+):\s*(?:<(.*)>)?$|^STATE_(\d+) ==$/i;
const ASSIGNMENT = /^\/\\\s+(\w+)\s*=/;
const LOOP = /^(?:(?:State )?\d+: )?(?:Stuttering|Back to state:? (\d+))/;
const START_OF_LOG = /^(TLC2 Version|Running .*(Model-Checking|Simulation)|Starting\.\.\.|Computing initial)/m;
const SUMMARY =
  /^([\d,]+ states generated|The number of states gen|Finished (in|checking)|The coverage stat|Error: |={4,}$)/;
const IGNORED_LINE = /^(@!@!@|Progress[(:]|\\\*|```|$)/;

function noTrace(text: string): InputError {
  if (/No error has been found/.test(text)) {
    return new InputError("TLC found no counterexample, so there is no trace to open.");
  }
  if (/is violated|behavior up to this point|constitutes a counter-example/.test(text)) {
    return cutOff("before its first state");
  }
  const failure = /^Error: (.*)|^@!@!@STARTMSG \d+:1 .*\s+(.*)/m.exec(text);
  return new InputError(
    failure
      ? `TLC stopped without a trace. It said: ${shortened(failure[1] ?? failure[2] ?? "", 200)}`
      : "This output of TLC holds no trace: it found no counterexample, or had not finished.",
  );
}

/** Yields trimmed lines with their numbers, lazily, to bound memory. Blank lines in a row are yielded once. */
function* linesOf(text: string): Generator<readonly [string, number]> {
  let number = 1;
  for (const [, line = "", ends = ""] of text.matchAll(/([^\r\n]*)([\r\n]*)/g)) {
    yield [line.trim(), number];
    let breaks = 0;
    for (const char of ends) if (char === "\n") breaks++;
    breaks ||= ends.length;
    if (breaks > 1) yield ["", number + 1];
    number += breaks;
  }
}

function checkNumbers(states: readonly PrintedState[], maySkip: boolean): void {
  let previous = 0;
  for (const { number } of states) {
    if (previous === 0 && number !== 1) {
      throw new InputError(`This TLC trace begins at state ${number}. Copy it from state 1.`);
    }
    if (maySkip ? number <= previous : number !== previous + 1) {
      throw new InputError(`This TLC trace jumps from state ${previous} to state ${number}. Copy it again, whole.`);
    }
    previous = number;
  }
}

/** Without `-difftrace`, the second state repeats what did not change. */
function isDifferential([first, second]: readonly PrintedState[]): boolean {
  return [...(second?.variables ?? [])].every(([name, { text }]) => first?.variables.get(name)?.text !== text);
}

function statesIn(text: string): PrintedTrace {
  const states: PrintedState[] = [];
  const isNumbered = /^[ \t]*(?:(?:State )?\d+:(?: <|[ \t]*$)|STATE_\d)/im.test(text);
  const begin = (number: number, label = ""): void => {
    checkStateCount(states.push({ number, label, variables: new Map() }));
  };
  let open: Assignment | null = null;
  for (const [line, number] of linesOf(text)) {
    const [assignment, name] = ASSIGNMENT.exec(line) ?? [];
    const header = HEADER.exec(line);
    const loop = LOOP.exec(line);
    if (assignment && name) {
      // Without headers, a blank line or a repeated variable begins the next state.
      if (!isNumbered && (!open || states.at(-1)?.variables.has(name))) begin(states.length + 1);
      const variables = states.at(-1)?.variables;
      if (variables?.has(name)) throw new InputError(`Line ${number}: this state gives ${name} twice.`);
      open = { line: number, text: line.slice(assignment.length) };
      variables?.set(name, open);
      if (variables && variables.size > LIMITS.fields) {
        throw new InputError(`Line ${number}: a state can have ${LIMITS.fields} variables.`);
      }
    } else if (header) {
      const stateNumber = Number(header[1] ?? header[3]);
      if (stateNumber === 1 && states.length > 0) return { states, ending: "anotherTrace" };
      begin(stateNumber, header[2]);
      open = null;
    } else if (states.length === 0 || IGNORED_LINE.test(line)) {
      open = null;
    } else if (loop) {
      return { states, ending: loop[1] ? { backTo: Number(loop[1]) } : "stuttering" };
    } else if (SUMMARY.test(line)) {
      return { states, ending: /^Error: Invariant/.test(line) ? "anotherTrace" : "complete" };
    } else if (open) {
      open.text += `\n${line}`;
    } else if (/^(State|\/|\d+:?( <.*)?$)/.test(line) || "State".startsWith(line)) {
      throw cutOff(`or damaged at line ${number}`);
    }
    if (open && open.text.length > LIMITS.tlcValueLength) {
      throw new InputError(
        `Line ${open.line}: this variable is over ${formatCount(LIMITS.tlcValueLength)} characters.`,
      );
    }
  }
  return { states, ending: "unknown" };
}

function readVariable<Result>(
  { states, ending }: PrintedTrace,
  state: PrintedState,
  name: string,
  decode: (value: Value) => Result,
): Result {
  const assignment = state.variables.get(name) as Assignment;
  try {
    return decode(parseValue(assignment.text));
  } catch (error) {
    const { location, found, message } = error as Error & { location?: { start: { line: number } }; found?: unknown };
    if (!location && !(error instanceof InputError)) throw error;
    const isLast = [...(states.at(-1)?.variables.values() ?? [])].at(-1) === assignment;
    if (isLast && ending === "unknown") throw cutOff(`in its last state, inside ${name}`);
    const line = assignment.line + (location?.start.line ?? 1) - 1;
    const isSyntax = message.startsWith("Expected");
    const cause = isSyntax ? `${found ? `“${found}”` : "its end"} is not expected here` : message;
    throw new InputError(`Line ${line}: ${name} is not as TLC prints it for ZenWithTerms: ${cause}.`);
  }
}

/** Finds the first trace in TLC's output, with or without `-tool`'s markers and the lines around the states. */
export function readLog(text: string): RawTrace {
  const { states, ending } = statesIn(text);
  if (states.length === 0) throw noTrace(text);
  const isDiff = isDifferential(states);
  // A simulation under -difftrace leaves out the states in which nothing changed.
  checkNumbers(states, isDiff && !/^Running .*Model-Checking/m.test(text));
  // A log that has TLC's opening lines must have its closing lines too.
  if (ending === "unknown" && START_OF_LOG.test(text)) {
    throw cutOff(`in or after state ${states.at(-1)?.number}: TLC's closing lines are missing`);
  }
  const violated = /(?:Invariant|[Pp]roperty) (\w{1,100}) (?:is|was) violated/.exec(text)?.[1] ?? null;
  return {
    format: "TLC",
    title: violated ? `TLC's counterexample to ${violated}` : "A trace from TLC",
    states,
    isDiff,
    violated,
    ending,
    read: (state, name, decode) => readVariable({ states, ending }, state as PrintedState, name, decode),
  };
}
