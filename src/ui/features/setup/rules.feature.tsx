import { lazy } from "react";
import type { Feature } from "../../kit/feature";
import { showPanel } from "../../kit/surfaces";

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
