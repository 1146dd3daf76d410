import { useEffect } from "react";
import type { Feature } from "../../kit/feature";
import { isEmbedded } from "../../kit/isEmbedded";

/** Leaves the network to the first picture and what follows it at once. */
const DELAY_MS = 1500;

function KeepOffline(): null {
  useEffect(() => {
    // Plain HTTP and some private windows have no service workers. The app works without, and the help says so.
    setTimeout(() => navigator.serviceWorker?.register("./sw.js").catch(() => {}), DELAY_MS);
  }, []);
  return null;
}

export const feature: Feature = {
  slots: { root: { Component: KeepOffline, when: () => import.meta.env.PROD && !isEmbedded } },
};
