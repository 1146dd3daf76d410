import { expect, test } from "@playwright/test";
import { runnerImport } from "vite";
import { button, fromMenu, openScenario } from "../e2e/app";
import { zenscope } from "../e2e/cli";
import { readVectors } from "../fixtures/vectors/read";
import { plainCluster } from "../src/scenario/scenario";
import { ruleQuestions } from "../src/search/ruleQuestions";
import { median, report } from "./report";

const realTexts = async () => (await runnerImport("./src/expressions/realRules.ts")).module.REAL_RULE_TEXTS;

function check(scenario, ...options) {
  const { stdout, milliseconds } = zenscope(
    ["check", "-", "--json", ...options],
    JSON.stringify({ format: "zenscope/1", ...scenario }),
  );
  return { ...JSON.parse(stdout), seconds: milliseconds / 1000 };
}

/** Seconds from the click until the page tells of a run, and until it has stopped looking for a shorter one. */
async function timesInPage(page, { search = {}, ...request }) {
  await openScenario(page, { format: "zenscope/1", ...request, search });
  await fromMenu(page, /Search for a counterexample/);
  return button(page, "Find a counterexample").evaluate(
    (element) =>
      new Promise((resolve) => {
        const started = performance.now();
        let first = null;
        let hasBegun = false;
        new MutationObserver(() => {
          const status = document.querySelector("[aria-label='Search status'] [role=status]")?.textContent;
          hasBegun ||= !!status;
          if (!hasBegun || status?.startsWith("Searching")) return;
          const seconds = (performance.now() - started) / 1000;
          first ??= seconds;
          // A failed proof opens the Period panel in the status's place.
          if (!status?.includes("Looking for a shorter")) resolve({ first, last: seconds });
        }).observe(document.body, { subtree: true, childList: true, characterData: true });
        element.click();
      }),
  );
}

test("comparing only versions, with automatic bounds", async ({ page }) => {
  const { cluster } = readVectors("variants.jsonl").at(-1).scenario;
  report("first run in the page", (await timesInPage(page, ruleQuestions(cluster).isSafe)).first, "s", 2);
});

test("every rule rewritten as an expression", async () => {
  const rules = Object.fromEntries(Object.entries(await realTexts()).map(([rule, text]) => [rule, `!(!(${text}))`]));
  for (const [question, request] of Object.entries(ruleQuestions(plainCluster(3)))) {
    const search = { ...request.search, maxTerm: 2, maxVersion: 2, values: ["a"] };
    const ratios = [1, 2, 3].map(() => {
      const [real, rewritten] = [{}, { rules }].map((edits) =>
        check({ cluster: { ...request.cluster, ...edits }, steps: [], search }, "--exhaustive"),
      );
      expect([rewritten.verdict, rewritten.states]).toEqual(["holds", real.states]);
      return rewritten.seconds / real.seconds;
    });
    report(`${question}, time over the real rules'`, median(ratios), "×", 1.5);
  }
});
