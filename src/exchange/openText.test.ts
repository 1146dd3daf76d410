import { expect, test } from "vitest";
import { randomScenario } from "../engine/randomRuns.testing";
import { writeScenarioFile } from "../scenario/file";
import { LIMITS } from "../scenario/limits";
import { linkTo } from "../scenario/link";
import { openText } from "./openText";

const scenario = randomScenario({ seed: 1, steps: 10 });
const link = await linkTo({ scenario, cursor: 4 }, "https://example.org/");

test("a file opens at its last step, even if it quotes a link or TLC", async () => {
  const quoting = { ...scenario, title: `${link}\nState 1: <Initial predicate>` };
  expect(await openText(`\uFEFF${writeScenarioFile(quoting)}`)).toEqual({ scenario: quoting, cursor: 10, remarks: [] });
});

test("a file in a code fence opens", async () => {
  expect((await openText(`\`\`\`json\r\n${writeScenarioFile(scenario)}\`\`\`\r\n`)).scenario).toEqual(scenario);
});

test.each([link, `[InternetShortcut]\r\nURL=${link}\r\n`])("a link opens at its step", async (text) => {
  expect(await openText(text)).toEqual({ scenario, cursor: 4, remarks: [] });
});

test.each([
  ["nothing", " \n", "This is empty"],
  ["prose", "Hello", "not a scenario file, a ZenScope link, or a trace"],
  ["another address", "https://example.org/", "holds no ZenScope run"],
  ["a list of steps", '[{"kind": "heal"}]', "no ZenScope scenario"],
  ["a file with a comment on top", "// mine\n{}", "JSON has no comments"],
  ["too much", "a".repeat(LIMITS.bytes + 1), "over 16 MB"],
])("%s is refused", (_, text, message) => expect(openText(text)).rejects.toThrow(message));
