import { spawnSync } from "node:child_process";
import { expect, test } from "@playwright/test";
import { runnerImport } from "vite";
import { button, fromMenu, openScenario } from "../e2e/app";
import { CLI } from "../e2e/cli";
import { readVectors } from "../fixtures/vectors/read";
import { Random } from "../src/random/random";
import { plainCluster } from "../src/scenario/scenario";
import { randomEdit } from "../src/search/randomExpressions.testing";
import { ruleQuestions } from "../src/search/ruleQuestions";
import { median, report } from "./report";

const EDITS = Number(process.env.EDITS ?? 60);

const realTexts = async () => (await runnerImport("./src/expressions/realRules.ts")).module.REAL_RULE_TEXTS;

function check(scenario, ...options) {
  const started = performance.now();
  const { stdout } = spawnSync(process.execPath, [CLI, "check", "-", "--json", ...options], {
    input: JSON.stringify({ format: "zenscope/1", ...scenario }),
    encoding: "utf8",
  });
  return { ...JSON.parse(stdout), seconds: (performance.now() - started) / 1000 };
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

for (const question of ["isSafe", "stillWorks"]) {
  test(`random edits that fail within 20 steps: ${question}`, async ({ context }) => {
    const texts = await realTexts();
    const times = [];
    for (let seed = 1; seed <= EDITS; seed++) {
      const request = ruleQuestions({ ...plainCluster(3), rules: randomEdit(new Random(seed), texts) })[question];
      // Three times the budget tells the edits that fail from those that do not.
      if (!(check(request, "--seconds", "3").length <= 20)) continue;
      const page = await context.newPage();
      times.push(await timesInPage(page, request));
      await page.close();
    }
    expect(times.length).toBeGreaterThan(0);
    report(`first run in the page, median of ${times.length}`, median(times.map(({ first }) => first)), "s", 1);
    report("first run, slowest", Math.max(...times.map(({ first }) => first)), "s");
    report("final answer, median", median(times.map(({ last }) => last)), "s", 1);
  });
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
