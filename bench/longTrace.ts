import { printTrace } from "../fixtures/tlc/print";
import { randomRun } from "../src/engine/randomRuns.testing";
import { replay } from "../src/engine/replay";
import { Random } from "../src/random/random";

const NODES = 7;

/** TLC prints every message again with each new one, so a long trace is possible only within a bound on messages. */
export function traceOf(count) {
  const start = randomRun({ seed: 2, size: NODES, steps: 100 });
  const steps = start.frames.filter(({ outcome }) => outcome.type === "accepted").map(({ step }) => step);
  const random = new Random(count);
  for (let length = steps.length; length < count; length++) {
    steps.push({ kind: "restart", node: 1 + random.below(NODES) });
  }
  return printTrace(replay({ cluster: start.setup, steps }));
}
