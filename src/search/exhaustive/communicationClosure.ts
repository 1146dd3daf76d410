// Communication closure (Elrad and Francez): a node handles and sends only messages of its current term, and its term
// never falls. Then any run can be sorted by term, and keeps its length and its last cluster.
import type { CoordinationState } from "../../model/coordinationState";
import { passes } from "../../model/handle";
import type { Input } from "../../model/input";
import { termOf } from "../../model/messages";
import type { Params } from "../../model/params";
import { GUARD_IDS_OF, type GuardId } from "../../model/ruleIds";
import type { Bounds } from "../bounds";
import type { Question } from "../question";
import { NONE } from "../tables/intList";
import type { TransitionCache } from "../transitionCache";

/** Every pair of terms is put to the guards. */
const MAX_TERMS = 64;

const DELIVERY_KINDS = ["join", "publish", "respond", "commit"] as const;

class UnknownField extends Error {}

/** A step was met that breaks communication closure, so a search by terms has shown nothing past it. */
export class StepAcrossTerms extends Error {}

/** Stands for every value with these fields, since reading another one throws. */
const anyWith = <Whole extends object>(fields: object): Whole =>
  new Proxy(fields as Whole, {
    get(known, field) {
      if (field in known) return known[field as keyof Whole];
      throw new UnknownField();
    },
  });

function refusesAll(params: Params, rule: GuardId, node: CoordinationState, input: Input): boolean {
  try {
    return !passes(params, rule, node, input);
  } catch (error) {
    if (error instanceof UnknownField) return false;
    throw error;
  }
}

function refusesOtherTerm(params: Params, currentTerm: number, term: number): boolean {
  const node = anyWith<CoordinationState>({ currentTerm });
  return DELIVERY_KINDS.every((kind) => {
    const message = anyWith(kind === "publish" ? { state: anyWith({ term }) } : { term });
    const rules: readonly GuardId[] = GUARD_IDS_OF[kind];
    return rules.some((rule) => refusesAll(params, rule, node, anyWith({ kind, message })));
  });
}

/** The terms that a node can be in, ascending, if the guards refuse every message of another term. Otherwise null. */
export function closedTerms({ params, start }: Question, { maxTerm }: Bounds): number[] | null {
  const held = start.cluster.nodes.map(({ currentTerm }) => currentTerm);
  const lowest = Math.min(...held);
  const higher = Array.from({ length: maxTerm - lowest }, (_, index) => lowest + 1 + index);
  const terms = [...new Set([...held, ...higher])].sort((a, b) => a - b);
  const isClosed = (own: number): boolean => terms.every((term) => term === own || refusesOtherTerm(params, own, term));
  return terms.length <= MAX_TERMS && terms.every(isClosed) ? terms : null;
}

/** The other half of closure, which is checked on each step: it sends in the node's term, and only sending raises that. */
export function checkWithinTerm(transitions: TransitionCache, from: number, next: number, sent: number): void {
  const before = transitions.node(from).currentTerm;
  const after = transitions.node(next).currentTerm;
  const isWithin =
    sent === NONE ? after === before : after >= before && termOf(transitions.messages.get(sent)) === after;
  if (!isWithin) throw new StepAcrossTerms();
}
