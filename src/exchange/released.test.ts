import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openText } from "./openText";

const FOLDER = "fixtures/released";
const names = readdirSync(FOLDER, { recursive: true }).flatMap((path) => /(.*)\.json$/.exec(path)?.[1] ?? []);

test.each(names)("the file and the link of %s open as the scenario that they were", async (name) => {
  const [file, link] = ["json", "link"].map((ending) => readFileSync(`${FOLDER}/${name}.${ending}`, "utf8"));
  const scenario = JSON.parse(file);
  expect((await openText(file)).scenario).toEqual(scenario);
  expect(await openText(link)).toEqual({ scenario, cursor: Number(/#v\d+\.(\d+)/.exec(link)[1]), remarks: [] });
});
