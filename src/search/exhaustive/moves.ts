import { afterEffect, nodeOf } from "../../model/cluster";
import { handle } from "../../model/handle";
import type { NodeId } from "../../model/nodeSet";
import { type Action, inputAt } from "../actions";
import type { Event } from "../event";
import type { Question } from "../question";

export interface Move {
  readonly node: NodeId;
  readonly action: Action;
}

/** The search's states stand for others that differ in dead fields, so the inputs are worked out on the real cluster. */
export function eventsOf({ params, start }: Question, moves: readonly Move[]): Event[] {
  let { cluster } = start;
  return moves.map(({ node, action }) => {
    const input = inputAt(nodeOf(cluster, node), action);
    const effect = handle(params, nodeOf(cluster, node), input);
    if (typeof effect === "string") throw new Error(`The search took a step that ${effect} refuses`);
    cluster = afterEffect(cluster, effect);
    return { node, input };
  });
}
