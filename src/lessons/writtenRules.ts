import type { RuleEdits } from "../expressions/rules";
import type { Scenario } from "../scenario/scenario";
import { type PageOf, type Path, pagesOf, startOf } from "./pages";

export type RuleTask = PageOf<"ruleTask">;

/** The task's rules, with `texts` for those that the learner writes. One that `texts` lacks is the real rule. */
export function rulesAt({ write, rules }: RuleTask, texts: RuleEdits = {}): RuleEdits {
  const entries = Object.entries({ ...rules, ...Object.fromEntries(write.map((rule) => [rule, texts[rule]])) });
  return Object.fromEntries(entries.filter(([, text]) => text !== undefined));
}

/** A rule task's run, with the rules as the learner left them. Null if they have written none on that page. */
export function writtenPathOf(scenario: Scenario, number: number): Path | null {
  const [page, written] = [pagesOf(scenario)[number], scenario.lesson?.written?.[number]];
  return page?.kind === "ruleTask" && written ? { ...startOf(page), rules: rulesAt(page, written) } : null;
}
