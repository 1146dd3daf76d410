import { expect, test } from "vitest";
import { readVectors } from "../../fixtures/vectors/read";
import { randomRun } from "../engine/randomRuns.testing";
import { lastFrame, replay } from "../engine/replay";
import { BLANK_STATE, keyId } from "../model/clusterState";
import { isCommitted } from "../model/sent";
import { factsOf } from "../properties/facts";
import { commitStatusesOf, writesValue } from "./commitStatus";
import { meetsGoal } from "./goals";
import { isFinal } from "./isFinal";

const keyOf = (id) => ({ term: Number(id.split(".")[0]), version: Number(id.split(".")[1]) });

const publish = (id, parent, value = "", from = 1) =>
  ({
    kind: "publishRequest",
    from,
    state: { ...BLANK_STATE, ...keyOf(id), value },
    parentTerm: keyOf(parent).term,
    parentVersion: keyOf(parent).version,
  }) as const;

const commit = (id, from = 1) => ({ kind: "applyCommit", from, ...keyOf(id) }) as const;

const statuses = (messages) => commitStatusesOf(factsOf(messages)).map(({ status }) => status);

const A = publish("1.1", "0.0");

test.each([
  ["a state is pending until it commits", [A], ["pending"]],
  ["a rival that has not committed decides nothing", [A, publish("2.1", "0.0")], ["pending", "pending"]],
  ["a rival's commit loses it", [A, publish("2.1", "0.0"), commit("2.1")], ["lost", "committed"]],
  ["a commit commits what it builds on", [A, publish("2.2", "1.1"), commit("2.2")], ["committed", "committed"]],
  [
    "a state that one term skipped can commit under a later one",
    [A, publish("2.1", "0.0"), publish("3.2", "1.1"), commit("3.2")],
    ["committed", "lost", "committed"],
  ],
  ["a commit that a later state skips is lost", [A, commit("1.1"), publish("2.1", "0.0")], ["lostCommit", "pending"]],
  [
    "what only a lost commit built on is lost with it",
    [A, publish("2.2", "1.1"), commit("2.2"), publish("3.1", "0.0")],
    ["lostCommit", "lostCommit", "pending"],
  ],
  [
    "of two states with one key, each needs its own commit",
    [A, publish("1.1", "0.0", "b", 2), commit("1.1", 2)],
    ["pending", "committed"],
  ],
])("%s", (_, messages, expected) => {
  expect(statuses(messages)).toEqual(expected);
});

test("a state that carries on its parent's value writes none", () => {
  const publications = [A, publish("1.2", "1.1", "a"), publish("1.3", "1.2", "a"), publish("1.4", "1.3", "b")];
  const { sent } = factsOf(publications);
  expect(publications.map((publication) => writesValue(sent, publication))).toEqual([false, true, false, true]);
});

test("with every rule on, a status that is decided never changes", () => {
  const seen = new Set();
  for (let seed = 1; seed <= 30; seed++) {
    const decided = new Map();
    for (const { audit } of randomRun({ seed, steps: 250 }).frames) {
      for (const { publication, status } of commitStatusesOf(audit.facts)) {
        const id = keyId(publication.state);
        if (decided.has(id) && decided.get(id) !== status) expect.fail(`Seed ${seed}: ${id} became ${status}`);
        if (status !== "pending") decided.set(id, status);
        seen.add(status);
      }
    }
  }
  expect([...seen].sort()).toEqual(["committed", "lost", "pending"]);
});

test("a commit is lost in just those counterexamples that meet the search's goal of losing one", () => {
  const verdicts = readVectors("counterexamples.jsonl").flatMap(({ scenario, known }) => {
    if (!known) return [];
    const frame = lastFrame(replay({ ...scenario, steps: known }));
    const isLost = commitStatusesOf(frame.audit.facts).some(({ status }) => status === "lostCommit");
    expect(isLost, scenario.title).toBe(meetsGoal(frame, { kind: "lost" }));
    return isLost;
  });
  expect(new Set(verdicts).size).toBe(2);
});

test("with every rule on, a card and the tree of states agree on what is committed", () => {
  let builtOn = 0;
  for (let seed = 0; seed < 20; seed++) {
    const { facts } = lastFrame(randomRun({ seed, steps: 400 })).audit;
    for (const { publication, status } of commitStatusesOf(facts)) {
      expect(isFinal(facts, publication.state)).toBe(status === "committed");
      if (status === "committed" && !isCommitted(facts.sent, publication.state)) builtOn++;
    }
  }
  expect(builtOn).toBeGreaterThan(0);
});
