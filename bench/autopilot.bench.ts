import { expect, test } from "@playwright/test";
import { button, openScenario } from "../e2e/app";
import { zenscope } from "../e2e/cli";
import { brokenProperties } from "../src/analysis/brokenProperties";
import { Script } from "../src/autopilot/script";
import { hasRecovered, simulate } from "../src/autopilot/simulate";
import { newScenario, plainCluster } from "../src/scenario/scenario";
import { median, report } from "./report";

const RUNS = 10_000;

test("10,000 chaotic runs of 3 to 7 nodes stay safe, and recover", () => {
  const unsafe = [];
  const stuck = [];
  let steps = 0;
  let elections = 0;
  const started = performance.now();
  for (let seed = 0; seed < RUNS; seed++) {
    const settings = {
      chaosInterval: [500, 3_000, 8_000][seed % 3],
      lossPercent: seed % 4 === 0 ? 3 : 0,
      latency: seed % 7 === 0 ? 40 : 5,
    };
    const seconds = Math.max(20, settings.chaosInterval / 60);
    const script = simulate({ nodes: 3 + (seed % 5), seconds, faults: true, options: { seed, settings } });
    const { output } = script.simulation;
    if (output.some((frame) => brokenProperties(frame).length > 0)) unsafe.push(seed);
    if (!hasRecovered(script)) stuck.push(seed);
    steps += output.length;
    elections += output.filter(({ milestone }) => milestone === "elected").length;
  }
  report("steps", steps, "in all");
  report("elections won", elections, "in all");
  report("runs that break a theorem", unsafe.length, "runs", 0);
  report("runs that do not elect and commit once repaired", stuck.length, "runs", 0);
  report("time for all", (performance.now() - started) / 1000, "s");
  expect({ unsafe, stuck }).toEqual({ unsafe: [], stuck: [] });
});

test("one simulated hour of five nodes with faults", () => {
  const runs = [1, 2, 3, 4, 5].map((seed) =>
    zenscope(["simulate", "--nodes", "5", "--seconds", "3600", "--faults", "--seed", `${seed}`]),
  );
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0, 0, 0]);
  report("steps", median(runs.map(({ stdout }) => JSON.parse(stdout).steps.length)), "in the median run");
  report("zenscope simulate, start to exit", median(runs.map(({ milliseconds }) => milliseconds)), "ms", 1_000);
});

function frameTimes(duration) {
  return new Promise((resolve) => {
    const times = [];
    const onFrame = (time) => {
      times.push(time);
      if (time - times[0] < duration) requestAnimationFrame(onFrame);
      else resolve(times.slice(1).map((later, at) => later - times[at]));
    };
    requestAnimationFrame(onFrame);
  });
}

for (const steps of [0, 40_000]) {
  test(`seven nodes under chaos, after ${steps} steps`, async ({ page }) => {
    const script = new Script(newScenario(plainCluster(7)), {
      seed: 1,
      settings: { chaos: true, chaosInterval: 2_000 },
    });
    await openScenario(page, script.wait(86_400_000, () => script.simulation.frame.index > steps).scenario());
    const pressed = performance.now();
    await button(page, "Run live").click();
    await expect(page.locator("[data-live]")).toBeAttached({ timeout: 30_000 });
    report("from Run to a live picture", performance.now() - pressed, "ms");

    const devTools = await page.context().newCDPSession(page);
    await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
    const busySeconds = async () =>
      (await devTools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
    const before = await busySeconds();
    const gaps = await page.evaluate(frameTimes, 10_000);
    report("main thread's CPU time for a frame", ((await busySeconds()) - before) / gaps.length / 0.001, "ms", 16.7);
    report("frames a second", gaps.length / 10, "fps");
    report("median time between frames", median(gaps), "ms", 17);
    report("longest time between frames", Math.max(...gaps), "ms");
    await devTools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    const slowed = await page.evaluate(frameTimes, 10_000);
    report(
      `four times as slow, ${slowed.length / 10} frames a second: the mean frame`,
      10_000 / slowed.length,
      "ms",
      33.3,
    );
    report("four times as slow: the longest time between frames", Math.max(...slowed), "ms");
    await expect(button(page, "Pause")).toBeVisible();
  });
}
