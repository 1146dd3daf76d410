import { type Accepted, attempt } from "../../model/attempt";
import { afterEffect, type Cluster, nodeOf } from "../../model/cluster";
import type { ModelKind } from "../../model/input";
import { addresseeOf, type Message } from "../../model/messages";
import { missingRule } from "../../model/missingRule";
import { idsOf } from "../../model/nodeSet";
import type { Params } from "../../model/params";

import { deliveryOf } from "../../model/steps";
import { type Audit, auditStep, type Violation } from "../../properties/audit";
import { isConjunct } from "../../properties/catalogue";
import { isDelivery, type StepOf } from "../scenario";
import { type Flight, findFlight, newFlight } from "./flights";
import type { Change, Frame, Happening } from "./frame";
import { modeChange } from "./modeSteps";
import { modeAfter, modeOf } from "./modes";
import { collectorOf, withRoundClosed } from "./preVoting";
import { logAfter } from "./stateLog";

function flightsOf(params: Params, cluster: Cluster, message: Message, sentAt: number): Flight[] {
  const addressee = addresseeOf(message);
  const receivers = addressee === null ? idsOf(params.nodes) : [addressee];
  const delivery = deliveryOf(cluster.sent, addressee ?? message.from, message);
  return receivers.map((node) => newFlight({ ...delivery, node }, sentAt));
}

function flightHandledBy(frame: Frame, step: StepOf<ModelKind>): Flight | null {
  if (!isDelivery(step)) return null;
  const flight = findFlight(frame.flights, step);
  if (flight || step.kind !== "startJoin") return flight ?? null;
  // A bare start-join implies its request.
  return newFlight({ kind: step.kind, node: step.node, candidate: step.candidate, term: step.term }, frame.index + 1);
}

function milestoneOf(before: Cluster, after: Cluster, { node, sent }: Accepted): Happening["milestone"] {
  if (node.electionWon && !nodeOf(before, node.localNode).electionWon) return "elected";
  return sent?.kind === "applyCommit" && after.sent !== before.sent ? "committed" : null;
}

function afterRestart({ collectors }: Frame, { input, node }: Accepted): Change | null {
  if (input.kind !== "restart" && input.kind !== "restartAny") return null;
  const forgetful = { ...withRoundClosed(collectorOf(collectors, node.localNode)), maxTermSeen: 0 };
  return { collectors: { ...collectors, [node.localNode]: forgetful } };
}

function withFirstViolations({ firstViolations }: Frame, audit: Audit, index: number): readonly Violation[] {
  const news = audit.violations.filter(
    ({ property, since }) => since === index && firstViolations.every((known) => known.property !== property),
  );
  return news.length === 0 ? firstViolations : [...firstViolations, ...news];
}

export function modelChange(params: Params, frame: Frame, step: StepOf<ModelKind>): Change {
  const outcome = attempt(params, frame.cluster, frame.period, step);
  const flight = flightHandledBy(frame, step);
  if (outcome.type === "refused") return { outcome, flight };

  const index = frame.index + 1;
  const before = nodeOf(frame.cluster, step.node);
  const cluster = afterEffect(frame.cluster, outcome);
  const audit = auditStep(params, frame.audit, cluster, outcome, index);
  const rule = missingRule(params, before, outcome.input, outcome);
  const earlierLog = frame.logs[step.node] ?? null;
  const log = logAfter(earlierLog, outcome, index);
  return {
    outcome,
    flight,
    cluster,
    audit,
    launched: outcome.sent ? flightsOf(params, cluster, outcome.sent, index) : [],
    milestone: milestoneOf(frame.cluster, cluster, outcome),
    missingRule: rule,
    firstSkip: frame.firstSkip ?? (rule && { step: index, rule }),
    firstCrack: frame.firstCrack ?? audit.violations.find(({ property }) => isConjunct(property)) ?? null,
    firstViolations: withFirstViolations(frame, audit, index),
    logs: log === earlierLog ? frame.logs : { ...frame.logs, [step.node]: log },
    ...modeChange(frame, step.node, modeAfter(modeOf(frame.modes, step.node), before, outcome)),
    ...afterRestart(frame, outcome),
  };
}
