import { lazy } from "react";
import type { Feature } from "../shell/feature";

export const feature: Feature = { slots: { timeline: { Component: lazy(() => import("./Timeline")) } } };
