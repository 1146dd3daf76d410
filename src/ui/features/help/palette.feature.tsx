import { lazy } from "react";
import type { Feature } from "../../kit/feature";
import { showDialog } from "../../kit/surfaces";

const load = (): Promise<typeof import("./Palette")> => import("./Palette");
const Palette = lazy(load);

// People type the moment they have pressed the keys, so it loads as soon as the first of them is down.
addEventListener("keydown", ({ ctrlKey, metaKey }) => (ctrlKey || metaKey) && load());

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
