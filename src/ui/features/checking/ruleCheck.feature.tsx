import { lazy } from "react";
import type { Feature } from "../../kit/feature";

export const feature: Feature = {
  slots: { codeTop: { tool: "search", Component: lazy(() => import("../../views/RuleAnswers")) } },
};
