import { expect, test } from "vitest";
import { asDraft } from "../../lessons/drafts";
import { withLesson } from "../../lessons/pages";
import { turnTo } from "../../lessons/reading";
import { N3_WINS, SAMPLE } from "../../lessons/sample.testing";
import { handout, holdsAttempt } from "../../lessons/sharing";
import { readLink } from "../../scenario/link";
import { newScenario, plainCluster } from "../../scenario/scenario";
import { FakeBrowser } from "../fakeBrowser.testing";

const draft = asDraft(withLesson(SAMPLE, { exercise: true }));
const another = withLesson(draft, { pages: draft.lesson.pages.map((page) => ({ ...page, text: "Another" })) });

test.each([
  ["a student", [], true],
  ["the author of another exercise", [another], true],
  ["its teacher", [draft], false],
])("when %s solves the students' copy, the address holds the steps only as an answer", async (_, kept, isAnswer) => {
  const app = await new FakeBrowser().open();
  for (const scenario of [...kept, turnTo(handout(draft), 2)])
    app.document.openScenario({ scenario, cursor: scenario.steps.length });
  app.document.take(N3_WINS);
  await app.persistence.list();
  expect(holdsAttempt((await readLink(app.environment.location.hash)).scenario)).toBe(isAnswer);
  expect(holdsAttempt((await app.reload()).document.getState().scenario)).toBe(true);
});

test("a long run reaches the address after a second's pause, and a reload before then keeps its last step", async () => {
  const app = await new FakeBrowser().open();
  app.document.openScenario(newScenario(plainCluster(3), Array(10_000).fill({ kind: "heal" })));
  await app.persistence.list();
  app.document.take([{ kind: "stop", node: 1 }]);
  app.wait(1_100);
  await expect.poll(() => app.environment.location.hash).toMatch(/^#v1\.10001\./);
  app.document.take([{ kind: "stop", node: 2 }]);
  app.wait(500);
  expect((await app.reload()).document.getState().frame.step).toEqual({ kind: "stop", node: 2 });
});
