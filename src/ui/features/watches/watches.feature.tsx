import { lazy } from "react";
import type { Feature } from "../../kit/feature";
import { showDialog } from "../../kit/surfaces";

const WatchDialog = lazy(() => import("./WatchDialog"));
const BreakpointDialog = lazy(() => import("./BreakpointDialog"));

export const feature: Feature = {
  commands: [
    {
      id: "addWatch",
      title: "Watch an expression…",
      keywords: "value variable",
      group: "Explore",
      place: "menu",
      order: 9,
      run: () => showDialog(<WatchDialog />),
    },
    {
      id: "playUntil",
      title: "Play or run live until…",
      keywords: "breakpoint condition expression pause stop",
      group: "Time",
      place: "menu",
      order: 10,
      run: () => showDialog(<BreakpointDialog />),
    },
  ],
  panels: [
    {
      id: "watches",
      title: "Watches",
      order: 35,
      when: ({ scenario }) => Boolean(scenario.watches?.length),
      Component: lazy(() => import("./WatchPanel")),
    },
  ],
};
