import { expect, test } from "vitest";
import { settled } from "../../fixtures/built/crowds";
import { truthOfExpression } from "../analysis/goals";
import { addNode, write } from "./autopilot/commands";
import { playUntil } from "./breakpoint";
import { FakeBrowser } from "./fakeBrowser.testing";
import { playerOf } from "./player";

const LEADS = "nodes.some(n => n.electionWon)";
const SLOW = `joins.every(j => ${"nodes.every(n => ".repeat(20)}true${")".repeat(21)} && false`;

async function opened(cursor = settled(3).steps.length) {
  const app = await new FakeBrowser().open();
  app.document.openScenario({ scenario: settled(3), cursor });
  return app;
}

const notice = (app) => app.notices.getState().notice?.text;
const firstStepAt = (app, holds, truth = true) =>
  app.document.getState().run.frames.findIndex(({ cluster }) => truthOfExpression({ holds }, cluster) === truth);

function expectStoppedAtFirst(app, holds) {
  app.wait(60_000);
  const step = firstStepAt(app, holds);
  expect([app.view.getState().mode, app.document.getState().cursor]).toEqual(["manual", step]);
  expect(notice(app)).toBe(`Paused at step ${step}: “${holds}” is true.`);
}

test.each([0, undefined])("Play from step %s stops at the first step at which the condition is true", async (from) => {
  const app = await opened(from);
  playUntil(app, LEADS, "replaying");
  expectStoppedAtFirst(app, LEADS);
});

test("a live run stops at the very step, amid those of one moment, also after a node is added", async () => {
  const app = await opened();
  const holds = `responses.filter(r => r.term > 0).length >= ${app.document.getState().frame.cluster.sent.log.size}`;
  playUntil(app, holds, "live");
  app.wait(100);
  addNode(app);
  for (const value of "abc") write(app, value);
  expectStoppedAtFirst(app, holds);
  expect(app.document.getState().run.steps.length).toBe(app.document.getState().cursor);
});

test("it says when the condition is true already, never comes true, or cannot be computed", async () => {
  const app = await opened();
  playUntil(app, LEADS, "live");
  expect([app.view.getState().mode, notice(app)]).toEqual(["manual", expect.stringContaining("is true already")]);
  playUntil(app, "false", "replaying");
  app.wait(60_000);
  expect(notice(app)).toBe("Played to the end, and “false” has not come true.");
  playUntil(app, SLOW, "replaying");
  app.wait(60_000);
  expect(notice(app)).toMatch(new RegExp(`^Paused at step ${firstStepAt(app, SLOW, null)}: .* too much work`));
});

test("a later Play neither stops at the condition nor speaks of it", async () => {
  const app = await opened(0);
  playUntil(app, LEADS, "replaying");
  app.wait(60_000);
  app.notices.dismissNotice();
  playerOf(app).send({ type: "toggleReplay" });
  app.wait(60_000);
  expect([app.document.getState().cursor, notice(app)]).toEqual([settled(3).steps.length, undefined]);
});
