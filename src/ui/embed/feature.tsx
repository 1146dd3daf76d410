import { lazy } from "react";
import { useDocument } from "../../store/document";
import type { Feature } from "../shell/feature";
import { showScreen } from "../shell/surfaces";
import { isEmbedded } from "./isEmbedded";

const EmbedScreen = lazy(() => import("./EmbedScreen"));

// Before the first render, so that the whole app never flashes in the frame.
if (isEmbedded) {
  showScreen(<EmbedScreen />);
  // The run is the page's and not the reader's work, so there is nothing to keep.
  useDocument.subscribe(({ isPristine }) => isPristine || useDocument.setState({ isPristine: true }));
}

export const feature: Feature = {};
