import { expect, test } from "vitest";
import { traceText } from "../../fixtures/tlc/traces";
import { linkTo } from "../scenario/link";
import { newScenario, plainCluster } from "../scenario/scenario";
import { openText } from "./openText";

const ACTION = "Init ==\n  /\\ x = 0\n  /\\ y = 0\n";
const SPEC = `\\* A counter\n-------- MODULE Counter --------\nVARIABLES x, y\n${ACTION}========\n`;

test.each([
  ["a spec", SPEC, /is a TLA\+ spec.*-dumpTrace json/],
  ["part of a spec", ACTION, /is a TLA\+ spec/],
  ["a configuration", "CONSTANTS\n  Nodes = {n1}\nSPECIFICATION Spec\n", /is a TLC configuration/],
  ["a trace exploration spec", SPEC.replace("Counter", "MC_TTrace_1798903909"), /_TTrace_ file.*-dumpTrace json/],
  [
    "Apalache's module",
    "---- MODULE counterexample ----\nState0 ==\n  x = 0\n    /\\ y = 0\nInvariantViolation == x = 0\n====\n",
    /Apalache's counterexample.*violation1\.itf\.json/,
  ],
  [
    "Apalache's log",
    "# APALACHE version: 0.47.2 | build: 1\nState 1: state invariant 0 violated.\nEXITCODE: ERROR (12)\n",
    /Apalache's log.*violation1\.itf\.json/,
  ],
  ["Apalache's other JSON", '{"name": "ApalacheIR", "modules": []}', /Apalache's own JSON.*violation1\.itf\.json/],
])("%s is called what it is, with what to give instead", async (_, text, message) => {
  await expect(openText(text)).rejects.toThrow(message);
  await expect(openText(text.replaceAll("\n", "\r\n"))).rejects.toThrow(message);
});

test("a trace or a link opens although a spec is quoted beside it", async () => {
  const log = traceText("first-commit.txt");
  expect(await openText(SPEC + log)).toEqual(await openText(log));
  const scenario = newScenario(plainCluster(1));
  const link = await linkTo({ scenario, cursor: 0 }, "https://example.org/");
  expect((await openText(SPEC + link)).scenario).toEqual(scenario);
});
