import type { CoordinationState } from "../model/coordinationState";
import type { Message, MessageKind } from "../model/messages";
import type { Params } from "../model/params";
import { checkMessage, witnessAtNodes, witnessInMessages } from "../properties/audit";
import { PROPERTIES, type PropertyId } from "../properties/catalogue";
import type { Facts } from "../properties/facts";
import { conditionsOf, isAboutMessages, isMetAtNodes, isMetInMessages, propertiesOf, truthOf } from "../scenario/goals";
import { propertiesToBreak, type Settings } from "./question";

/** One condition of what a search looks for. It is met in the messages, or at the nodes. */
export interface Clause {
  readonly reads: readonly MessageKind[];
  /** `news` is given when the clause was not met before that message was sent. */
  readonly inMessages?: (facts: Facts, news: Message | null) => boolean;
  /** Met by one node alone, or else by the ids and terms of several leaders. */
  readonly atNodes?: (nodes: readonly CoordinationState[], facts: Facts) => boolean;
  readonly readsAtNodes?: boolean;
}

function anyBroken(params: Params, ids: readonly PropertyId[]): Clause {
  const ofNodes = ids.filter((id) => PROPERTIES[id].node);
  const atNodes: Clause["atNodes"] = (nodes, facts) =>
    ofNodes.some((id) => witnessAtNodes(id, { params, facts, nodes }));
  return {
    reads: ids.flatMap((id) => PROPERTIES[id].reads),
    inMessages: (facts, news) =>
      ids.some((id) =>
        news ? checkMessage(PROPERTIES[id], news, { params, facts }) : witnessInMessages(id, { params, facts }),
      ),
    ...(ofNodes.length > 0 ? { atNodes } : {}),
    readsAtNodes: ofNodes.some((id) => PROPERTIES[id].reads.length > 0),
  };
}

export function clausesOf(params: Params, settings: Settings): Clause[] {
  if (!settings.goal) return [anyBroken(params, propertiesToBreak(settings))];
  return conditionsOf(settings.goal).map((condition): Clause => {
    if (condition.kind === "violated") return anyBroken(params, propertiesOf(condition));
    return isAboutMessages(condition)
      ? { reads: ["publishRequest", "applyCommit"], inMessages: (facts) => isMetInMessages(condition, facts) }
      : { reads: [], atNodes: (nodes) => isMetAtNodes(condition, nodes) };
  });
}

/** Whether the search's question is answered, given masks of the clauses that are met, and that may yet be. */
export function isAnswered({ goal }: Settings, met: number, open: number): boolean {
  if (!goal) return met !== 0;
  const conditions = conditionsOf(goal);
  const truth = truthOf(goal, (condition) => {
    const bit = 1 << conditions.indexOf(condition);
    return met & bit ? true : open & bit ? null : false;
  });
  return truth === true;
}
