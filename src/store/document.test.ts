import { beforeEach, expect, test } from "vitest";
import { addBranch, renameBranch, switchBranch } from "../scenario/branches";
import { newScenario, plainCluster } from "../scenario/scenario";
import { setTitle } from "../scenario/title";
import { createDocument } from "./document";
import { createNotices } from "./notices";

const { getState, subscribe, edit, noteTyping, openScenario, redo, undo } = createDocument(createNotices());

const FORKED = addBranch(newScenario(plainCluster(2)), { steps: [{ kind: "heal" }] });

beforeEach(() => openScenario({ scenario: FORKED, cursor: 0 }));

test.each([
  ["outlasts a switch of branch", (scenario) => switchBranch(scenario, "Main"), "Undone"],
  ["ends at a rename", (scenario) => renameBranch(scenario, "Branch 2", "Other"), undefined],
])("Redo %s", (_, change, title) => {
  edit(({ scenario }) => setTitle(scenario, "Undone"));
  undo();
  edit(({ scenario }) => change(scenario));
  redo();
  expect(getState().scenario.title).toBe(title);
});

test("what is being typed goes to its own work when another is opened", () => {
  const titles = [];
  const stop = subscribe(({ scenario }) => titles.push(scenario.title));
  noteTyping((scenario) => setTitle(scenario, "Typed"));
  openScenario({ scenario: FORKED, cursor: 0 });
  stop();
  expect(titles).toEqual(["Typed", undefined]);
});
