import { lazy } from "react";
import { hasRounds } from "../../../engine/preVoting/collector";
import type { DocumentState } from "../../../store/document";
import type { Feature } from "../../kit/feature";
import { showForm } from "../../kit/surfaces";

const PreVoteForm = lazy(() => import("./PreVoteForm"));

const when = ({ frame }: DocumentState): boolean => hasRounds(frame.collectors);

export const feature: Feature = {
  commands: [
    {
      id: "preVote",
      title: "Open a pre-voting round",
      label: "Pre-vote…",
      group: "Steps",
      place: "start",
      order: 15,
      run: () => showForm(<PreVoteForm />),
    },
  ],
  panels: [{ id: "preVote", title: "Pre-vote", order: 55, when, Component: lazy(() => import("./RoundPanel")) }],
  slots: {
    invariants: { when, Component: lazy(() => import("./PreVoteTheorems")) },
    nodeActions: {
      Component: lazy(() => import("./Stances").then(({ StanceButtons }) => ({ default: StanceButtons }))),
    },
  },
};
