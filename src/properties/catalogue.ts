import { MESSAGE_CONJUNCTS } from "./messageConjuncts";
import { LEADER_CONJUNCTS, NODE_CONJUNCTS } from "./nodeConjuncts";
import { CORE_THEOREMS, commit_has_committed_quorum, SAFETY_THEOREMS } from "./theorems";

const CONJUNCTS = { ...NODE_CONJUNCTS, ...MESSAGE_CONJUNCTS, ...LEADER_CONJUNCTS };

/** Everything that has a truth value in one cluster, under its Lean name. */
export const PROPERTIES = { ...SAFETY_THEOREMS, commit_has_committed_quorum, ...CONJUNCTS };

export type PropertyId = keyof typeof PROPERTIES;
export type TheoremId = keyof typeof SAFETY_THEOREMS;

export const PROPERTY_IDS = Object.keys(PROPERTIES) as PropertyId[];
export const CORE_THEOREM_IDS = Object.keys(CORE_THEOREMS) as TheoremId[];
export const THEOREM_IDS = Object.keys(SAFETY_THEOREMS) as TheoremId[];
export const CONJUNCT_IDS = Object.keys(CONJUNCTS) as PropertyId[];
export const CONJECTURE_ID = "commit_has_committed_quorum";

/** A built-in property's id, or the name of one of the scenario's own invariants. */
export type PropertyName = string;

export const isBuiltIn = (name: PropertyName): name is PropertyId => Object.hasOwn(PROPERTIES, name);
export const isTheorem = (name: PropertyName): name is TheoremId => Object.hasOwn(SAFETY_THEOREMS, name);
export const isConjunct = (name: PropertyName): boolean => Object.hasOwn(CONJUNCTS, name);
