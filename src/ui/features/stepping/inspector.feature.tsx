import { lazy } from "react";
import { actorOf } from "../../../scenario/scenario";
import { currentDocument } from "../../kit/app";
import type { Feature } from "../../kit/feature";
import { inspect } from "./inspected";

function inspectActor(): void {
  const { step } = currentDocument().frame;
  inspect(step && actorOf(step));
}

export const feature: Feature = {
  commands: [{ id: "inspect", title: "Inspect a node", group: "View", keys: ["i"], order: 45, run: inspectActor }],
  panels: [{ id: "node", title: "Node", order: 60, Component: lazy(() => import("./Inspector")) }],
};
