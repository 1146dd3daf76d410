import { lazy } from "react";

import type { Feature } from "../../kit/feature";
import { isEmbedded } from "../../kit/isEmbedded";
import { showScreen } from "../../kit/surfaces";

const EmbedScreen = lazy(() => import("./EmbedScreen"));

export const feature: Feature = {
  // Before the first render, so that the whole app never flashes in the frame.
  start: () => isEmbedded && showScreen(<EmbedScreen />),
};
