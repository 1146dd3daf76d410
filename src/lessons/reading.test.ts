import fc from "fast-check";
import { expect, test } from "vitest";
import { deliverabilityOf } from "../analysis/pendingMessages";
import { advance } from "../engine/advance";
import { lastFrame, replay } from "../engine/replay";
import { findEnvelope } from "../engine/traffic";
import { branchNames, otherBranches } from "../scenario/branches";
import { setRulesOff } from "../scenario/edits";
import { validateScenario } from "../scenario/format/validate";
import { isDelivery } from "../scenario/scenario";
import { takeSteps } from "../scenario/takeSteps";
import { isToolAllowed } from "../scenario/tools";
import { asDraft, newPage, obstaclesIn, visit, withPages } from "./drafts";
import { openPageOf, pagesOf, storedPages, withLesson } from "./pages";
import { countsVote, stands, votes } from "./parts";
import { choose, hasLeftPage, returnToPage, turnTo } from "./reading";
import { N3_WINS, SAMPLE } from "./sample.testing";
import { handout } from "./sharing";
import { restOfSolution, withImpliedSteps } from "./solutions";
import { stepsToGoal } from "./tasks";

const taking = (scenario, steps, cursor = scenario.steps.length) => takeSteps({ scenario, cursor }, steps).scenario;

test("pages are stored from where they part, and read back the same", () => {
  const steps = fc.array(fc.constantFrom(stands(1, 1), stands(2, 1)), { maxLength: 5 });
  const page = fc.record({ kind: fc.constant("task"), text: fc.constant(""), steps, outcome: steps });
  fc.assert(
    fc.property(fc.array(page), (pages) => {
      expect(pagesOf({ lesson: { pages: storedPages(pages) } })).toEqual(pages);
    }),
    { seed: 1 },
  );
});

test("a question's outcome arrives with its answer, and stays", () => {
  const asked = turnTo(SAMPLE, 1);
  expect(asked.steps).toHaveLength(4);
  const answered = choose(asked, 1);
  expect(answered.steps.at(-1)).toEqual(votes(2, 1, 1));
  expect(turnTo(answered, 0).steps).toHaveLength(3);
  expect(turnTo(turnTo(answered, 0), 1)).toEqual(answered);
});

test("wandering off is noticed, and is kept as a branch on returning", () => {
  for (const cursor of [1, 3]) {
    const away = taking(SAMPLE, [stands(2, 7)], cursor);
    const back = returnToPage(away);
    expect([hasLeftPage(away), hasLeftPage(back)]).toEqual([true, false]);
    expect(back.steps).toEqual(SAMPLE.steps);
    expect(otherBranches(back)).toEqual([{ name: "Page 1, try 1", steps: away.steps, rulesOff: [] }]);
  }
});

test("a task reopens at the last try, and a try under other rules solves nothing", () => {
  const task = openPageOf(turnTo(SAMPLE, 2));
  const solved = taking(turnTo(SAMPLE, 2), N3_WINS);
  expect(stepsToGoal(replay(turnTo(turnTo(solved, 1), 2)), task)).toBe(5);
  const bent = setRulesOff(solved, ["quorum.strictMajority"]);
  expect([hasLeftPage(bent), stepsToGoal(replay(bent), task)]).toEqual([true, null]);
});

test("any walk through a lesson leaves a valid scenario", () => {
  const move = fc.oneof(
    fc.nat(2).map((page) => (scenario) => turnTo(scenario, page)),
    fc.tuple(fc.nat(9), fc.nat(2)).map(
      ([at, node]) =>
        (scenario) =>
          taking(scenario, [stands(node + 1, 3)], Math.min(at, scenario.steps.length)),
    ),
    fc.constant(returnToPage),
  );
  fc.assert(
    fc.property(fc.array(move, { maxLength: 20 }), (moves) => {
      const scenario = moves.reduce((current, next) => next(current), SAMPLE);
      expect(validateScenario(scenario)).toEqual(scenario);
    }),
    { seed: 1 },
  );
});

test("a run from the checker becomes one that a person can take", () => {
  const faults = [
    { kind: "stop", node: 2 },
    { kind: "cut", senders: [3], receivers: [1, 2] },
  ];
  const run = replay(taking(SAMPLE, faults));
  let frame = lastFrame(run);
  for (const step of withImpliedSteps(run.params, frame, [
    votes(3, 3, 1),
    votes(2, 3, 1),
    countsVote(3, 2, 1),
    countsVote(3, 3, 1),
  ])) {
    if (isDelivery(step)) expect(deliverabilityOf(run.params, frame, findEnvelope(frame.traffic, step))).toBe("ready");
    frame = advance(run.params, frame, step);
  }
  expect(frame.milestone).toBe("elected");
});

test("hints keep to the solution through any order of its steps, and leave it once it cannot work", () => {
  const scenario = turnTo(SAMPLE, 2);
  const rest = (steps) => restOfSolution(replay(taking(scenario, steps)), 5 + steps.length, openPageOf(scenario));
  const [asks, own, other, countsOwn, countsOther] = N3_WINS;
  expect(rest([asks, other, countsOther, votes(1, 3, 2)])).toEqual([own, countsOwn, countsOther]);
  expect(rest([votes(2, 1, 5)])).toBeNull();
});

test("an exercise is handed out without the teacher's solution or runs, and with its rules fixed", () => {
  const draft = withLesson(asDraft(taking(turnTo(SAMPLE, 2), [stands(1, 9)], 2)), {
    exercise: true,
    hiddenTools: ["search"],
  });
  const exercise = handout(draft);
  expect(obstaclesIn(draft)).toEqual([]);
  expect(exercise.steps).toEqual(SAMPLE.steps);
  expect(JSON.stringify(exercise)).not.toMatch(/"term":[29]|branch|draft|sample/);
  const allowed = (scenario) => ["search", "rules", "cluster", "hints"].filter((tool) => isToolAllowed(scenario, tool));
  expect(allowed(draft)).toEqual(["search", "rules", "hints"]);
  expect(allowed(exercise)).toEqual(["hints"]);
});

test("a draft says what keeps it from being handed out", () => {
  const [narration, question, task] = pagesOf(SAMPLE);
  const pages = [
    { ...task, steps: [...task.steps, ...N3_WINS] },
    { ...task, outcome: N3_WINS.slice(1, 3) },
    { ...question, choices: ["Yes", " "] },
    { ...narration, text: "" },
  ];
  expect(obstaclesIn(withLesson(withPages(SAMPLE, pages, 0), { exercise: true }))).toEqual([
    "Page 1: its goal is met before the learner does anything.",
    "Page 2: its solution does not meet its goal.",
    "Page 3: a choice is empty.",
    "Page 4: it has no text.",
    "An exercise has one task, on its last page.",
  ]);
});

test("a lesson that grows too large is refused while it is made", () => {
  const scenario = { ...SAMPLE, steps: Array.from({ length: 10_001 }, (_, at) => stands(1, at)) };
  expect(() => withPages(scenario, [newPage({ scenario, cursor: 10_001 }, "narration")], 0)).toThrow("10,000 steps");
});

test("the editor visits a page under other rules without piling up branches", () => {
  const [plain] = pagesOf(SAMPLE);
  const bent = { ...plain, rulesOff: ["join.sameTerm"] };
  const scenario = [bent, plain, bent].reduce((current, page) => visit(current, page).scenario, asDraft(SAMPLE));
  expect(scenario.cluster.rulesOff).toEqual(["join.sameTerm"]);
  expect(branchNames(scenario)).toHaveLength(2);
});

test.each([
  [{ pages: [{ ...SAMPLE.lesson.pages[1], answer: 2 }] }, '"answer" must count'],
  [{ page: 3 }, '"page" must count'],
  [{ pages: [{ kind: "narration", text: "", pointsAt: { nodes: [9] } }] }, "there is no node 9"],
])("a lesson that contradicts itself is refused: %#", (change, message) => {
  expect(() => validateScenario(withLesson(SAMPLE, change))).toThrow(message);
});
