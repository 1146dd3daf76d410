import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { afterAll, expect, test } from "vitest";
import { turnTo } from "../lessons/reading";
import { N3_WINS, SAMPLE } from "../lessons/sample.testing";
import { grade } from "../library/grade";
import { readAnswers } from "./answers";

const task = turnTo(SAMPLE, 2);
const folder = mkdtempSync(join(tmpdir(), "answers-"));
afterAll(() => rmSync(folder, { recursive: true }));

for (const [name, content] of Object.entries({
  ".DS_Store": Buffer.from([0, 0, 1]),
  "ada.json": JSON.stringify({ ...task, steps: [...task.steps, ...N3_WINS] }),
  "bo.txt": Buffer.from("Voilà", "latin1"),
  "cy/answer.json": JSON.stringify(task),
})) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
}

test("a folder is graded file by file, and a file that is not text costs only itself", async () => {
  const grades = await grade(SAMPLE, await readAnswers([folder]));
  expect(grades.map(({ name, result }) => [relative(folder, name), result])).toEqual([
    ["ada.json", "solved"],
    ["bo.txt", "unreadable"],
    [join("cy", "answer.json"), "not solved"],
  ]);
  expect(grades[1].remark).toContain("not UTF-8");
});

test.each([
  ["bo.txt", "not UTF-8"],
  ["missing.txt", "no such file"],
  ["*", "give the folder"],
])("%s alone is refused", async (name, reason) => {
  await expect(readAnswers([join(folder, name)])).rejects.toThrow(reason);
});
