import { lazy } from "react";
import type { DocumentState } from "../../../store/document";
import type { Feature } from "../../kit/feature";

export const isOpen = ({ frame }: DocumentState): boolean => frame.period !== null;
export const feature: Feature = {
  panels: [
    { id: "period", title: "Period", order: 40, when: isOpen, Component: lazy(() => import("./PeriodPanel")) },
    { id: "stepRange", title: "Step range", order: 62, Component: lazy(() => import("./StepRangePanel")) },
  ],
  slots: {
    code: { when: isOpen, Component: lazy(() => import("./PeriodStep")) },
  },
};
