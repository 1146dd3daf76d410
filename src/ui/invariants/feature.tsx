import type { Feature } from "../shell/feature";
import { InvariantPanel } from "./InvariantPanel";

export const feature: Feature = {
  panels: [{ id: "invariants", title: "Invariants", order: 0, when: () => true, Component: InvariantPanel }],
};
