import { lazy } from "react";
import type { Feature } from "../shell/feature";
import { showDialog } from "../shell/surfaces";

const HelpDialog = lazy(() => import("./HelpDialog"));

export const feature: Feature = {
  commands: [
    {
      id: "help",
      title: "Help: keys and glossary",
      group: "View",
      keys: ["?"],
      place: "menu",
      order: 82,
      run: () => showDialog(<HelpDialog />),
    },
  ],
};
