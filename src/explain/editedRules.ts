import { editOf } from "../expressions/rules";
import type { Term } from "../expressions/term";
import { BOOLEAN, ID, NUMBER, SET, STRING, type Type } from "../expressions/types";
import type { NodeSet } from "../model/nodeSet";
import { isEdited, type Params } from "../model/params";
import { isQuorum, type QuorumId } from "../model/quorum";
import type { EditableRuleId } from "../model/ruleIds";
import type { Rules } from "../model/rules";
import { listed, shortened } from "../scenario/text";
import { type Names, quotedValue } from "./names";
import type { Tally } from "./tally";

const LONGEST_TEXT = 120;
const MOST_VALUES = 4;

const VALUE_NAMES = new Map<Type, (value: never, names: Names) => string>([
  [NUMBER, String],
  [BOOLEAN, String],
  [STRING, (value) => quotedValue(value)],
  [ID, (id, names) => (id === null ? "null" : names.node(id))],
  [SET, (set, names) => names.set(set)],
]);

/** The outermost names, fields and calls with a plain value. Inside an arrow function, a term has no single value. */
function operandsOf(term: Term, isRoot = false): Term[] {
  const isOperator = !/^\w/.test(term.operation);
  if (!isRoot && !isOperator && VALUE_NAMES.has(term.type)) return term.operation === "literal" ? [] : [term];
  return term.slot === undefined ? term.parts.flatMap((part) => operandsOf(part)) : [];
}

/** “`term > 3` is false, as term is 2”, for an edited rule that fails on these arguments. Null for a real rule. */
export function editedFailure<Id extends EditableRuleId>(
  names: Names,
  params: Params,
  rule: Id,
  ...args: Parameters<Rules[Id]>
): string | null {
  const edit = editOf(params.rules, rule);
  if (!edit || !isEdited(params, rule)) return null;
  const environment = edit.environmentOf(...args);
  const textOf = ({ from, to }: Term): string => shortened(edit.source.slice(from, to).replace(/\s+/g, " "), 60);
  const operands = [...new Map(operandsOf(edit.root, true).map((term) => [textOf(term), term]))];
  const values = operands
    .slice(0, MOST_VALUES)
    .map(([text, term]) => `${text} is ${VALUE_NAMES.get(term.type)?.(term.compute(environment) as never, names)}`);
  const text = shortened(edit.source.trim().replace(/\s+/g, " "), LONGEST_TEXT);
  return `“${text}” is false${values.length > 0 ? `, where ${listed(values)}` : ""}`;
}

/** “the edited quorum “…” is false, where …”; null unless it is edited and fails on one of the configurations. */
export function editedShortfall(names: Names, params: Params, rule: QuorumId, tally: Tally): string | null {
  const fails = (voters: NodeSet): boolean => !isQuorum(params, rule, voters, tally.votes);
  const short = isEdited(params, rule) ? tally.configurations.find(fails) : undefined;
  return short === undefined ? null : `the edited quorum ${editedFailure(names, params, rule, short, tally.votes)}`;
}
