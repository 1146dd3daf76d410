import { select, useView } from "../../../store/view";
import { toggleTheme } from "../../kit/appearance";
import type { Feature } from "../../kit/feature";

export const feature: Feature = {
  commands: [
    {
      id: "deselect",
      title: "Clear the selection",
      group: "View",
      keys: ["Escape"],
      order: 99,
      isEnabled: () => useView.getState().marks !== null,
      run: () => select(null),
    },
    { id: "theme", title: "Switch light and dark", group: "View", place: "menu", order: 80, run: toggleTheme },
  ],
};
