import { lazy } from "react";
import type { Feature } from "../../kit/feature";
import { showDialog } from "../../kit/surfaces";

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
