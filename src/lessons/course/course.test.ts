import { describe, expect, test } from "vitest";
import { brokenProperties } from "../../analysis/brokenProperties";
import { meetsGoal } from "../../analysis/goals";
import { prospectsOf } from "../../analysis/winners";
import { holdBack } from "../../engine/network";
import { lastFrame, paramsOf, replay } from "../../engine/replay";
import { findEnvelope } from "../../engine/traffic";
import { nodeOf } from "../../model/cluster";
import { sizeOf } from "../../model/nodeSet";
import { currentBranch } from "../../scenario/branches";
import { linkTo, readLink } from "../../scenario/link";
import { isDelivery, plainCluster } from "../../scenario/scenario";
import { openPageOf, pagesOf, startOf } from "../pages";
import { choose, hasLeftPage, isPredicting, reveal, showSolution, tryAfresh, turnTo } from "../reading";
import { choiceOf } from "../shown";
import { restOfSolution } from "../solutions";
import { stepsToGoal } from "../tasks";
import { COURSE } from ".";
import { buildLesson } from "./script";

const node = (frame, id) => nodeOf(frame.cluster, id);
const leaders = (frame) => frame.cluster.nodes.filter((n) => n.electionWon).map((n) => n.localNode);
const holds = (frame, id) => node(frame, id).lastAcceptedState.value;
const committed = (frame, value) => meetsGoal(frame, { kind: "committed", value });
const lost = (frame, value) => meetsGoal(frame, { kind: "lost", value });
const refusal = ({ outcome }) => (outcome.type === "refused" ? outcome.rule : null);

/** By lesson, for each question in turn: how its right choice begins, and what the model must do for that to be true. */
const TRUTHS = {
  majorities: [
    ["Nobody", (end) => leaders(end).length === 0 && [1, 3].every((id) => sizeOf(node(end, id).joinVotes) === 2)],
    ["One", (end) => sizeOf(node(end, 4).joinVotes) === 1 && refusal(end) === "startJoin.higherTerm"],
  ],
  terms: [
    ["It refuses", (end) => refusal(end) === "startJoin.higherTerm"],
    ["Both", (end) => leaders(end).join() === "1,3"],
  ],
  commit: [
    ["Not until", (end, start) => committed(start, "a") && !start.logs[2].appliedAt && end.logs[2].appliedAt > 0],
    ["Yes", (end) => committed(end, "b") && holds(end, 3) === "a" && node(end, 1).currentTerm === 1],
  ],
  network: [
    ["No", (end) => !refusal(end) && !committed(end, "a") && sizeOf(node(end, 1).publishVotes) === 1],
    ["It accepts", (end, start) => holds(start, 3) === "" && holds(end, 3) === "b" && committed(end, "b")],
    ["“b”", (end) => holds(end, 3) === "b" && refusal(end) === "publish.newerVersion"],
  ],
  failover: [
    ["No", (end) => !leaders(end).includes(3) && refusal(end) === "join.acceptedVersion"],
    [
      "1.2",
      (end, start) =>
        !start.logs[2].appliedAt && holds(start, 2) === "b" && end.outcome.sent.state.version === 3 && !lost(end, "b"),
    ],
  ],
  restarts: [
    ["No", (end, start) => leaders(start).join() === "1" && leaders(end).length === 0],
    ["No", (end) => leaders(end).length === 0 && refusal(end) === "join.startedSinceRestart"],
    ["N3 wins, and “a” is lost", (end, start) => !lost(start, "a") && lost(end, "a") && leaders(end).includes(3)],
  ],
  voters: [
    ["No", (end) => sizeOf(node(end, 1).publishVotes) === 1 && !committed(end, "b")],
    ["Yes", (end) => committed(end, "c") && sizeOf(node(end, 1).publishVotes) === 1],
  ],
  bootstrap: [
    ["No", (end) => leaders(end).length === 0 && refusal(end) === "join.bootstrapped"],
    ["N1 leads term 1 as well", (end) => meetsGoal(end, { kind: "violated", property: "election_safety" })],
  ],
  "pre-voting": [
    ["It stops leading", (end, start) => leaders(start).join() === "1" && leaders(end).length === 0],
    ["It leads on, in term 1", (end) => end.outcome.refusal && meetsGoal(end, { kind: "leads", node: 1, term: 1 })],
  ],
  progress: [
    ["No", (end) => !committed(end, "a") && refusal(end) === "publish.sameTerm"],
    ["No", (end) => end.period.hypotheses.every(({ holds }) => holds) && !leaders(end).includes(3)],
  ],
  "raft-and-paxos": [
    ["One", (end, start) => holds(start, 3) === "a" && holds(end, 3) === "e" && end.index === start.index + 2],
    ["N2 votes, and N3 refuses", (end) => node(end, 2).currentTerm === 2 && refusal(end) === "join.acceptedVersion"],
  ],
  chosen: [
    [
      "No",
      (end) =>
        !committed(end, "a") &&
        prospectsOf(paramsOf(plainCluster(5)), end).every(
          ({ candidate, verdict }) => (verdict === "loses") === (holds(end, candidate) !== "a"),
        ),
    ],
    ["It refuses", (end) => refusal(end) === "publish.sameTerm" && node(end, 3).currentTerm === 3],
  ],
  "voting-rule": [
    ["Yes", (end, start) => committed(start, "c") && leaders(end).join() === "1" && lost(end, "c")],
    ["Neither", (end) => leaders(end).length === 0 && !lost(end, "c") && refusal(end) === "join.acceptedVersion"],
  ],
  "flexible-quorums": [
    [
      "No",
      (end) =>
        committed(end, "a") &&
        sizeOf(node(end, 3).joinVotes) === 2 &&
        !node(end, 3).electionWon &&
        refusal(end) === "join.acceptedTerm",
    ],
    ["Both", (end) => [1, 3].every((id) => meetsGoal(end, { kind: "leads", node: id, term: 1 }))],
    ["No", (end) => committed(end, "a") && sizeOf(node(end, 2).joinVotes) === 3 && !node(end, 2).electionWon],
  ],
};

/** The scenario at each page, as a learner who only turns pages meets it. */
function readThrough(script) {
  let scenario = buildLesson(script);
  return pagesOf(scenario).map((_, number) => {
    scenario = turnTo(scenario, number);
    return scenario;
  });
}

test("the course has its own id for each lesson", () => {
  expect(COURSE.map(({ id }) => id)).toEqual(Object.keys(TRUTHS));
});

describe.each(COURSE)("$title", (script) => {
  const visits = readThrough(script);
  const ofKind = (kind) => visits.filter((scenario) => openPageOf(scenario).kind === kind);

  test("every page shows its own run and nothing later, and survives a link", async () => {
    for (const scenario of visits) {
      expect(currentBranch(scenario)).toMatchObject(startOf(openPageOf(scenario)));
      expect(scenario.branches).toBeUndefined();
      expect(hasLeftPage(scenario)).toBe(false);
      expect((await readLink(await linkTo({ scenario, cursor: 0 }, ""))).scenario).toEqual(scenario);
    }
  });

  test("every step is one that the picture offers, and only a question's outcome is refused", () => {
    const mayBeRefused = new Set(ofKind("question").flatMap((scenario) => openPageOf(scenario).outcome));
    for (const scenario of visits) {
      const { frames, steps } = replay(showSolution(scenario));
      for (const [at, step] of steps.entries()) {
        const where = `page ${scenario.lesson.page + 1}, step ${at + 1}`;
        expect(refusal(frames[at + 1]), where).not.toBe("message.sent");
        if (!mayBeRefused.has(step)) expect(refusal(frames[at + 1]), where).toBeNull();
        if (!isDelivery(step) || script.id === "bootstrap") continue;
        const envelope = findEnvelope(frames[at].traffic, step);
        expect(holdBack(frames[at].network, envelope.from, step.node), where).toBeNull();
      }
    }
  });

  test("with every rule on and one bootstrap, nothing breaks", () => {
    for (const scenario of visits.map(showSolution)) {
      const firstVoters = new Set(scenario.steps.flatMap((step) => step.configuration?.join() ?? []));
      if (scenario.cluster.rulesOff || scenario.cluster.rules || firstVoters.size > 1) continue;
      expect(brokenProperties(lastFrame(replay(scenario)))).toEqual([]);
    }
  });

  test("each right answer is what the model does", () => {
    const questions = ofKind("question");
    expect(questions).toHaveLength(TRUTHS[script.id].length);
    for (const [at, scenario] of questions.entries()) {
      const [words, isTrue] = TRUTHS[script.id][at];
      const { choices, answer, text } = openPageOf(scenario);
      const revealed = choose(scenario, 0);
      expect([isPredicting(scenario), isPredicting(revealed)]).toEqual([true, false]);
      expect(choices.filter((choice) => choice.startsWith(words))).toEqual([choices[answer]]);
      expect(isTrue(lastFrame(replay(revealed)), lastFrame(replay(scenario))), text).toBe(true);
    }
  });

  test("a presenter's reveal plays the outcome, and leaves the question unanswered", () => {
    for (const scenario of ofKind("question")) {
      const [shown, { page }] = [reveal(scenario), scenario.lesson];
      expect([shown.steps, choiceOf(shown), hasLeftPage(shown)]).toEqual([choose(scenario, 0).steps, null, false]);
      expect(turnTo(turnTo(shown, 0), page)).toEqual(scenario);
      expect(isPredicting(tryAfresh(choose(scenario, 0), page))).toBe(true);
    }
  });

  test("each task is open at its start, and met by the last step of its solution", () => {
    expect(ofKind("task").length).toBeGreaterThan(0);
    for (const scenario of ofKind("task")) {
      const task = openPageOf(scenario);
      expect(stepsToGoal(replay(scenario), task), task.text).toBeNull();
      expect(stepsToGoal(replay(showSolution(scenario)), task), task.text).toBe(task.outcome.length);
      expect(restOfSolution(replay(scenario), task.steps.length, task), task.text).toEqual(task.outcome);
    }
  });
});
