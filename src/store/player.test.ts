import { expect, test } from "vitest";
import { turnTo } from "../lessons/reading";
import { N3_WINS, SAMPLE } from "../lessons/sample.testing";
import { newScenario, plainCluster } from "../scenario/scenario";
import { setTitle } from "../scenario/title";
import { addNode, runLive, stepOnce, toggleLive, write } from "./autopilot/commands";
import { FakeBrowser } from "./fakeBrowser.testing";
import { playSolution } from "./lessons/navigation";
import { playerOf } from "./player";

const SIX_STEPS = newScenario(plainCluster(3), Array(6).fill({ kind: "heal" }));
const TASK = turnTo(SAMPLE, 2);

async function opened(scenario?, cursor = scenario?.steps.length) {
  const app = await new FakeBrowser().open();
  if (scenario) app.document.openScenario({ scenario, cursor });
  return app;
}

const where = (app) => [app.view.getState().mode, app.document.getState().cursor];
const toggleReplay = (app) => playerOf(app).send({ type: "toggleReplay" });

test("Play steps to the end and stops there, and from the end it starts again", async () => {
  const app = await opened(SIX_STEPS, 4);
  toggleReplay(app);
  expect(where(app)).toEqual(["replaying", 5]);
  app.wait(1100);
  expect(where(app)).toEqual(["replaying", 6]);
  app.wait(1100);
  expect(where(app)).toEqual(["manual", 6]);
  toggleReplay(app);
  expect(where(app)).toEqual(["replaying", 0]);
});

test.each([
  ["Pause", toggleReplay, ["manual", 3]],
  ["a step back", (app) => app.document.goTo(2), ["manual", 2]],
  ["an edit", (app) => app.document.edit(({ scenario }) => setTitle(scenario, "Edited")), ["manual", 3]],
  ["a skip ahead", (app) => app.document.goTo(4), ["replaying", 5]],
  ["going to the start", (app) => app.document.goTo(0), ["replaying", 1]],
])("a replay after %s", async (_, act, expected) => {
  const app = await opened(SIX_STEPS, 2);
  toggleReplay(app);
  act(app);
  app.wait(1100);
  expect(where(app)).toEqual(expected);
});

test("a replay stops at its condition, which the next Play does not inherit", async () => {
  const app = await opened(SIX_STEPS, 0);
  playerOf(app).send({ type: "replay", until: ({ index }) => index >= 3 });
  app.wait(20_000);
  expect(where(app)).toEqual(["manual", 3]);
  toggleReplay(app);
  app.wait(20_000);
  expect(where(app)).toEqual(["manual", 6]);
});

test("a live run stops at its condition, and is one step of undo", async () => {
  const app = await opened();
  const before = app.document.getState().scenario;
  runLive(app, ({ milestone }) => milestone === "elected");
  app.wait(60_000);
  expect(app.view.getState().mode).toBe("manual");
  expect(app.document.getState().frame.milestone).toBe("elected");
  app.document.undo();
  expect(app.document.getState().scenario).toBe(before);
});

test.each([
  ["a write", (app) => write(app), "live"],
  ["a fault by hand", (app) => app.document.take([{ kind: "stop", node: 2 }]), "live"],
  ["a new node", addNode, "live"],
  ["Pause", toggleLive, "manual"],
  ["One step", stepOnce, "manual"],
  ["a step back", (app) => app.document.goTo(app.document.getState().cursor - 1), "manual"],
  ["Undo", (app) => app.document.undo(), "manual"],
  ["other work", (app) => app.document.openScenario({ scenario: SIX_STEPS, cursor: 6 }), "manual"],
])("a live run after %s", async (_, act, mode) => {
  const app = await opened();
  toggleLive(app);
  app.wait(5000);
  act(app);
  const { cursor } = app.document.getState();
  app.wait(10_000);
  expect(app.view.getState().mode).toBe(mode);
  expect(app.document.getState().cursor > cursor).toBe(mode === "live");
});

test("a lesson plays its steps to the end, unless the learner moves the cursor", async () => {
  const [watched, interrupted] = [await opened(TASK), await opened(TASK)];
  const start = TASK.steps.length;
  for (const app of [watched, interrupted]) {
    playSolution(app);
    app.wait(700);
    expect(where(app)).toEqual(["lesson", start + 2]);
  }
  interrupted.document.goTo(start + 3);
  for (const app of [watched, interrupted]) app.wait(10_000);
  expect(where(watched)).toEqual(["manual", start + N3_WINS.length]);
  expect(where(interrupted)).toEqual(["manual", start + 3]);
});

const STARTS = { replaying: toggleReplay, live: toggleLive, lesson: playSolution };
const PAIRS = Object.keys(STARTS).flatMap((a) => Object.keys(STARTS).flatMap((b) => (a === b ? [] : [[a, b]])));

test.each(PAIRS)("%s gives way to %s, and one pause stops both", async (first, second) => {
  const app = await opened(TASK);
  STARTS[first](app);
  app.wait(100);
  expect(app.view.getState().mode).toBe(first);
  STARTS[second](app);
  app.wait(100);
  expect(app.view.getState().mode).toBe(second);
  playerOf(app).send({ type: "pause" });
  const paused = app.document.getState();
  app.wait(10_000);
  expect(app.document.getState()).toBe(paused);
});
