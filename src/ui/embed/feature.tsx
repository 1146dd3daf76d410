import { lazy } from "react";

import type { Feature } from "../shell/feature";
import { showScreen } from "../shell/surfaces";
import { isEmbedded } from "./isEmbedded";

const EmbedScreen = lazy(() => import("./EmbedScreen"));

// Before the first render, so that the whole app never flashes in the frame.
if (isEmbedded) showScreen(<EmbedScreen />);

export const feature: Feature = {};
