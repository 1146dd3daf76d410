import { expect, test } from "vitest";
import { randomRun } from "../engine/randomRuns.testing";
import { lastFrame, replay } from "../engine/replay";
import { newScenario, plainCluster } from "../scenario/scenario";
import { pendingMessagesOf } from "./pendingMessages";

const request = { kind: "startJoin", node: 2, candidate: 1, term: 1 };

function deliverabilityAfter(...steps) {
  const run = replay(newScenario(plainCluster(2), [{ kind: "requestVotes", node: 1, term: 1 }, ...steps]));
  return pendingMessagesOf(run.params, lastFrame(run)).recent.map(
    ({ envelope, deliverability }) => `${envelope.delivery.kind} at ${envelope.delivery.node} ${deliverability}`,
  );
}

test("a vote request flies to every node, and a delivered one makes a vote fly", () => {
  expect(deliverabilityAfter(request)).toEqual(["startJoin at 1 ready", "join at 1 refused"]);
});

test("a cut holds messages back in its own direction only", () => {
  expect(deliverabilityAfter({ kind: "cut", senders: [1], receivers: [2], oneWay: true })).toContain(
    "startJoin at 2 held",
  );
  expect(deliverabilityAfter({ kind: "cut", senders: [2], receivers: [1], oneWay: true })).toContain(
    "startJoin at 2 ready",
  );
});

test("a dropped message leaves the picture until it is sent again", () => {
  const drop = { kind: "drop", delivery: request };
  expect(deliverabilityAfter(drop)).toEqual(["startJoin at 1 ready"]);
  expect(deliverabilityAfter(drop, { kind: "requestVotes", node: 1, term: 1 })).toEqual([
    "startJoin at 1 ready",
    "startJoin at 2 ready",
  ]);
});

test("a message that the picture folds away as dead is never acceptable again", () => {
  let folded = 0;
  for (let seed = 0; seed < 30; seed++) {
    const { params, frames } = randomRun({ seed, size: 3, steps: 150, preVotes: true });
    const dead = new Set();
    for (const frame of frames) {
      for (const { envelope, deliverability } of pendingMessagesOf(params, frame).recent) {
        if (deliverability === "dead") dead.add(envelope.id);
        else if (deliverability === "ready")
          expect(dead.has(envelope.id), `seed ${seed}, step ${frame.index}, ${envelope.id}`).toBe(false);
      }
    }
    folded += dead.size;
  }
  expect(folded).toBeGreaterThan(200);
});
