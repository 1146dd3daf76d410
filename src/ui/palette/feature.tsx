import { lazy } from "react";
import type { Feature } from "../shell/feature";
import { showDialog } from "../shell/surfaces";

const Palette = lazy(() => import("./Palette"));

export const feature: Feature = {
  commands: [
    {
      id: "palette",
      title: "Find a command…",
      group: "View",
      keys: ["Mod+k"],
      place: "menu",
      order: 81,
      run: () => showDialog(<Palette />),
    },
  ],
};
