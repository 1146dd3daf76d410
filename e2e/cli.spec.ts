import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "@playwright/test";
import { oversizedInputs } from "../fixtures/built/oversized";
import { LIMITS } from "../src/scenario/limits";
import { CLI, zenscope } from "./cli";

const SAFE = "src/lessons/real-runs/bootstrap.json";
const SPLIT_BRAIN = "src/lessons/real-runs/two-clusters.json";

test("replay exits with 0, with 1 if a theorem failed, and with 2 for bad input", () => {
  expect(zenscope(["replay", SAFE]).status).toBe(0);
  expect(zenscope(["replay", SAFE, SPLIT_BRAIN]).status).toBe(1);
  expect(zenscope(["replay", SPLIT_BRAIN, "missing.json"]).status).toBe(2);
});

test("input past a limit is refused within a small heap", () => {
  for (const [name, input] of Object.entries(oversizedInputs(LIMITS.bytes - 100_000))) {
    const args = ["--max-old-space-size=200", CLI, "link", "-"];
    const { status, stderr } = spawnSync(process.execPath, args, { input, encoding: "utf8" });
    expect({ status, stderr }, name).toEqual({ status: 2, stderr: expect.stringMatching(/^zenscope: .{20,200}\n$/) });
  }
});

test("without a command it serves the app, on this computer only, and nothing but the app", async ({ request }) => {
  const server = spawn(process.execPath, [CLI, "--port", "0"]);
  try {
    const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(await once(server.stdout, "data"));
    expect(await (await request.get(address)).text()).toContain("<title>ZenScope");
    expect((await request.get(`${address}..%2fcli%2fzenscope.js`)).status()).toBe(404);
    expect(zenscope(["serve", "--port", port])).toMatchObject({ status: 2, stderr: expect.stringContaining("in use") });
  } finally {
    server.kill();
  }
});

test("asking for help is no error", () => {
  expect(zenscope(["--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("replay") });
});
