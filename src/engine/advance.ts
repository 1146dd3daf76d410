import { type Accepted, attempt, NEVER_SENT } from "../model/attempt";
import { afterEffect, type Cluster, nodeOf } from "../model/cluster";
import { missingRule } from "../model/missingRule";
import { has, NO_NODES, setOf, union } from "../model/nodeSet";
import type { Params } from "../model/params";
import { isDelivery, type Step } from "../scenario/scenario";
import { chosenAfter } from "./chosen";
import { dispatch, type Reducers, type StepFor } from "./dispatch";
import type { Frame, StepResult } from "./frame";
import { withPreVoteViolations, withProgressViolations } from "./layerViolations";
import { modesAfter, modesAfterModel } from "./modes";
import { networkAfter } from "./network";
import { afterTool } from "./nodeTool";
import { NOTED } from "./outcome";
import { periodAfter } from "./periods";
import { withRoundNamed } from "./preVoting/collector";
import { checkSkippedBy, collectorsAfterMode, collectorsAfterModel, preVotingAfter } from "./preVoting/reducer";
import { logsAfter, withApplied } from "./stateLog";
import { envelopeFor, envelopesOf, findEnvelope, isNew, NO_ENVELOPES, send, settle, voteRequests } from "./traffic";
import { verdictsAfter } from "./verdicts";

export const NO_RESULT: StepResult = {
  outcome: NOTED,
  envelope: null,
  sentEnvelopes: NO_ENVELOPES,
  milestone: null,
  newlyChosen: [],
  missingRule: null,
};

/** The fields of a frame that each owner's steps may set. A reducer that returns another does not compile. */
interface Writes {
  model:
    | "outcome"
    | "cluster"
    | "sentEnvelopes"
    | "milestone"
    | "missingRule"
    | "modes"
    | "collectors"
    | "logs"
    | "chosen"
    | "newlyChosen"
    | "audit"
    | "firstViolations"
    | "firstSkip"
    | "inference"
    | "layerViolations";
  periods: "period" | "layerViolations";
  traffic: "outcome" | "envelope" | "sentEnvelopes";
  network: "network";
  modes: "modes" | "collectors";
  preVoting: "outcome" | "collectors" | "sentEnvelopes" | "layerViolations" | "missingRule";
  operator: "exclusions";
  nodeTool:
    | "cluster"
    | "modes"
    | "collectors"
    | "logs"
    | "period"
    | "audit"
    | "firstViolations"
    | "inference"
    | "firstToolStep";
  applier: "logs";
  annotation: never;
}

type Change<Owner extends keyof Writes> = {
  [Field in keyof Frame]?: Field extends Writes[Owner] ? Frame[Field] : never;
};

function milestoneOf(before: Cluster, after: Cluster, { node, sent }: Accepted): StepResult["milestone"] {
  if (node.electionWon && !nodeOf(before, node.localNode).electionWon) return "elected";
  return sent?.kind === "applyCommit" && after.sent !== before.sent ? "committed" : null;
}

/** But for an operator's tools, only the model's steps change the cluster. Every other part is told what the model did. */
function modelStep(params: Params, frame: Frame, step: StepFor<"model">, index: number): Change<"model"> {
  const outcome = attempt(params, frame.cluster, frame.period, step);
  if (outcome.type === "refused") return { outcome };
  const before = nodeOf(frame.cluster, step.node);
  const cluster = afterEffect(frame.cluster, outcome);
  const modes = modesAfterModel(frame.modes, before, outcome);
  const rule = missingRule(params, before, outcome.input, outcome);
  const verdicts = verdictsAfter(params, frame, cluster, step, outcome, rule, index);
  return {
    outcome,
    cluster,
    modes,
    sentEnvelopes: outcome.sent ? envelopesOf(params, cluster.sent, outcome.sent, index) : NO_ENVELOPES,
    milestone: milestoneOf(frame.cluster, cluster, outcome),
    missingRule: rule,
    collectors: collectorsAfterModel(frame, outcome, modes),
    logs: step.kind === "commit" && step.appliesLater ? frame.logs : logsAfter(frame.logs, outcome, index),
    layerViolations: withProgressViolations(frame.layerViolations, params, frame.period, cluster, index),
    ...verdicts,
    ...chosenAfter(params, frame.chosen, verdicts.audit.facts, outcome.sent),
  };
}

/** To the other parts it is a restart with another disk. It ends a stable period, which allows no such thing. */
function toolStep(params: Params, frame: Frame, step: StepFor<"nodeTool">, index: number): Change<"nodeTool"> {
  const before = nodeOf(frame.cluster, step.node);
  const node = afterTool(params, before, step);
  const input = { kind: "restartAny", term: node.currentTerm, state: node.lastAcceptedState } as const;
  const restart: Accepted = { type: "accepted", input, node, sent: null };
  const cluster = afterEffect(frame.cluster, restart);
  const modes = modesAfterModel(frame.modes, before, restart);
  const { audit, firstViolations, inference } = verdictsAfter(params, frame, cluster, step, restart, null, index);
  return {
    cluster,
    modes,
    collectors: collectorsAfterModel(frame, restart, modes),
    logs: logsAfter(frame.logs, restart, index),
    period: null,
    audit,
    firstViolations,
    inference,
    firstToolStep: frame.firstToolStep ?? index,
  };
}

const REDUCERS: Reducers<Frame, { [Owner in keyof Writes]: Change<Owner> }> = {
  model: modelStep,
  periods(params, frame, step, index) {
    const { cluster, layerViolations } = frame;
    const period = periodAfter(params, frame, step, index);
    return { period, layerViolations: withProgressViolations(layerViolations, params, period, cluster, index) };
  },
  traffic(params, { traffic, collectors }, step, index) {
    switch (step.kind) {
      case "requestVotes":
        return { sentEnvelopes: voteRequests(params, step.node, step.candidate ?? step.node, step.term, index) };
      case "drop": {
        const envelope = findEnvelope(traffic, withRoundNamed(collectors, step.delivery));
        return envelope ? { envelope } : { outcome: NEVER_SENT };
      }
    }
  },
  network: (_, { network }, step) => ({ network: networkAfter(network, step) }),
  modes(_, frame, step) {
    const modes = modesAfter(frame.modes, step);
    return { modes, collectors: collectorsAfterMode(frame, step.node, modes) };
  },
  preVoting(params, frame, step, index) {
    const { collectors, outcome, outgoing, counting } = preVotingAfter(params, frame, step);
    const layerViolations = counting
      ? withPreVoteViolations(frame.layerViolations, counting, index)
      : frame.layerViolations;
    const missingRule = checkSkippedBy(params, frame, step, outcome);
    return { collectors, outcome, sentEnvelopes: outgoing, layerViolations, missingRule };
  },
  operator: (_, { exclusions }, step) => ({
    exclusions: union(setOf(step.nodes), step.kind === "exclude" ? exclusions : NO_NODES),
  }),
  nodeTool: toolStep,
  applier: (_, { logs }, step, index) => ({
    logs: { ...logs, [step.node]: withApplied(logs[step.node] ?? null, step, index) },
  }),
  annotation: () => ({}),
};

/** The one step function. It cannot fail: a refused step gives a frame that says so, with nothing else changed. */
export function advance(params: Params, frame: Frame, step: Step): Frame {
  const index = frame.index + 1;
  const change: Partial<Frame> = dispatch(REDUCERS, params, frame, step, index);
  const next = { ...frame, ...NO_RESULT, ...change };
  next.index = index;
  next.step = step;
  next.clock = Math.max(frame.clock, step.at ?? 0);
  if (isDelivery(step)) next.envelope = envelopeFor(frame.traffic, withRoundNamed(frame.collectors, step), index);
  const { envelope, outcome, sentEnvelopes } = next;
  const traffic =
    envelope && outcome.type !== "refused"
      ? settle(frame.traffic, envelope, step.kind === "drop" ? "dropped" : "handled")
      : frame.traffic;
  if (sentEnvelopes.length > 0) {
    const { absent } = next.network;
    next.sentEnvelopes = sentEnvelopes.filter((sent) => !has(absent, sent.delivery.node) && isNew(traffic, sent));
  }
  next.traffic = send(traffic, next.sentEnvelopes);
  return next;
}

export const advanceAll = (params: Params, frame: Frame, steps: readonly Step[]): Frame =>
  steps.reduce((current, step) => advance(params, current, step), frame);
