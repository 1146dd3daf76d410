import { lazy } from "react";
import { isConcluded } from "../../../engine/progress/conclusions";
import type { DocumentState } from "../../../store/document";
import { take } from "../../kit/app";
import type { Command } from "../../kit/feature";
import { showForm, showPanel } from "../../kit/surfaces";
import { isOpen } from "./periods.feature";

const PeriodForm = lazy(() => import("./PeriodForm"));

const isUnfinished = ({ run, frame: { period, cluster } }: DocumentState): boolean =>
  period !== null && !isConcluded(run.params, period, cluster);

export const commands: readonly Command[] = [
  {
    id: "period",
    title: "Begin a stable period",
    label: "Stable period…",
    summary: "ElectionExec or PublicationExec",
    group: "Steps",
    place: "start",
    order: 15,
    run: () => showForm(<PeriodForm />),
  },
  {
    id: "electionExec",
    title: "Build an ElectionExec: a stable election",
    group: "Steps",
    run: () => showForm(<PeriodForm kind="election" />),
  },
  {
    id: "publicationExec",
    title: "Build a PublicationExec: a stable publication",
    group: "Steps",
    run: () => showForm(<PeriodForm kind="publication" />),
  },
  {
    id: "hintPeriod",
    title: "Hint: the next step to the period’s goal",
    label: "Hint",
    group: "Steps",
    tool: "finish",
    isEnabled: isUnfinished,
    run: () => void import("./actions").then(({ showHint }) => showHint()),
  },
  {
    id: "finishPeriod",
    title: "Bring the stable period to its goal",
    label: "Finish it for me",
    group: "Steps",
    tool: "finish",
    isEnabled: isUnfinished,
    run: () => void import("./actions").then(({ finish }) => finish()),
  },
  {
    id: "endPeriod",
    title: "End the stable period",
    label: "End it",
    group: "Steps",
    isEnabled: isOpen,
    run: () => take([{ kind: "endPeriod" }]),
  },
  {
    id: "stepRange",
    title: "Test whether some steps form a stable period",
    summary: "Pick a first and a last step of this run",
    keywords: "liveness",
    group: "Explore",
    place: "check",
    isEnabled: ({ run }) => run.steps.length > 0,
    run: () => showPanel("stepRange"),
  },
];
