import { execFileSync, execSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { build } from "vite";
import { zenscope } from "./cli";

test.describe.configure({ mode: "default" });

const EXAMPLES = [...readFileSync("docs/library.md", "utf8").matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
/** Each `console.log` of the manual ends in a comment with what it prints. */
const PRINTED = EXAMPLES.flatMap((code) => [...code.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, text]) => text));

let project;
const write = (name, text) => writeFileSync(join(project, name), text);
const env = { ...process.env, FORCE_COLOR: "0" };
const node = (...args) => execFileSync(process.execPath, args, { cwd: project, env, encoding: "utf8" });

// Outside the checkout, so that nothing is found in its node_modules.
test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "zenscope-library-"));
  // Packing the checkout itself would build it again under the other tests.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
  mkdirSync(join(project, "checkout"));
  write("checkout/package.json", JSON.stringify(manifest));
  cpSync("dist", join(project, "checkout/dist"), { recursive: true });
  write("package.json", '{"type": "module"}');
  const npm = (command) => execSync(`npm ${command} --offline --silent`, { cwd: project, encoding: "utf8" }).trim();
  npm(`install --no-audit ./${npm("pack ./checkout")}`);
  for (const [at, code] of EXAMPLES.entries()) for (const ending of ["js", "ts"]) write(`example${at}.${ending}`, code);
  write("all.js", EXAMPLES.map((_, at) => `await import("./example${at}.js");`).join("\n"));
});

test.afterAll(() => rmSync(project, { recursive: true }));

test("the manual's examples print what it says, in Node", () => {
  expect(PRINTED.length).toBeGreaterThan(9);
  expect(node("all.js").trim().split("\n")).toEqual(PRINTED);
});

test("the manual's examples print what it says, in a bundled page", async ({ page }) => {
  write("index.html", '<script type="module" src="./all.js"></script>');
  await build({ root: project, configFile: false, logLevel: "error" });
  const printed = [];
  page.on("console", (message) => printed.push(message.text()));
  page.on("pageerror", (error) => printed.push(error.message));
  await page.route("**/*", (route) =>
    route.fulfill({ path: join(project, "dist", new URL(route.request().url()).pathname) }),
  );
  await page.goto("/index.html");
  await expect.poll(() => printed).toEqual(PRINTED);
});

test("the declarations check the examples and every export, and show nothing of the engine", () => {
  const names = node("--input-type=module", "-e", 'console.log(Object.keys(await import("zenscope")).join())').trim();
  write(
    "exports.ts",
    `import * as all from "zenscope";
    const { ${names}, ...undefinedAtRunTime } = all;
    const none: Record<string, never> = undefinedAtRunTime;
    // @ts-expect-error
    const step: all.Step = { kind: "join", node: 1 };`,
  );
  write(
    "tsconfig.json",
    JSON.stringify({ compilerOptions: { strict: true, module: "nodenext", noEmit: true }, include: ["*.ts"] }),
  );
  expect(node(resolve("node_modules/typescript/bin/tsc"))).toBe("");
  const declarations = readdirSync("dist/library").filter((name) => name.endsWith(".d.ts"));
  expect(declarations.map((name) => readFileSync(`dist/library/${name}`, "utf8")).join()).not.toMatch(
    /\b(Frame|NodeSet|Params|zod)\b|: any\b/,
  );
});

test("the library gives what the commands print", () => {
  const file = resolve("src/lessons/real-runs/two-clusters.json");
  write(
    "same.js",
    `import { readFileSync } from "node:fs";
    import { link, open, replay, simulate } from "zenscope";
    const scenario = await open(readFileSync(process.argv[2]));
    console.log(JSON.stringify([replay(scenario), await link(scenario), simulate({ seconds: 5 })]));`,
  );
  expect(JSON.parse(node("same.js", file))).toEqual([
    JSON.parse(zenscope(["replay", file, "--json"]).stdout),
    zenscope(["link", file]).stdout.trim(),
    JSON.parse(zenscope(["simulate", "--seconds", "5"]).stdout),
  ]);
});
