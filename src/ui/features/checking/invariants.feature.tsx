import { lazy } from "react";
import type { Feature } from "../../kit/feature";

const InvariantPanel = lazy(() => import("./InvariantPanel"));

export const feature: Feature = {
  panels: [{ id: "invariants", title: "Invariants", order: 0, when: () => true, Component: InvariantPanel }],
};
