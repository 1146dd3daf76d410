import type { CoordinationState } from "../model/coordinationState";
import type { Message } from "../model/messages";
import type { NodeSet } from "../model/nodeSet";
import type { ClusterCheck, Context, Scope } from "../properties/property";

/** One condition of what a search looks for, with all that the reductions may assume of it. Any one check meets it. */
export interface Clause extends Scope {
  /** It is symmetric only under renamings that keep these sets. */
  readonly namedSets?: readonly NodeSet[];
  /** `added` is given when the clause was not met before that message was sent. */
  readonly inMessages?: (context: Context, added: Message | null) => boolean;
  readonly atNode?: (node: CoordinationState, context: Context) => boolean;
  /** Each meets the clause by a truthy result. */
  readonly acrossNodes?: readonly ClusterCheck<unknown>[];
  /** False where the messages alone show that no check across nodes meets it. */
  readonly isPossible?: (context: Context) => boolean;
  /** Whether `atNode` and `acrossNodes` leave the messages unread. */
  readonly nodesIgnoreMessages?: boolean;
}
