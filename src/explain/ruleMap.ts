import { newScenario, type Scenario } from "../scenario/scenario";
import type { RuleCounterexample } from "../search/ruleMap";
import { PROPERTY_TEXTS } from "./properties";
import { RULE_TEXTS } from "./rules";

/** A run of the map of the rules, titled after its cell. */
export function scenarioOfCounterexample({ rule, theorem, cluster, steps }: RuleCounterexample): Scenario {
  const title = `Without “${RULE_TEXTS[rule].title}”, “${PROPERTY_TEXTS[theorem].title}” breaks`;
  return { ...newScenario(cluster, steps, title), studied: theorem };
}
