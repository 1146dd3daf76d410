import type { Feature } from "../../kit/feature";
import { InvariantPanel } from "./InvariantPanel";

export const feature: Feature = {
  panels: [{ id: "invariants", title: "Invariants", order: 0, when: () => true, Component: InvariantPanel }],
};
