import { elect, endsPeriod, publishAndReplicate, startAgain } from "../analysis/nodeShortcuts";
import { advance, advanceAll } from "../engine/advance";
import type { Frame } from "../engine/frame";
import { nodeOf } from "../model/cluster";
import { isBootstrapped } from "../model/coordinationState";
import { has, type NodeId } from "../model/nodeSet";
import type { Params } from "../model/params";
import type { QuorumId } from "../model/quorum";
import { isCommitted } from "../model/sent";
import type { Step, StepOf } from "../scenario/scenario";
import type { Narrator } from "./narrator";
import { editedShortfall } from "./rules/edited";
import { ackTally, type Tally, tallyText, voteTally } from "./tally";

/** Steps behind one button. They are tried out first, so that the label promises only what they do. */
export interface Offer {
  readonly label: string;
  readonly steps: readonly Step[];
  /** How they fall short of their aim, if they do. */
  readonly caveat?: string;
}

const labelled = (verb: string, rest: string, steps: readonly Step[]): string =>
  [endsPeriod(steps) ? `End the period and ${verb.toLowerCase()}` : verb, rest].join(" ").trim();

function fallingShort({ names, params }: Narrator, rule: QuorumId, tally: Tally, noun: string): string {
  const shortfall = editedShortfall(names, params, rule, tally);
  return `${tallyText(tally, noun)}${shortfall ? `, for which ${shortfall}` : ""}`;
}

/** `object` is what the label calls the node. */
export function electionOffer(
  narrator: Narrator,
  frame: Frame,
  { node, term }: StepOf<"requestVotes">,
  object = narrator.names.node(node),
): Offer {
  const { names, params } = narrator;
  const steps = elect(params, frame, node, term);
  const after = nodeOf(advanceAll(params, frame, steps).cluster, node);
  if (after.electionWon && after.currentTerm === term) return { label: labelled("Elect", object, steps), steps };
  const reason =
    after.currentTerm !== term
      ? `it would be in term ${after.currentTerm}`
      : isBootstrapped(after)
        ? `it would have ${fallingShort(narrator, "electionQuorum", voteTally(after), "votes")}`
        : "it is not bootstrapped";
  const caveat = `${names.node(node)} would not win term ${term}: ${reason}.`;
  return { label: labelled("Try to elect", object, steps), steps, caveat };
}

export function replicationOffer(narrator: Narrator, frame: Frame, step: StepOf<"clientValue">): Offer {
  const { names, params } = narrator;
  const steps = publishAndReplicate(params, frame, step);
  const offer = { label: "Publish and replicate", steps };
  const { outcome } = advance(params, frame, step);
  const { cluster } = advanceAll(params, frame, steps);
  const sent = outcome.type === "accepted" ? outcome.sent : null;
  if (sent?.kind !== "publishRequest" || isCommitted(cluster.sent, sent.state)) return offer;
  const tally = fallingShort(narrator, "publishQuorum", ackTally(nodeOf(cluster, step.node)), "acknowledgements");
  return { ...offer, caveat: `Replicating would not commit it: ${names.node(step.node)} would have ${tally}.` };
}

export function startOffer(params: Params, frame: Frame, node: NodeId, object = ""): Offer {
  const steps = startAgain(params, frame, node);
  return { label: labelled(has(frame.network.frozen, node) ? "Wake" : "Start", object, steps), steps };
}
