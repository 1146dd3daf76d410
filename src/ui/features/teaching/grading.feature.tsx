import { lazy } from "react";
import type { Feature } from "../../kit/feature";
import { showDialog } from "../../kit/surfaces";

const GradeDialog = lazy(() => import("./GradeDialog"));

export const feature: Feature = {
  commands: [
    {
      id: "grade",
      title: "Grade answers to an exercise…",
      group: "Teach",
      place: "menu",
      order: 41,
      run: () => showDialog(<GradeDialog />),
    },
  ],
};
