import { expect, test } from "vitest";
import { brokenProperties } from "../../analysis/brokenProperties";
import { resume } from "../../autopilot/resume";
import { replay } from "../../engine/replay";
import { validateScenario } from "../../scenario/format/validate";
import { examples } from "./autopilot";

test.each(examples)("$title is safe, annotated, and can be run on with its own timers", ({ build }) => {
  const scenario = validateScenario(build());
  const run = replay(scenario);
  expect(run.frames.flatMap(brokenProperties)).toEqual([]);
  expect(scenario.steps.filter(({ note }) => note).length).toBeGreaterThan(1);
  expect(resume(run, scenario.steps.length)).not.toBeNull();
});
