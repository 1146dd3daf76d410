import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { printTrace, variablesOf } from "../../../fixtures/tlc/print";
import { traceText } from "../../../fixtures/tlc/traces";
import { brokenProperties } from "../../analysis/brokenProperties";
import { randomRun } from "../../engine/randomRuns.testing";
import { lastFrame, replay } from "../../engine/replay";
import { MODEL_RULE_IDS } from "../../model/ruleIds";
import { InputError } from "../../scenario/inputError";
import { openText } from "../openText";
import { readLog } from "./log";
import { readTrace } from "./readTrace";

const readOutput = (text) => readTrace(readLog(text));

const WHOLE = traceText("first-commit.txt");
const STATES = WHOLE.slice(WHOLE.indexOf("State 1:"), WHOLE.search(/^\d+ states generated/m));
const DIFF = traceText("half-quorum.txt");
const { steps: STEPS } = readOutput(WHOLE).scenario;

/** Replaces from the given state on, as an altered spec would. */
const altered = (state, pattern, replacement, text = WHOLE) => {
  const at = text.indexOf(`State ${state}:`);
  return text.slice(0, at) + text.slice(at).replaceAll(pattern, replacement);
};

describe("TLC's real output", () => {
  test.each(Object.entries(JSON.parse(traceText("expected.json"))))("%s", async (name, expected) => {
    if (expected.error) return expect(openText(traceText(name))).rejects.toThrow(expected.error);
    const { scenario, cursor, remarks } = await openText(traceText(name));
    const run = replay(scenario);
    const { nodes } = lastFrame(run).cluster;
    expect([scenario.steps.length, cursor]).toEqual([expected.steps, expected.steps]);
    expect(run.frames.slice(1).every(({ outcome }) => outcome.type === "accepted")).toBe(true);
    expect(scenario.cluster.rulesOff ?? []).toEqual(expected.rulesOff);
    for (const rule of expected.rulesOff) expect(remarks.join()).toContain(`${rule} switched off`);
    const broken = brokenProperties(lastFrame(run)).map(({ property }) => property);
    expect(broken).toEqual(expected.breaks ? expect.arrayContaining([expected.breaks]) : []);
    expect(nodes.map((node) => node.currentTerm)).toEqual(expected.finalTerms);
    expect(nodes.map((node) => node.lastAcceptedState.version)).toEqual(expected.finalAcceptedVersions);
  });

  test.each([
    ["simulate-difftrace-strings.txt", 16, ["node-1", "node-2"], undefined, /skip \d+ of the states/],
    ["numbers-tool-difftrace.txt", 6, ["1", "2"], undefined, /^$/],
    ["half-quorum.txt", 8, ["n1", "n2"], ["quorum.strictMajority"], /altered/],
    ["restart-forgets-term.txt", 10, ["n1", "n2"], ["restartAny.notEligible"], /altered/],
    ["stuttering.txt", 3, ["n1"], undefined, /then stutters/],
    ["initial-state.txt", 0, ["n1", "n2"], undefined, /^$/],
  ])("%s", (name, steps, names, rulesOff, remark) => {
    const { scenario, remarks } = readOutput(traceText(name));
    expect(scenario.steps).toHaveLength(steps);
    expect(scenario.cluster.nodes.map((node) => node.name)).toEqual(names);
    expect(scenario.cluster.rulesOff).toEqual(rulesOff);
    expect(remarks.join()).toMatch(remark);
  });

  test("an initial version is the version and the metadata version, and values keep their names", () => {
    const { cluster } = readOutput(traceText("simulated-reconfiguration.txt")).scenario;
    expect(cluster.nodes[2]).toEqual({ id: 3, name: "n3", state: { version: 1, metadataVersion: 1, value: "v1" } });
  });

  test("a change that no rule explains opens the run up to there, and names the fields", () => {
    const { scenario, remarks } = readOutput(altered(5, /joinVotes = \(n1 :> \{\w*/g, "joinVotes = (n1 :> {n3"));
    expect(scenario.steps).toMatchObject(STEPS.slice(0, 3));
    expect(scenario.title).toMatch(/only the first 3 of 10 steps/);
    expect(remarks[0]).toMatch(
      /from state 4 to state 5.*join at n1.*joinVotes\[n1\] is \{n3\} in the trace, \{n\d\} here/,
    );
    expect(scenario.steps[2].note).toBe(remarks[0]);
    expect(readOutput(traceText("votes-kept.txt")).remarks[0]).toMatch(/startJoin at n1.*joinVotes\[n1\] is \{n1\} in/);
  });

  test.each([
    ["descendant", "prevV |-> 0", "prevV |-> 7", 7],
    ["messages", "laVersion |-> 0", "laVersion |-> 7", 3],
    ["initialValue", "initialValue = v1", "initialValue = v7", 4],
  ])("%s is compared too", (variable, from, to, state) => {
    const { scenario, remarks } = readOutput(altered(state, from, to));
    expect(scenario.steps).toHaveLength(state - 2);
    expect(remarks[0]).toMatch(new RegExp(`${variable} (has|is) .*7`));
  });
});

describe("the same trace, as people have it", () => {
  test.each([
    ["Windows line ends and a byte-order mark", `\uFEFF${WHOLE.replaceAll("\n", "\r\n")}`],
    ["carriage returns alone", WHOLE.replace(/^\d+ states gen/m, '"Printed by the spec"\n$&').replaceAll("\n", "\r")],
    ["the states alone", STATES],
    ["the states without headers", STATES.replace(/^State .*\n/gm, "")],
    ["headers without the word State", STATES.replace(/^State /gm, "")],
    ["a simulation's file", STATES.replace(/^State (\d+): (.*)/gm, "\\* $2\nSTATE_$1 == ")],
    ["every action called Next", WHOLE.replace(/<\w+ line/g, "<Next line")],
    ["every action called Action", WHOLE.replace(/<\w+ line/g, "<Action line")],
    ["actions with arguments", WHOLE.replace("<SetInitialState line", "<SetInitialState(n1) line")],
    ["indented, in a code fence", `Look:\n\`\`\`\n${WHOLE.replace(/^/gm, "    ")}\n\`\`\`\nhttps://example.org`],
    ["no blank lines", WHOLE.replace(/\n+/g, "\n")],
    ["a progress line between states", WHOLE.replace("State 4:", "Progress(3) at 08:00: 5 states generated\nState 4:")],
    [
      "methods as numbers",
      ["Join", "PublishRequest", "PublishResponse", "Commit"].reduce(
        (text, name, at) => text.replaceAll(`|-> ${name}`, `|-> ${at}`),
        WHOLE,
      ),
    ],
  ])("%s", async (_, text) => expect((await openText(text)).scenario.steps).toEqual(STEPS));

  test.each([
    [
      "an added variable",
      WHOLE.replace(/^State .*/gm, "$&\n/\\ history = <<1..2, [a |-> {}]>>"),
      /not compared: history/,
    ],
    ["a lasso", `${STATES}Back to state 4: <Next line 1>\n`, /loops back to state 4/],
    ["several traces", WHOLE.replace(STATES, `${STATES}Error: Invariant X is violated.\n${STATES}`), /several traces/],
    ["no closing lines", STATES, /ends after state 11 without/],
  ])("%s is remarked on", (_, text, remark) => {
    expect(readOutput(text)).toMatchObject({ scenario: { steps: STEPS }, remarks: [expect.stringMatching(remark)] });
  });

  test("a spec that starts bootstrapped gets the steps that lead there", () => {
    const text = STATES.slice(STATES.indexOf("State 2:")).replace(/^State (\d+)/gm, (_, n) => `State ${n - 1}`);
    const { scenario, remarks } = readOutput(text);
    expect(scenario.steps).toEqual(STEPS);
    expect(remarks[0]).toMatch(/starts with bootstrapped nodes/);
  });

  test("a step that changes nothing is the one that its label names", () => {
    const first = STATES.slice(0, STATES.indexOf("State 2:"));
    const text = first + first.replace(/^State 1: .*/, "State 2: <RestartNode(n2) line 254>");
    expect(readOutput(text).scenario.steps).toEqual([{ kind: "restart", node: 2 }]);
  });
});

describe("what is no whole trace is refused", () => {
  const doubleVote = traceText("double-vote.txt");
  test.each([
    ["another spec", "State 1: <Initial predicate>\n/\\ big = 0\n/\\ small = 0\n", /another spec.*big, small/],
    ["a failed run", "TLC2 Version 2.19\nError: Parsing failed.\n", /without a trace. It said: Parsing failed/],
    ["an unfinished run", WHOLE.slice(0, WHOLE.indexOf("Error:")), /holds no trace/],
    ["no first state", STATES.slice(STATES.indexOf("State 3:")), /begins at state 3/],
    ["a lost state", WHOLE.replace(/State 4:.*(?=State 5:)/s, ""), /jumps from state 3 to state 5/],
    ["a lost state under -difftrace", DIFF.replace(/State 4:.*(?=State 5:)/s, ""), /jumps from state 3 to state 5/],
    ["a cut between states", WHOLE.slice(0, WHOLE.indexOf("State 9:")), /cut off in or after state 8/],
    [
      "a cut before the named violation",
      doubleVote.slice(doubleVote.indexOf("Error:"), doubleVote.indexOf("State 9:")),
      /cut off after state 8, in which OneMasterPerTerm still holds/,
    ],
    [
      "a cut inside a value",
      STATES.slice(0, STATES.lastIndexOf("@@")),
      /cut off in its last state, inside lastAcceptedValue/,
    ],
    ["a cut between variables", STATES.slice(0, STATES.lastIndexOf("/\\ joinVotes")), /cut off in state 11/],
    [
      "a cut between changes",
      DIFF.slice(DIFF.indexOf("State 1:"), DIFF.lastIndexOf("/\\", DIFF.indexOf("State 5:"))),
      /cut off in state 4/,
    ],
    ["a damaged value", altered(4, "term |-> 1", "term |- 1"), /Line \d+: messages is not as TLC prints.*“\|”/],
    ["a value of another type", altered(4, "FALSE", "0"), /electionWon.*0 in the place of TRUE or FALSE/],
    ["an unknown node", altered(4, "source |-> n1", "source |-> n9"), /n9 in the place of a node/],
    ["deep nesting", altered(4, "initialValue = ", `initialValue = ${"{".repeat(1e5)}`), /nested more than 16/],
    ["a huge range", altered(2, "(n1 :> {}", "(n1 :> 1..999999999"), /1..999999999 in the place of a set/],
    [
      "a cluster that is not fresh",
      altered(1, "currentTerm = (n1 :> 0", "currentTerm = (n1 :> 5"),
      /fresh cluster: currentTerm\[n1\] is 5/,
    ],
  ])("%s", (_, text, message) => expect(() => readOutput(text)).toThrow(message));

  test.each(["rejoin-after-restart-tool.txt", "half-quorum.txt", "simulate-difftrace-strings.txt"])(
    "no cut of %s passes for a shorter run",
    (name) => {
      const text = traceText(name);
      const { scenario } = readOutput(text);
      for (let length = 0; length < text.length; length += 23) {
        expect([null, scenario]).toContainEqual(attempt(text.slice(0, length))?.scenario ?? null);
      }
    },
  );
});

function attempt(text) {
  try {
    return readOutput(text);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

const statesOf = (run) =>
  run.frames.flatMap(({ step, outcome, cluster }) =>
    !step || outcome.type === "accepted" ? [variablesOf(run.params, cluster)] : [],
  );

test("a random run comes back state for state, with no rule off that it could do without", () => {
  // The spec has no metadata version, by which the model orders what these rules let a node publish in term 0.
  const rules = MODEL_RULE_IDS.filter((rule) => !/^clientValue.(elected|sameTerm)/.test(rule));
  let altered = 0;
  fc.assert(
    fc.property(
      fc.nat(),
      fc.integer({ min: 1, max: 4 }),
      fc.subarray(rules, { maxLength: 8 }),
      fc.boolean(),
      (seed, size, rulesOff, labelled) => {
        const run = randomRun({ seed, size, rulesOff, steps: 50 });
        const { scenario } = readOutput(printTrace(run, { labelled }));
        const found = scenario.cluster.rulesOff ?? [];
        expect(statesOf(replay(scenario))).toEqual(statesOf(run));
        expect(found.length).toBeLessThanOrEqual(rulesOff.length);
        for (const rule of found) {
          const cluster = { ...scenario.cluster, rulesOff: found.filter((other) => other !== rule) };
          expect(statesOf(replay({ ...scenario, cluster }))).not.toEqual(statesOf(run));
        }
        if (found.length > 0) altered++;
      },
    ),
    { seed: 8, numRuns: 60 },
  );
  expect(altered).toBeGreaterThan(10);
});

test("a damaged trace is refused, is remarked on, or opens as the same run", () => {
  const original = readOutput(WHOLE).scenario;
  const insertion = fc.constantFrom("", "1", "n2", "{", "}", "\n", ",", '"', "TRUE", "/\\ ", "-", "State 2: <>\n");
  fc.assert(
    fc.property(fc.nat(WHOLE.length), fc.nat(12), insertion, (at, length, inserted) => {
      const opened = attempt(WHOLE.slice(0, at) + inserted + WHOLE.slice(at + length));
      if (opened?.remarks.length === 0) expect(opened.scenario.steps).toEqual(original.steps);
    }),
    { seed: 8, numRuns: 400 },
  );
});
