import * as z from "zod/mini";
import { InputError } from "../../scenario/inputError";
import { checkStateCount, type RawState, type RawTrace } from "./rawTrace";
import { NODE_VARIABLE_NAMES } from "./snapshot";
import { fieldsOf, textOf, tupleOf, unexpected, type Value } from "./value";

const State = z.record(z.string(), z.unknown());
const NumberedState = z.tuple([z.int(), State]);
const Action = z.object({
  name: z.optional(z.string()),
  parameters: z.optional(z.array(z.string())),
  context: z.optional(State),
});
const Graph = z.object({
  state: z.array(NumberedState),
  action: z.array(z.tuple([NumberedState, Action, NumberedState])),
});
const Itf = z.object({
  params: z.optional(z.array(z.string())),
  states: z.array(State),
  loop: z.optional(z.nullable(z.int())),
});

function checked<Shape>(schema: z.ZodMiniType<Shape>, data: unknown, format: RawTrace["format"]): Shape {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const path = result.error.issues[0]?.path.join(".");
  throw new InputError(`This ${format} trace is damaged at "${path}". Write it again with the model checker.`);
}

const notTla = (json: unknown): never => unexpected(JSON.stringify(json), "a TLA+ value");

/** TLC writes a set and a tuple alike, as a list, and a function as an object whose keys are text. */
function tlcValue(json: unknown): Value {
  if (json === null) return notTla(json);
  if (typeof json !== "object") return json as Value;
  if (Array.isArray(json)) return json.map(tlcValue);
  const keyOf = (key: string): Value => (/^(0|-?[1-9]\d*)$/.test(key) ? Number(key) : key);
  return new Map(Object.entries(json).map(([key, field]) => [keyOf(key), tlcValue(field)]));
}

const FUNCTIONS_OF_NODES: ReadonlySet<string> = new Set([...NODE_VARIABLE_NAMES, "initialAcceptedVersion"]);

/** A function of the nodes 1..n is a tuple, so only the variable tells it from a set. */
function tlcVariable(json: unknown, name: string): Value {
  const value = tlcValue(json);
  if (!Array.isArray(value)) return value;
  const isFunction = FUNCTIONS_OF_NODES.has(name) || (name === "initialConfiguration" && Array.isArray(value[0]));
  return isFunction ? tupleOf(value) : value;
}

/** ITF promises no order in a set or a map, and values are compared as text. */
const sortedBy = <Item>(items: readonly Item[], keyOf: (item: Item) => Value): Item[] =>
  items
    .map((item) => [textOf(keyOf(item)), item] as const)
    .sort(([a], [b]) => Number(a > b) - Number(a < b))
    .map(([, item]) => item);

/** A value in the Informal Trace Format (Apalache's ADR-015). */
function itfValue(json: unknown): Value {
  if (json === null) return notTla(json);
  if (typeof json !== "object") return json as Value;
  const itemsOf = (list: unknown): unknown[] => (Array.isArray(list) ? list : notTla(json));
  if (Array.isArray(json)) return tupleOf(json.map(itfValue));
  if ("#bigint" in json) return /^-?\d+$/.test(String(json["#bigint"])) ? Number(json["#bigint"]) : notTla(json);
  if ("#tup" in json) return tupleOf(itemsOf(json["#tup"]).map(itfValue));
  if ("#set" in json) return sortedBy(itemsOf(json["#set"]).map(itfValue), (member) => member);
  if ("#map" in json) {
    const pairs = itemsOf(json["#map"]).map((pair) => itemsOf(pair).map(itfValue));
    if (pairs.some((pair) => pair.length !== 2)) return notTla(json);
    return new Map(sortedBy(pairs as [Value, Value][], ([key]) => key));
  }
  return new Map(Object.entries(json).map(([key, field]) => [key, itfValue(field)]));
}

/** Apalache's types allow records of several shapes in one set only as variants, whose tag is then the method. */
function itfVariable(json: unknown, name: string): Value {
  const value = itfValue(json);
  if (name !== "messages" || !Array.isArray(value)) return value;
  return value.map((message) => {
    const [tag, record] = ["tag", "value"].map((field) => fieldsOf(message).get(field));
    return tag !== undefined && record instanceof Map ? new Map([["method", tag], ...record]) : message;
  });
}

function rawState(number: number, state: object, label = "", leftOut: readonly string[] = []): RawState {
  const entries = Object.entries(state).filter(([name]) => !leftOut.includes(name));
  return { number, label, variables: new Map(entries.map(([name, json]) => [name, { text: JSON.stringify(json) }])) };
}

function rawTrace(trace: Pick<RawTrace, "format" | "title" | "states" | "ending">): RawTrace {
  if (trace.states.length === 0) throw new InputError(`This ${trace.format} trace has no states.`);
  checkStateCount(trace.states.length);
  const parse = trace.format === "TLC" ? tlcVariable : itfVariable;
  return {
    ...trace,
    isDiff: false,
    violated: null,
    read({ number, variables }, name, decode) {
      try {
        return decode(parse(JSON.parse(variables.get(name)?.text ?? "null"), name));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        throw new InputError(`State ${number}: ${name} is not as in ZenWithTerms: ${error.message}.`);
      }
    },
  };
}

/** Only the first argument is given, since that is the acting node. */
function labelOf({ name = "", parameters: [first = ""] = [], context }: z.infer<typeof Action>): string {
  const argument = context?.[first];
  return typeof argument === "string" || typeof argument === "number" ? `${name}(${argument})` : name;
}

/** What `-dumpTrace json` writes: a graph of states and actions, bare or as `counterexample`; before 2024, a list. */
export function readTlcJson(data: object): RawTrace {
  const common = { format: "TLC", title: "A trace from TLC" } as const;
  if (Array.isArray(data)) {
    const states = checked(z.array(State), data, "TLC").map((state, index) => rawState(index + 1, state));
    return rawTrace({ ...common, states, ending: "complete" });
  }
  const graph = checked(Graph, "counterexample" in data ? data.counterexample : data, "TLC");
  const edges = graph.action.map(([[from], action, [to]]) => ({ from, to, label: labelOf(action) }));
  const labels = new Map(edges.filter(({ from, to }) => from < to).map(({ to, label }) => [to, label]));
  const states = graph.state
    .sort(([a], [b]) => a - b)
    .map(([number, state]) => rawState(number, state, labels.get(number)));
  const missing = states.findIndex(({ number }, index) => number !== index + 1);
  if (missing >= 0)
    throw new InputError(`This TLC trace is damaged at state ${missing + 1}, which it lacks or repeats.`);
  const loop = edges.find(({ from, to }) => to <= from);
  const ending = !loop ? "complete" : loop.to === loop.from ? "stuttering" : { backTo: loop.to };
  return rawTrace({ ...common, states, ending });
}

/** The Informal Trace Format, which Apalache writes as `violation1.itf.json`. */
export function readItf(data: object): RawTrace {
  const { params = [], states, loop } = checked(Itf, data, "ITF");
  return rawTrace({
    format: "ITF",
    title: "An ITF trace",
    // The spec's constants are in the first state only.
    states: states.map((state, index) => rawState(index, state, "", ["#meta", ...params])),
    ending: typeof loop === "number" ? { backTo: loop } : "complete",
  });
}
