import { lazy } from "react";
import type { Feature } from "../../kit/feature";
import { showDialog } from "../../kit/surfaces";

const load = (): Promise<typeof import("./Palette")> => import("./Palette");
const Palette = lazy(load);

export const feature: Feature = {
  // People type the moment they have pressed the keys, so it loads as soon as the first of them is down.
  start: () => addEventListener("keydown", ({ ctrlKey, metaKey }) => (ctrlKey || metaKey) && load()),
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
