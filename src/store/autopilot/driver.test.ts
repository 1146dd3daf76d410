import { describe, expect, test } from "vitest";
import { formed } from "../../autopilot/experiments";
import { readScenarioFile, writeScenarioFile } from "../../scenario/file";
import { FakeBrowser } from "../fakeBrowser.testing";
import { act, addNode, changeSettings, toggleLive } from "./commands";
import { driverOf } from "./driver";

async function opened(scenario, frameMs = 20) {
  const app = await Object.assign(new FakeBrowser(), { frameMs }).open();
  app.document.openScenario({ scenario, cursor: scenario.steps.length });
  return app;
}

const scenarioOf = (app) => app.document.getState().scenario;
const clockOf = (app) => driverOf(app).getState().session.simulation.now;

function futureOf(app, length) {
  driverOf(app).setState({ speed: 64, breakpoints: [] });
  toggleLive(app);
  for (let tick = 0; tick < 200 && scenarioOf(app).steps.length < length; tick++) app.wait(100);
  return scenarioOf(app).steps.slice(0, length);
}

test.each([
  ["a fault", (app) => app.document.take([{ kind: "stop", node: 2, frozen: true }])],
  ["another step by hand", (app) => app.document.take([{ kind: "becomeCandidate", node: 1 }])],
  ["Add a node", addNode],
  ["a wipe", (app) => act(app, { do: "wipe", node: 1 })],
  ["a change of settings", (app) => changeSettings(app, { latency: 20 })],
])("after %s while paused, the clock goes on, and a link has the sender's future", async (_, change) => {
  const sender = await opened(formed(3, { seed: 1, settings: { writeInterval: 5_000 } }).scenario());
  toggleLive(sender);
  sender.wait(2_000);
  toggleLive(sender);
  const time = clockOf(sender);
  expect(time).toBeGreaterThan(sender.document.getState().frame.clock);
  change(sender);
  expect(sender.document.getState().frame.clock).toBe(time);

  const receiver = await opened(readScenarioFile(writeScenarioFile(scenarioOf(sender))));
  const length = scenarioOf(sender).steps.length + 30;
  const future = futureOf(sender, length);
  expect(future).toHaveLength(length);
  expect(futureOf(receiver, length)).toEqual(future);
});

test("a wipe leaves the run live, and one undo takes back the new id too", async () => {
  const scenario = formed(3, { seed: 1 }).scenario();
  const app = await opened(scenario);
  toggleLive(app);
  act(app, { do: "wipe", node: 1 });
  app.wait(1_000);
  expect(app.view.getState().mode).toBe("live");
  expect(scenarioOf(app).cluster.nodes.at(-1)).toEqual({ id: 4, name: "N1′", spare: true });
  app.document.undo();
  expect(scenarioOf(app)).toEqual(scenario);
});

test("a change of settings keeps the fault script", async () => {
  const script = [{ at: 0, do: "heal" }];
  const app = await opened({ ...formed(3, { seed: 1 }).scenario(), autopilot: { seed: 1, script } });
  changeSettings(app, { latency: 20 });
  expect(scenarioOf(app).autopilot).toEqual({ seed: 1, settings: { latency: 20 }, script });
});

describe("on a machine that takes 100 ms for a frame", () => {
  const CHAOTIC = formed(5, { seed: 1, settings: { chaos: true, chaosInterval: 2_000 } }).scenario();
  const waiting = (app) => driverOf(app).getState().session?.simulation.output.length ?? 0;

  /** Live, with steps that the page does not show yet. */
  async function behind(cursor = CHAOTIC.steps.length) {
    const app = await opened(CHAOTIC, 100);
    app.document.goTo(cursor);
    toggleLive(app);
    for (let frame = 0; frame < 500 && waiting(app) === 0; frame++) app.wait(100);
    expect(waiting(app)).toBeGreaterThan(0);
    return app;
  }

  test("the page is updated in every third frame, and on a quick machine in each", async () => {
    const updatesIn30Frames = async (frameMs) => {
      const app = await opened(CHAOTIC, frameMs);
      toggleLive(app);
      app.wait(30 * frameMs);
      return driverOf(app).getState().ticks;
    };
    expect([await updatesIn30Frames(100), await updatesIn30Frames(20)]).toEqual([10, 30]);
  });

  test("the run is that of a quick machine", async () => {
    const length = CHAOTIC.steps.length + 300;
    const future = futureOf(await opened(CHAOTIC, 100), length);
    expect(future).toHaveLength(length);
    expect(future).toEqual(futureOf(await opened(CHAOTIC), length));
  });

  test("a pause shows the steps that were waiting, and one undo takes back all", async () => {
    const app = await behind();
    const length = scenarioOf(app).steps.length + waiting(app);
    toggleLive(app);
    expect(app.document.getState().cursor).toBe(length);
    app.document.undo();
    expect(scenarioOf(app)).toEqual(CHAOTIC);
  });

  test("a pause shows them too when it runs on from an earlier step", async () => {
    const app = await behind(0);
    expect(scenarioOf(app).steps).toEqual(CHAOTIC.steps);
    const made = app.document.getState().cursor + waiting(app);
    toggleLive(app);
    expect(app.document.getState().cursor).toBe(made);
  });

  test.each([
    { kind: "becomeCandidate", node: 1 },
    { kind: "stop", node: 2, frozen: true },
  ])("$kind by hand comes after the steps that were waiting, and the run stays live", async (step) => {
    const app = await behind();
    const [length, at] = [scenarioOf(app).steps.length + waiting(app), clockOf(app)];
    app.document.take([step]);
    expect(scenarioOf(app).steps[length]).toMatchObject({ ...step, at });
    expect(app.view.getState().mode).toBe("live");
  });

  test("going back adds no step, and running on from the end loses none", async () => {
    const app = await behind();
    const shown = scenarioOf(app);
    app.document.goTo(1);
    expect([scenarioOf(app), app.document.getState().cursor]).toEqual([shown, 1]);
    app.document.goTo(shown.steps.length);
    const length = shown.steps.length + 50;
    expect(futureOf(app, length)).toEqual(futureOf(await opened(CHAOTIC), length));
  });

  test("it pauses at the very step of each breakpoint", async () => {
    const app = await opened(CHAOTIC, 100);
    driverOf(app).setState({ speed: 16, breakpoints: ["committed"] });
    for (let round = 0; round < 5; round++) {
      const { cursor } = app.document.getState();
      toggleLive(app);
      app.wait(20_000);
      const { frames } = app.document.getState().run;
      expect(frames.slice(cursor + 1).filter(({ milestone }) => milestone === "committed")).toEqual([frames.at(-1)]);
    }
  });
});
