import { lazy } from "react";
import type { Feature } from "../shell/feature";
import { showDialog } from "../shell/surfaces";

const LeanDialog = lazy(() => import("./LeanDialog"));

export const feature: Feature = {
  commands: [
    {
      id: "lean",
      title: "Export as a Lean proof…",
      group: "File",
      place: "menu",
      order: 4,
      run: () => showDialog(<LeanDialog />),
    },
  ],
};
