import { describe, expect, test } from "vitest";
import {
  added,
  applied,
  elected,
  idOf,
  line,
  node,
  noise,
  removed,
  started,
  warning,
} from "../../../fixtures/logs/lines";
import { EXPECTED, paste } from "../../../fixtures/logs/pastes";
import { atInfo, RECORDINGS, recording, recordsOf, skewed, without } from "../../../fixtures/logs/recordings";
import { lastFrame, replay } from "../../engine/replay";
import { Random } from "../../random/random";
import { readScenarioFile, writeScenarioFile } from "../../scenario/file";
import { replayOf } from "./replay";
import { endOf, historyFrom, replayFrom } from "./replay.testing";

const sentences = ({ incidents }) => incidents.map(({ summary }) => summary);
const isApplied = /\[(n\d)\] .*term: (\d+), version: (\d+), reason: (?:Publication|ApplyCommitRequest)/g;

/** The model takes every inferred step, and breaks no theorem that the whole logs do not. */
function expectSound({ scenario, refusals, sources }, isSplit = false) {
  const { frames } = replay(scenario);
  expect(refusals).toEqual([]);
  expect(frames.filter(({ step, outcome }) => step?.inferred && outcome.type === "refused")).toEqual([]);
  expect(scenario.steps.map(({ inferred = false }) => inferred)).toEqual(sources.map((source) => source === null));
  if (!isSplit) expect(lastFrame({ frames }).firstViolations).toEqual([]);
}

describe.each(RECORDINGS)("the recording %s", (name) => {
  const logs = recording(name);
  const isSplit = name === "two-clusters";

  test("at INFO has each logged commit, and the leaders that TRACE shows, whatever the clocks", async () => {
    const info = logs.map(atInfo);
    const result = await replayFrom(info.map((log, at) => skewed(log, 6_000 * at)));
    expectSound(result, isSplit);
    const commits = result.scenario.steps.filter(({ kind, inferred }) => kind === "commit" && !inferred);
    expect(commits.map(({ node, term, version }) => `n${node} ${term} ${version}`).sort()).toEqual(
      [...info.join("").matchAll(isApplied)].map((match) => match.slice(1).join(" ")).sort(),
    );
    const whole = await replayFrom(logs);
    // Which follower is the first to lose a leader is a matter of milliseconds.
    const told = (each) => sentences({ incidents: each.incidents.filter(({ kind }) => kind !== "leaderLost") }).sort();
    expect(told(result)).toEqual(told(whole));
    expect(endOf(whole.scenario).commits).toEqual(expect.arrayContaining(endOf(result.scenario).commits));
  });

  test("at DEBUG, which has the votes without the voters, shows no disagreement", async () => {
    expectSound(await replayFrom(logs.map((log) => without(log, /^\[[^\]]*\]\[TRACE/))), isSplit);
  });

  test("opens without any one log, with one alone, and cut at either end", async () => {
    const part = (from, to) => (log) => {
      const records = recordsOf(log);
      return records.slice(from * records.length, to * records.length).join("");
    };
    const inputs = [logs, logs.map(atInfo)].flatMap((all) => [
      ...all.flatMap((log) => [[log], all.filter((other) => other !== log)]),
      all.map(part(0.3, 1)),
      all.map(part(0.6, 1)),
      all.map(part(0, 0.6)),
    ]);
    for (const input of inputs) {
      const history = await historyFrom(input);
      if (history) expectSound(replayOf(history), isSplit);
      else expect(input.join("")).not.toMatch(/reason: (Publication|ApplyCommitRequest)/);
    }
  });
});

test("the leader's commits are all there without its log", async () => {
  const logs = recording("publish-timeout");
  const result = await replayFrom(logs.slice(0, 2));
  expect(endOf(result.scenario).commits).toEqual(endOf((await replayFrom(logs)).scenario).commits);
  expect(result.nodes.map(({ log }) => log)).toEqual(["trace", "trace", "none"]);
  expect(new Set(result.scenario.steps.filter(({ inferred }) => inferred).map(({ node }) => node))).toEqual(
    new Set([3]),
  );
});

test.each(RECORDINGS)("%s at INFO needs each of its inferred steps", async (name) => {
  const { scenario } = await replayFrom(recording(name).map(atInfo));
  const outcomesOf = (steps) =>
    replay({ ...scenario, steps })
      .frames.flatMap(({ step, outcome, milestone }) => (step?.inferred ? [] : `${outcome.type} ${milestone}`))
      .join();
  const isNeeded = (spared) =>
    outcomesOf(scenario.steps.filter((step) => step !== spared)) !== outcomesOf(scenario.steps);
  expect(scenario.steps.filter((step) => step.inferred && !isNeeded(step))).toEqual([]);
});

test("logs that begin in a late term cost one election, and tell what happened", async () => {
  const left = `node-left[${node("a")} reason: disconnected], term: 58, version: 90002, delta: ${removed("a")}`;
  const result = await replayFrom([
    [
      applied(0, "b", "a", [57, 90_000], added("c")),
      applied(9, "b", "b", [58, 90_001]),
      line(10, "b", left),
      applied(11, "b", "b", [58, 90_002], removed("a")),
    ].join("\n"),
    [applied(0, "c", "a", [57, 90_000]), applied(9, "c", "b", [58, 90_001])].join("\n"),
  ]);
  expectSound(result);
  expect(sentences(result)).toEqual([
    "a is elected in term 57.",
    "c joins the cluster.",
    "b is elected in term 58.",
    "a leaves the cluster.",
  ]);
  expect(result.scenario.steps.at(-1)).toMatchObject({ kind: "removeMember", node: 2, from: 1, cause: "disconnected" });
  expect(result.scenario.steps.filter(({ node, term }) => node === 1 && term === 58)).toEqual([]);
  expect(result.scenario.steps.length).toBeLessThan(45);
});

test("a warning's voters are used in place of a guess", async () => {
  const logs = [applied(0, "a", "a", [4, 10], added("b", "c", "d", "e")), warning(30, ["a"])];
  const { scenario, summary } = await replayFrom([logs.join("\n")]);
  expect(scenario.cluster.bootstrapConfigurations).toEqual([[1, 2, 3]]);
  expect(summary.join()).not.toContain("assumed");
});

test("a name that comes back with another id is a new node", async () => {
  const logs = [
    started(0, "b"),
    applied(1, "b", "a", [1, 1]),
    started(10, "b", idOf("new")),
    applied(12, "b", "a", [1, 5]),
  ];
  const result = await replayFrom([
    logs.join("\n"),
    [elected(0, "a", 1).replace("11", "1"), applied(1, "a", "a", [1, 1], added("b", "c"))].join("\n"),
  ]);
  expectSound(result);
  expect(result.nodes.map(({ name }) => name)).toEqual(["a", "b", "b", "c"]);
  expect(result.scenario.steps.filter(({ inferred, node }) => !inferred && node !== 1)).toMatchObject([
    { kind: "commit", node: 2 },
    { kind: "replaceDisk", node: 2, successor: 3 },
    { kind: "commit", node: 3 },
  ]);
});

test("a disk that comes back with another cluster's UUID was bootstrapped unsafely", async () => {
  const start = (second, uuid) => [started(second, "b"), line(second, "b", `cluster UUID [${uuid}]`)];
  const logs = [
    ...start(0, "old"),
    applied(1, "b", "a", [4, 9], added("c")),
    ...start(60, "new"),
    applied(61, "b", "b", [5, 10]),
  ];
  const result = await replayFrom([logs.join("\n")]);
  expectSound(result, true);
  const after = result.scenario.steps.slice(result.scenario.steps.findIndex(({ kind }) => kind === "unsafeBootstrap"));
  expect([after[0].inferred, new Set(after.map(({ node }) => node))]).toEqual([true, new Set([2])]);
});

describe("a large cluster", () => {
  const names = (prefix, count) => Array.from({ length: count }, (_, at) => `${prefix}-${at}-`);

  test("keeps the eligible nodes and the data node that left, and counts the rest", async () => {
    const data = names("data", 400).map((name) => node(name, { roles: "d" }));
    const changes = [added("b", "c"), added(...data), `removed {${data[77]}}`, added(data[77])];
    const result = await replayFrom([
      changes.map((change, at) => applied(at, "a", "a", [3, at + 1], change)).join("\n"),
    ]);
    expectSound(result);
    expect(result.nodes.map(({ name }) => name)).toEqual(["a", "b", "c", "data-77-"]);
    expect(result.scenario.cluster.nodes[3]).toEqual({ id: 4, eligible: false });
    expect(result.leftOut).toEqual({ nodes: 399, eligible: 0, joins: 399, departures: 0 });
    expect(sentences(result)).toContain("data-0-, data-1-, data-2- and 397 other nodes join the cluster.");
  });

  test("with more eligible nodes than a run holds keeps the leaders, and says that its quorums differ", async () => {
    const result = await replayFrom([
      applied(0, "y", "y", [1, 1], added(...names("m", 60))),
      applied(5, "z", "z", [2, 2], removed("y")),
    ]);
    expectSound(result);
    expect(result.nodes.map(({ name }) => name).slice(13)).toEqual(["y", "z"]);
    expect(result.summary).toContain("That includes 47 eligible nodes, so the run’s quorums may not be the cluster’s.");
  });
});

test("the scenario and the summary hold no name, id, address or line", async () => {
  const logs = recording("grow-shrink").map((log) => log.replace(/(?<=[[{])n(?=\d[\]}])/g, "secret"));
  const { scenario, summary, nodes } = await replayFrom(logs);
  expect(nodes[0].name).toBe("secret1");
  expect(JSON.stringify([scenario, summary])).not.toMatch(
    /secret|127\.0|\.log|"(?!last\w+"|bootstrapC)[\w-]{22}"|handle/,
  );
});

test("logs with no election or commit have no history", async () => {
  expect(await historyFrom([noise(0, "a"), warning(1, ["a"]), started(0, "a"), ""])).toBeNull();
});

test("damaged logs give a valid scenario, or none", async () => {
  const random = new Random(1);
  const below = (count) => random.between(0, count - 1);
  const inputs = [...Object.keys(EXPECTED).map((name) => [paste(name)]), ...Array(25).fill(recording("kill-leader"))];
  const damages = [
    () => "",
    (record) => `${record.slice(0, below(record.length))}\n`,
    (record) => record.replace(/(?<=(?:term|version)\W{1,2})\d+/, () => ["0", "3", "9".repeat(30)][below(3)]),
    (record) => record.replace(/\{n\d\}\{[^}]*\}/, "{...}{...}"),
    (record) => record.repeat(2),
  ];
  for (const logs of inputs) {
    const history = await historyFrom(
      logs.map((log) =>
        recordsOf(log)
          .map((record) => damages[below(40)]?.(record) ?? record)
          .join(""),
      ),
    );
    const scenario = history && replayOf(history).scenario;
    if (scenario) expect(readScenarioFile(writeScenarioFile(scenario))).toEqual(scenario);
  }
});
