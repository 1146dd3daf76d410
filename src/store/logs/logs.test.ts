import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { paste } from "../../../fixtures/logs/pastes";
import { writeScenarioFile } from "../../scenario/file";
import { newScenario, plainCluster } from "../../scenario/scenario";
import { FakeBrowser } from "../fakeBrowser.testing";
import { openGiven } from "./intake";
import { logsOf } from "./logs";

const file = (content, name = "a.log") => new File([content], name);
const settled = async (tab) => {
  await expect.poll(() => logsOf(tab).getState().progress).toBeNull();
  return logsOf(tab).getState();
};
const SCENARIO = writeScenarioFile({ ...newScenario(plainCluster(2)), title: "master not discovered yet: a lesson" });

test.each([
  ["text", paste("es8-truncated.txt")],
  ["JSON", [file(paste("es7-json-no-setting.txt"))]],
  ["gzip", [file(gzipSync(paste("es8-truncated.txt")))]],
  ["several files", [file(SCENARIO), file(paste("es8-truncated.txt"))]],
])("logs given as %s are diagnosed, and leave no trace", async (_, given) => {
  const browser = new FakeBrowser();
  const tab = await browser.open();
  const before = tab.document.getState();
  expect(await openGiven(tab, given)).toBe("logs");
  expect((await settled(tab)).diagnosis.cause).toMatch(/^no/);
  tab.wait(5000);
  expect([tab.document.getState(), browser.records.size, tab.workers.size]).toEqual([before, 0, 0]);
});

test("a diagnosis shows the control characters of names as escapes", async () => {
  const tab = await new FakeBrowser().open();
  logsOf(tab).open([file(paste("os3-nine-voters.txt").replaceAll("fir-", "fir\u202e\x07-"), "a\u202e.log")]);
  const { evidence, ...diagnosis } = (await settled(tab)).diagnosis;
  expect(diagnosis.node).toContain("fir\\u202e\\u0007-");
  expect(JSON.stringify([diagnosis, evidence[0].file])).not.toContain("\u202e");
});

test("what is no log opens, or is refused, as a run", async () => {
  const tab = await new FakeBrowser().open();
  expect(await openGiven(tab, SCENARIO)).toBe("run");
  await expect(openGiven(tab, SCENARIO.replace('"steps"', '"stops"'))).rejects.toThrow("stops");
  await expect(openGiven(tab, "Dear all")).rejects.toThrow("This is not a scenario");
});

test("Cancel, or a bad file, keeps the diagnosis so far, and a good one adds to it", async () => {
  const tab = await new FakeBrowser().open();
  const logs = logsOf(tab);
  logs.open([file(paste("k9s-no-coordination-line.txt"))]);
  const first = await settled(tab);
  logs.add([file(paste("os3-nine-voters.txt"))]);
  logs.cancel();
  expect([logs.getState(), tab.workers.size]).toEqual([first, 0]);
  logs.add([file("PK\x03\x04")]);
  expect(await settled(tab)).toEqual({ ...first, problem: expect.stringContaining("archive") });
  logs.add([file(paste("os3-nine-voters.txt"))]);
  expect(await settled(tab)).toMatchObject({ files: { length: 2 }, diagnosis: { cause: "no-quorum" }, problem: null });
});
