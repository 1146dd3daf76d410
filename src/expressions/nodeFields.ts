import type { CoordinationState } from "../model/coordinationState";
import type { Expression } from "./compile";
import type { Term } from "./term";
import { NODE } from "./types";

export type NodeField = keyof CoordinationState;

export const NODE_FIELDS = [...(NODE.fields?.keys() ?? [])] as readonly NodeField[];

export const termsIn = (term: Term): Term[] => [term, ...term.parts.flatMap(termsIn)];

/** The fields of nodes on which an expression's value can depend. */
export function nodeFieldsRead(expression: Expression): NodeField[] {
  const read = termsIn(expression.root).flatMap((term): readonly string[] => {
    if (term.operation === "?:" || term.parts.every(({ type }) => type !== NODE)) return [];
    if (term.field) return [term.field];
    return term.operation === "isBootstrapped" ? ["lastAcceptedState"] : NODE_FIELDS;
  });
  return NODE_FIELDS.filter((field) => read.includes(field));
}
