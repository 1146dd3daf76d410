import { lazy } from "react";
import { app } from "../../kit/app";
import type { Feature } from "../../kit/feature";
import { isEmbedded } from "../../kit/isEmbedded";
import { showScreen } from "../../kit/surfaces";
import { PRESENTING_KEY } from "./presentingKey";

const EmbedScreen = lazy(() => import("./EmbedScreen"));
const PresentScreen = lazy(() => import("./PresentScreen"));

export const PRESENT_SCREEN = <PresentScreen />;

export const feature: Feature = {
  // Before the first render, so that the debugger never flashes in a frame or in a talk.
  start() {
    const { session, wasReloaded } = app.environment;
    if (isEmbedded) showScreen(<EmbedScreen />);
    else if (wasReloaded() && session.getItem(PRESENTING_KEY)) showScreen(PRESENT_SCREEN);
    else session.removeItem(PRESENTING_KEY);
  },
};
