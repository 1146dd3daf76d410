import { lazy } from "react";
import type { Feature } from "../shell/feature";
import { showDialog } from "../shell/surfaces";

const ShareDialog = lazy(() => import("./ShareDialog"));

export const feature: Feature = {
  commands: [
    {
      id: "share",
      title: "Share this run",
      label: "Share",
      group: "File",
      keys: ["s"],
      run: () => showDialog(<ShareDialog />),
    },
  ],
};
