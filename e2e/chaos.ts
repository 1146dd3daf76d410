import { expect } from "@playwright/test";
import { Script, stepsOf } from "../src/autopilot/script";
import { newScenario, plainCluster } from "../src/scenario/scenario";

const CHAOS = { seed: 7, settings: { chaos: true, chaosInterval: 1_000 } };

export const CHAOTIC = { ...newScenario(plainCluster(5)), autopilot: CHAOS };

/** The steps that a browser made of `CHAOTIC` must be those that Node makes. */
export function expectChaoticRun(steps) {
  const { simulation } = new Script(newScenario(plainCluster(5)), CHAOS).wait(steps.at(-1).at);
  expect(steps).toEqual(stepsOf(simulation.output).slice(0, steps.length));
}
