import { READY_ASSIGNMENT } from "../../../lessons/assignment/ready";
import { notify, openScenario } from "../../kit/app";
import { showPanel } from "../../kit/surfaces";

export function openReadyAssignment(): void {
  openScenario(READY_ASSIGNMENT, { isBuiltIn: true });
  showPanel("editor");
  notify("Students can open this copy too, with its solutions. If the marks count, adapt it.");
}
