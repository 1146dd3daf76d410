import { lazy } from "react";
import type { Feature } from "../../kit/feature";
import { showScreen, useSurfaces } from "../../kit/surfaces";

const PresentScreen = lazy(() => import("./PresentScreen"));
const SCREEN = <PresentScreen />;

const isPresenting = (): boolean => useSurfaces.getState().screen === SCREEN;

export const feature: Feature = {
  commands: [
    {
      id: "present",
      title: "Present",
      group: "Teach",
      keys: ["p"],
      place: "header",
      order: 50,
      run: () => showScreen(isPresenting() ? null : SCREEN),
    },
    {
      id: "stopPresenting",
      title: "Stop presenting",
      group: "Teach",
      keys: ["Escape"],
      order: 51,
      isEnabled: isPresenting,
      run: () => showScreen(null),
    },
  ],
};
