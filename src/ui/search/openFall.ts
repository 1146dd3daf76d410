import { PROPERTY_TEXTS } from "../../explain/properties";
import { RULE_TEXTS } from "../../explain/rules";
import { newScenario } from "../../scenario/scenario";
import type { Fall } from "../../search/ruleMap";
import { openScenario } from "../../store/document";
import { bringForward, closeDialog } from "../shell/surfaces";

/** Opens a run of the map at its damage, beside the tools to explore it. */
export function openFall({ rule, theorem, cluster, steps }: Fall): void {
  const title = `Without “${RULE_TEXTS[rule].title}”, “${PROPERTY_TEXTS[theorem].title}” breaks`;
  closeDialog();
  openScenario({ scenario: newScenario(cluster, steps, title), cursor: steps.length }, { isBuiltIn: true });
  bringForward("invariants");
}
