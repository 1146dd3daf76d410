import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { classOf } from "../fixtures/built/classroom";
import { settled } from "../fixtures/built/crowds";
import { newScenario, plainCluster } from "../src/scenario/scenario";
import { CLI, zenscope } from "./cli";

const PAGES = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(page, "utf8");
const blocksOf = (language) =>
  PAGES.flatMap((page) =>
    [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\\n([^\`]*)`, "gm"))].map(([, block]) => block),
  );

test("every zenscope command in the manual runs", async () => {
  const folder = test.info().outputPath();
  const { exercise, answers } = await classOf(2);
  const begin = { kind: "beginElection", node: 2, term: 2, voters: [2, 3] };
  mkdirSync(join(folder, "submissions"), { recursive: true });
  for (const name of ["src", "fixtures"]) symlinkSync(resolve(name), join(folder, name));
  for (const [name, text] of Object.entries({
    "half.json": JSON.stringify({ ...settled(3), steps: [...settled(3).steps, begin] }),
    "exercise.json": zenscope(["convert", exercise, "--to", "json"]).stdout,
    "answers.txt": answers,
    "submissions/mail.txt": answers,
  }))
    writeFileSync(join(folder, name), text);

  const commands = blocksOf("sh").flatMap((block) => block.match(/^zenscope .*/gm) ?? []);
  expect(commands.length).toBeGreaterThan(10);
  for (const command of commands) {
    const script = `set -o pipefail; zenscope() { "${process.execPath}" "${CLI}" "$@"; }; ${command}`;
    const env = { ...process.env, EXERCISE_LINK: exercise };
    const { status, stdout, stderr } = spawnSync("bash", ["-c", script], { cwd: folder, env, encoding: "utf8" });
    expect(status, `${command}\n${stderr}`).toBe(stdout.includes("A theorem first fails") ? 1 : 0);
  }
});

test("every scenario in the manual, and every part of one, opens", () => {
  const blocks = blocksOf("json");
  expect(blocks.length).toBeGreaterThan(4);
  for (const block of blocks) {
    const scenario = block.startsWith("{")
      ? block
      : JSON.stringify({ ...newScenario(plainCluster(3), settled(3).steps), ...JSON.parse(`{${block}}`) });
    expect(zenscope(["replay", "-"], scenario), block).toMatchObject({ status: 0, stderr: "" });
  }
});

test("every link within the manual leads somewhere", () => {
  const anchorsOf = (page) =>
    textOf(page)
      .match(/^#+ .*/gm)
      .map((heading) =>
        heading
          .toLowerCase()
          .replace(/^#+ |[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
  const broken = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
