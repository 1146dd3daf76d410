import type { CoordinationState } from "../coordinationState";
import type { Message } from "../messages";
import type { NodeSet } from "../nodeSet";
import type { QuorumParams } from "../quorum";

/** The part of `Params` that a handler reads. */
export interface HandlerParams extends QuorumParams {
  /** The configurations a node may bootstrap with. */
  readonly initConfs: readonly NodeSet[];
}

/** The acting node afterwards, and what it sends. */
export interface Effect {
  readonly node: CoordinationState;
  readonly sent: Message | null;
}

/** A condition without which the step is refused. Users read and edit its body, so it is one plain expression. */
export type Guard<Arguments> = (node: CoordinationState, input: Arguments, params: HandlerParams) => boolean;

/** By rule id, in the order in which they are tested. */
export type Guards<Kind extends string, Arguments> = Readonly<Record<`${Kind}.${string}`, Guard<Arguments>>>;

/** One constructor of the Lean's `Step`: its effect happens if every guard holds. */
export interface Handler<Arguments, Id extends string> {
  readonly guards: Readonly<Record<Id, Guard<Arguments>>>;
  readonly effect: (node: CoordinationState, input: Arguments, params: HandlerParams) => Effect;
}
