import type { ClusterState } from "../clusterState";
import { init } from "../coordinationState";
import { has } from "../nodeSet";
import type { Guards, Handler } from "./handler";

interface Arguments {
  readonly term: number;
  readonly state: ClusterState;
}

const guards = {
  "restartAny.notEligible": (node, _, params) => !has(params.eligible, node.localNode),
} satisfies Guards<"restartAny", Arguments>;

/** A node that is not eligible promises nothing of its disk, so it may come back with any term and state. */
export const restartAny: Handler<Arguments, keyof typeof guards> = {
  guards,
  effect: (node, { term, state }) => ({ node: init(node.localNode, term, state), sent: null }),
};
