import { lazy } from "react";
import type { Feature } from "../shell/feature";
import { showPanel } from "../shell/surfaces";

export const feature: Feature = {
  commands: [
    {
      id: "rules",
      title: "Switch rules off and on",
      group: "Explore",
      place: "menu",
      order: 5,
      run: () => showPanel("rules"),
    },
  ],
  panels: [{ id: "rules", title: "Rules", order: 61, Component: lazy(() => import("./RulesPanel")) }],
};
