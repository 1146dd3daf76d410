import type { CoordinationState } from "../model/coordinationState";
import type { Expression } from "./compile";
import type { Term } from "./term";
import { NODE } from "./types";

export type NodeField = keyof CoordinationState;

export const NODE_FIELDS = [...(NODE.fields?.keys() ?? [])] as readonly NodeField[];

/** The field that a term reads, or the name that it is. */
export const nameOf = ({ source }: Expression, { from, to }: Term): string =>
  /([\w$]+)[\s)]*$/.exec(source.slice(from, to))?.[1] ?? "";

export const termsIn = (term: Term): Term[] => [term, ...term.parts.flatMap(termsIn)];

/** The fields of nodes on which an expression's value can depend. */
export function nodeFieldsRead(expression: Expression): NodeField[] {
  const read = termsIn(expression.root).flatMap((term): readonly string[] => {
    if (term.operation === "?:" || term.parts.every(({ type }) => type !== NODE)) return [];
    if (term.operation === "field") return [nameOf(expression, term)];
    return term.operation === "isBootstrapped" ? ["lastAcceptedState"] : NODE_FIELDS;
  });
  return NODE_FIELDS.filter((field) => read.includes(field));
}
