import { conditionsOf } from "../analysis/goals";
import type { Expression } from "../expressions/compile";
import { type Cluster, highestTerm } from "../model/cluster";
import { idsOf, type NodeId, type NodeSet, setOf, sizeOf, withId, withoutId } from "../model/nodeSet";
import { expressionOf } from "../properties/invariants";
import { InputError } from "../scenario/inputError";
import { LIMITS, SEARCH_LIMITS } from "../scenario/limits";
import { formatCount } from "../scenario/text";
import type { Event } from "./event";
import { expressionsInPlay, numbersNamed } from "./expressionsInPlay";
import { termAfter, versionAfter } from "./nextNumbers";
import type { Question } from "./question";

/** What the nodes may attempt. A scenario's `search` can hold these as they are. */
export interface Bounds {
  readonly maxTerm: number;
  readonly maxVersion: number;
  readonly values: readonly string[];
  readonly configurations: readonly (readonly NodeId[])[];
  readonly restarts: boolean;
  readonly maxMessages?: number;
}

/** What one round of iterative widening allows. Terms and versions count from where the search starts. */
interface Allowance {
  readonly terms: number;
  readonly versions: number;
  readonly values: number;
  readonly restarts?: true;
  readonly reconfigures?: true;
  /** Goes past the terms and versions that expressions name. */
  readonly passesNumbers?: true;
}

const ALLOWANCES: readonly Allowance[] = [
  { terms: 1, versions: 1, values: 1 },
  { terms: 1, versions: 2, values: 2, restarts: true },
  { terms: 2, versions: 1, values: 1, restarts: true },
  { terms: 2, versions: 2, values: 1, restarts: true },
  { terms: 2, versions: 2, values: 2, restarts: true },
  { terms: 2, versions: 2, values: 2, restarts: true, reconfigures: true },
  { terms: 3, versions: 3, values: 2, restarts: true, reconfigures: true },
  { terms: 3, versions: 3, values: 2, restarts: true, reconfigures: true, passesNumbers: true },
];

export const LETTERS: readonly string[] = [..."abcdefghijklmnopqrstuvwxyz"];

export const highestVersion = ({ nodes }: Cluster): number =>
  Math.max(0, ...nodes.flatMap((node) => [node.lastPublishedVersion, node.lastAcceptedState.version]));

const MAX_SUBSET_NODES = 6;

/** Every set of nodes while there are few enough; beyond that, the smallest and the largest. */
export function candidateConfigurations(nodes: NodeSet): NodeSet[] {
  const ids = idsOf(nodes);
  if (ids.length > MAX_SUBSET_NODES) {
    return [...ids.map((id) => setOf([id])), ...ids.map((id) => withoutId(nodes, id)), nodes];
  }
  const subsets = ids.reduce((sets, id) => sets.concat(sets.map((set) => withId(set, id))), [setOf([])]);
  return subsets.slice(1).sort((a, b) => sizeOf(a) - sizeOf(b));
}

function withinLimit(what: "maxTerm" | "maxVersion", chosen: number): number {
  if (chosen <= SEARCH_LIMITS[what]) return chosen;
  const noun = what === "maxTerm" ? "term" : "version";
  throw new InputError(
    `This search would go up to ${noun} ${formatCount(chosen)}; the limit is ${formatCount(SEARCH_LIMITS[what])}.`,
  );
}

const valuesIn = (expressions: readonly Expression[]): string[] =>
  [...new Set(expressions.flatMap(({ strings }) => strings))]
    .filter(({ length }) => length <= LIMITS.valueLength)
    .slice(0, SEARCH_LIMITS.values - 1);

/** What a goal names must be within the bounds, or it could never be met. */
function needsOf({ settings }: Question): { term: number; values: string[]; voters: NodeSet[] } {
  const conditions = settings.goal ? conditionsOf(settings.goal) : [];
  const expressions = conditions.filter((it) => it.kind === "where").map(expressionOf);
  return {
    term: Math.max(0, ...conditions.map((it) => ("term" in it ? (it.term ?? 0) : "count" in it ? it.count : 0))),
    values: [
      ...conditions.flatMap((it) => ("value" in it && it.value !== undefined ? [it.value] : [])),
      ...valuesIn(expressions),
    ],
    voters: conditions.flatMap((it) => (it.kind === "voters" ? [setOf(it.voters)] : [])),
  };
}

const lacking = <Item>(needed: readonly Item[], given: readonly Item[]): Item[] =>
  [...new Set(needed)].filter((item) => !given.includes(item));

function boundsAt(question: Question, allowance: Allowance): Bounds {
  const { params, start, settings } = question;
  const needs = needsOf(question);
  const [term, version] = [highestTerm(start.cluster), highestVersion(start.cluster)];
  // New values read best when they differ from those that the nodes hold.
  const held = start.cluster.nodes.map((node) => node.lastAcceptedState.value);
  const fresh = LETTERS.filter((letter) => !held.includes(letter));
  // An expression may care for a value that it names, or for any other.
  const named = valuesIn(expressionsInPlay(question));
  const count = Math.max(allowance.values, new Set([...needs.values, ...named]).size + Math.min(1, named.length));
  const values = [...new Set([...needs.values, ...named, ...fresh])].slice(0, count);
  const highest = (field: "term" | "version", from: number, steps: number): number => {
    const [after, limit] =
      field === "term" ? [termAfter, SEARCH_LIMITS.maxTerm] : [versionAfter, SEARCH_LIMITS.maxVersion];
    const reached = Array.from({ length: steps }).reduce<number>((number) => after(params, number), from);
    const past = allowance.passesNumbers ? numbersNamed(question, field).map((number) => number + 2) : [];
    return Math.max(from + steps, Math.min(limit, Math.max(reached, ...past)));
  };
  // Whoever sets a bound gets the format's defaults for these two, and not the checker's choice.
  const isFree = (settings.maxTerm ?? settings.maxVersion ?? settings.values) === undefined;
  const configurations =
    settings.configurations ??
    (isFree && allowance.reconfigures ? candidateConfigurations(params.nodes).map(idsOf) : []);
  const givenValues = settings.values ?? values;
  return {
    maxTerm: settings.maxTerm ?? withinLimit("maxTerm", Math.max(highest("term", term, allowance.terms), needs.term)),
    maxVersion:
      settings.maxVersion ??
      withinLimit("maxVersion", highest("version", version, Math.max(allowance.versions, needs.values.length))),
    values: [...lacking(needs.values, givenValues), ...givenValues],
    configurations: [...lacking(needs.voters, configurations.map(setOf)).map(idsOf), ...configurations],
    restarts: settings.restarts ?? (isFree && allowance.restarts === true),
    ...(settings.maxMessages === undefined ? {} : { maxMessages: settings.maxMessages }),
  };
}

/** Bounds from the cheapest to the widest, which contains all others. Just one, when the scenario sets them all. */
export function wideningBounds(question: Question): Bounds[] {
  const distinct = new Map(
    ALLOWANCES.map((allowance) => boundsAt(question, allowance)).map((it) => [JSON.stringify(it), it]),
  );
  return [...distinct.values()];
}

export const widestBounds = (question: Question): Bounds => wideningBounds(question).at(-1) as Bounds;

/** Bounds that allow about what a run does. */
export function boundsAround(events: readonly Event[]): Bounds {
  const inputs = events.map(({ input }) => input);
  const published = inputs.flatMap((input) => (input.kind === "clientValue" ? [input.state] : []));
  const highest = (numbers: readonly number[], limit: number): number =>
    Math.min(
      limit,
      numbers.reduce((a, b) => Math.max(a, b), 0),
    );
  const configurations = new Set(published.map((state) => state.lastAcceptedConfiguration));
  return {
    maxTerm: highest(
      inputs.map((input) => (input.kind === "startJoin" ? input.term : 0)),
      SEARCH_LIMITS.maxTerm,
    ),
    maxVersion: highest(
      published.map(({ version }) => version),
      SEARCH_LIMITS.maxVersion,
    ),
    values: [...new Set(published.map(({ value }) => value))].slice(0, SEARCH_LIMITS.values),
    configurations: [...configurations].slice(0, SEARCH_LIMITS.configurations).map(idsOf),
    restarts: inputs.some(({ kind }) => kind === "restart" || kind === "restartAny"),
  };
}
