import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { asItf } from "../../../fixtures/tlc/itf";
import { traceText } from "../../../fixtures/tlc/traces";
import { InputError } from "../../scenario/inputError";
import { openText } from "../openText";

const open = (data) => openText(JSON.stringify(data, null, 1));
const runOf = ({ scenario: { cluster, steps }, remarks }) => ({ cluster, steps, remarks });
const dump = (name) => JSON.parse(traceText(`dump-${name}.generated.json`));

describe("TLC's -dumpTrace json", () => {
  test.each([
    ["two-nodes", 10, { id: 2, name: "n2" }, []],
    ["numbered-nodes", 5, { id: 2, name: "2" }, []],
    ["stutter", 3, { id: 1, name: "node-1" }, [expect.stringMatching(/then stutters/)]],
    ["initial", 0, { id: 5, name: "5" }, []],
  ])("%s opens as the run that TLC printed with it", async (name, steps, lastNode, remarks) => {
    const run = runOf(await openText(traceText(`dump-${name}.generated.json`)));
    expect(run).toEqual(runOf(await openText(traceText(`dump-${name}.txt`))));
    expect([run.steps.length, run.remarks]).toEqual([steps, remarks]);
    expect(run.cluster.nodes.at(-1)).toMatchObject(lastNode);
  });

  test.each([
    ["the bare graph of an earlier TLC", (graph) => graph],
    ["the list of a still earlier one", ({ state }) => state.map(([, variables]) => variables)],
    ["states in any order", ({ state, action }) => ({ state: state.reverse(), action: action.reverse() })],
  ])("%s", async (_, reshape) => {
    expect(await open(reshape(dump("two-nodes").counterexample))).toEqual(await open(dump("two-nodes")));
  });

  test("a step that changes nothing is the one that its action names", async () => {
    const [[, first]] = dump("two-nodes").counterexample.state;
    const state = [1, 2].map((number) => [number, first]);
    const restart = { name: "RestartNode", parameters: ["n"], context: { n: "n2" } };
    const { scenario } = await open({ state, action: [[state[0], restart, state[1]]] });
    expect(scenario.steps).toEqual([{ kind: "restart", node: 2 }]);
  });

  test("a lasso is remarked on", async () => {
    const { state, action } = dump("two-nodes").counterexample;
    const { remarks } = await open({ state, action: [...action, [state.at(-1), {}, state[3]]] });
    expect(remarks).toEqual([expect.stringMatching(/loops back to state 4/)]);
  });

  test("a lost state is refused", async () => {
    const { state, action } = dump("two-nodes").counterexample;
    await expect(open({ state: state.toSpliced(2, 1), action })).rejects.toThrow(/damaged at state 3/);
  });
});

describe("ITF", () => {
  const PADDING = { laTerm: 0, laVersion: 0, version: 0, value: "", config: { "#set": [] }, commConf: { "#set": [] } };
  const LOG = traceText("dump-two-nodes.txt");

  describe.each(["double-vote.txt", "simulated-reconfiguration.txt", "dump-numbered-nodes.txt"])("%s", (name) => {
    test.each([
      ["records", undefined],
      ["variants", ({ method, ...value }) => ({ tag: method, value })],
      ["records with every field", (record) => ({ ...PADDING, ...record })],
    ])("opens as from TLC, with messages as %s", async (_, message) => {
      // ITF names no actions, so where nothing changes, any step that changes nothing will do.
      const log = traceText(name);
      const unlabelled = log.replace(/^(State \d+: )<.*/gm, "$1<Action>");
      expect(runOf(await open(asItf(log, message)))).toEqual(runOf(await openText(unlabelled)));
    });
  });

  test("states are named by their index, from 0", async () => {
    expect((await open({ ...asItf(LOG), loop: 0 })).remarks).toEqual([expect.stringMatching(/back to state 0/)]);
    const trace = asItf(LOG);
    trace.states[2].currentTerm = { "#set": [] };
    await expect(open(trace)).rejects.toThrow("State 2: currentTerm is not as in ZenWithTerms");
  });

  test.each([
    ["another spec", { vars: ["x"], states: [{ x: 1 }] }, /ITF trace is of another spec.*have x,/],
    ["no states", { vars: [], states: [] }, /has no states/],
    ["states that are no records", { vars: [], states: [1] }, /damaged at "states.0"/],
  ])("%s is refused", (_, data, message) => expect(open(data)).rejects.toThrow(message));
});

test.each([
  ["TLC's JSON", dump("numbered-nodes")],
  ["ITF", asItf(traceText("dump-numbered-nodes.txt"))],
])("any JSON anywhere in %s opens or is refused, and never crashes", async (_, trace) => {
  const text = JSON.stringify(trace);
  const count = (json) => Object.values(Object(json) === json ? json : {}).reduce((sum, at) => sum + count(at), 1);
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom({ "#map": [[1]] }, { "#set": 1 }, 0.5));
  await fc.assert(
    fc.asyncProperty(fc.nat(count(trace) - 2), junk, async (place, replacement) => {
      let seen = 0;
      const damaged = JSON.parse(text, (_, value) => (seen++ === place ? replacement : value));
      await open(damaged).catch((error) => expect(error).toBeInstanceOf(InputError));
    }),
    { seed: 13, numRuns: 150 },
  );
});
