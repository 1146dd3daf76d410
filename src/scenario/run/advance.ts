import { NEVER_SENT } from "../../model/attempt";
import { setOf } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import { electionPeriod, type Period, publicationPeriod } from "../../model/periods";
import { hypothesesOf } from "../../properties/hypotheses";
import { isModelStep, type Step } from "../scenario";
import { findFlight, isNews, land, launch } from "./flights";
import type { Change, Frame, Happening } from "./frame";
import { judgePeriod } from "./layerViolations";
import { modelChange } from "./modelSteps";
import { modeChange } from "./modeSteps";
import { IDLE_CANDIDATE } from "./modes";
import { networkAfter } from "./network";
import { askForPreVote, collectorChange, countPreVote, openRound, voteRequests, withRoundNamed } from "./preVoteSteps";
import { updateMaxTermSeen, withRoundClosed } from "./preVoting";

export const NOTHING_HAPPENED: Happening = {
  outcome: { type: "noted" },
  flight: null,
  launched: [],
  milestone: null,
  missingRule: null,
};

function begin(params: Params, { cluster, index }: Frame, period: Period): Change {
  return {
    period: { ...period, beganAt: index + 1, start: cluster, hypotheses: hypothesesOf(params, cluster, period) },
  };
}

function changeOf(params: Params, frame: Frame, step: Step): Change | null {
  if (isModelStep(step)) return modelChange(params, frame, step);
  switch (step.kind) {
    case "beginElection":
      return begin(params, frame, electionPeriod(frame.cluster, step.node, step.term, setOf(step.voters)));
    case "beginPublication":
      return begin(params, frame, publicationPeriod(frame.cluster, step.node, setOf(step.voters)));
    case "endPeriod":
      return { period: null };
    case "requestVotes":
      return { launched: voteRequests(params, frame, step.node, step.candidate ?? step.node, step.term) };
    case "drop": {
      const flight = findFlight(frame.flights, withRoundNamed(frame, step.delivery));
      return flight ? { flight } : { outcome: NEVER_SENT };
    }
    case "becomeCandidate":
      return modeChange(frame, step.node, IDLE_CANDIDATE);
    case "becomeFollower":
      return modeChange(frame, step.node, { name: "follower", leader: step.leader });
    case "openRound":
      return openRound(params, frame, step);
    case "preVoteRequest":
      return askForPreVote(params, frame, step);
    case "preVoteResponse":
      return countPreVote(params, frame, step);
    case "closeRound":
      return collectorChange(frame, step.node, withRoundClosed);
    case "setHealth":
      return collectorChange(frame, step.node, (collector) => ({ ...collector, healthy: step.healthy }));
    case "seeTerm":
      return collectorChange(frame, step.node, (collector) => updateMaxTermSeen(collector, step.term));
    case "setExclusions":
      return { exclusions: setOf(step.nodes) };
    default:
      return { network: networkAfter(frame.network, step) };
  }
}

/** The one step function. It cannot fail: a refused step gives a frame that says so, with nothing else changed. */
export function advance(params: Params, frame: Frame, step: Step): Frame {
  const next = { ...frame, ...NOTHING_HAPPENED, ...changeOf(params, frame, step) };
  const { flight, outcome } = next;
  const landed =
    flight && outcome.type !== "refused"
      ? land(frame.flights, flight, step.kind === "drop" ? "dropped" : "handled")
      : frame.flights;
  next.launched = next.launched.filter((launched) => isNews(landed, launched));
  next.flights = launch(landed, next.launched);
  next.index = frame.index + 1;
  next.step = step;
  next.clock = Math.max(frame.clock, step.at ?? 0);
  next.layerViolations = judgePeriod(params, next);
  return next;
}

export const advanceAll = (params: Params, frame: Frame, steps: readonly Step[]): Frame =>
  steps.reduce((current, step) => advance(params, current, step), frame);
