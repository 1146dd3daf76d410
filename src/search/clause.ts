import type { CoordinationState } from "../model/coordinationState";
import type { Message } from "../model/messages";
import type { NodeSet } from "../model/nodeSet";
import type { ClusterCheck, Context, Scope } from "../properties/property";
import type { Sight } from "./projections";

/** One condition of what a search looks for, with all that the reductions may assume of it. Any one check meets it. */
export interface Clause extends Scope {
  /** It is symmetric only under renamings that keep these sets. */
  readonly namedSets?: readonly NodeSet[];
  /** `added` is given when the clause was not met before that message was sent. */
  readonly inMessages?: (context: Context, added: Message | null) => boolean;
  readonly atNode?: (node: CoordinationState, context: Context) => boolean;
  /** Each meets the clause by a truthy result. */
  readonly acrossNodes?: readonly ClusterCheck<unknown>[];
  /** A check across nodes, made for each node in turn, that sees more of that node than of the others. */
  readonly aroundNode?: {
    /** A node that this does not see is left out. */
    readonly centre: Sight;
    readonly others: Sight;
    readonly check: (centre: CoordinationState, nodes: readonly CoordinationState[], context: Context) => unknown;
  };
  /** False where the messages alone show that no check across nodes meets it. */
  readonly isPossible?: (context: Context) => boolean;
  /** Whether the checks of nodes leave the messages unread. */
  readonly nodesIgnoreMessages?: boolean;
}
