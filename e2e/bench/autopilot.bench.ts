import { expect, test } from "@playwright/test";
import { hasRecovered, simulate } from "../../src/autopilot/headless";
import { brokenTheorems } from "../../src/scenario/run/verdict";
import { zenscope } from "../cli";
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
    if (output.some((frame) => brokenTheorems(frame).length > 0)) unsafe.push(seed);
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
