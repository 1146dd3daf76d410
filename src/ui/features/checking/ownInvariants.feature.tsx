import { lazy } from "react";
import type { Feature } from "../../kit/feature";
import { showInvariantDialog } from "./showInvariantDialog";

export const feature: Feature = {
  commands: [
    {
      id: "writeInvariant",
      title: "Write an invariant…",
      keywords: "own property assertion expression",
      group: "Explore",
      place: "menu",
      order: 8,
      tool: "rules",
      run: () => showInvariantDialog(),
    },
  ],
  slots: {
    invariants: {
      order: 1,
      when: ({ run }) => Boolean(run.params.invariants?.length),
      Component: lazy(() => import("./OwnInvariants")),
    },
  },
};
