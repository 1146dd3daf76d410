import { defineConfig } from "@playwright/test";
import { findChromium, findHeadlessShell } from "./e2e/browsers";

const port = Number(process.env.ZENSCOPE_TEST_PORT ?? 4317);

const V8_FLAGS = [
  "--invocation-count-for-maglev=10000",
  "--invocation-count-for-turbofan=100000",
  "--no-flush-bytecode",
  "--min-semi-space-size=32",
  "--single-threaded-gc",
];

export default defineConfig({
  // One more than two cores, since a test spends part of its time waiting for a frame or a timer.
  workers: 3,
  timeout: 60_000,
  // A search in the page can take seconds on a busy machine.
  expect: { timeout: 15_000 },
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1366, height: 768 },
    // A returning user, in the windows that a test opens for itself too.
    storageState: {
      cookies: [],
      origins: [{ origin: `http://127.0.0.1:${port}`, localStorage: [{ name: "zenscope.welcomed", value: "true" }] }],
    },
    serviceWorkers: "block",
    launchOptions: { executablePath: findChromium() },
  },
  projects: [
    {
      name: "e2e",
      testDir: "e2e",
      testMatch: "*.spec.ts",
      fullyParallel: true,
      use: {
        reusesTabs: true,
        // A click waits for its target to stand still. A test of motion asks for it with `withMotion`.
        reducedMotion: "reduce",
        launchOptions: {
          executablePath: findHeadlessShell() ?? findChromium(),
          args: [
            // Without a graphics card, Chromium would emulate one, which is slower than drawing without.
            "--disable-gpu",
            "--disable-software-rasterizer",
            // A page lives for a second or two: too short to repay optimizing any but its hottest code, or tidying up.
            `--js-flags=${V8_FLAGS.join(" ")}`,
          ],
        },
      },
    },
    { name: "bench", testDir: "bench", testMatch: "*.bench.ts", timeout: 1_800_000 },
  ],
  webServer: { command: `node dist/cli/zenscope.js serve --port ${port}`, port },
});
