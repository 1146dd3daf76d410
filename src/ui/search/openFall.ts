import { scenarioOfFall } from "../../explain/falls";
import type { Fall } from "../../search/ruleMap";
import { openScenario } from "../../store/document";
import { bringForward, closeDialog } from "../shell/surfaces";

/** Opens a run of the map at its damage, beside the tools to explore it. */
export function openFall(fall: Fall): void {
  closeDialog();
  openScenario({ scenario: scenarioOfFall(fall), cursor: fall.steps.length }, { isBuiltIn: true });
  bringForward("invariants");
}
