import { expect, test } from "vitest";
import { newScenario, plainCluster } from "../scenario";
import { mailOf } from "./mail";
import { randomRun } from "./randomRuns.testing";
import { lastFrame, replay } from "./replay";

const request = { kind: "startJoin", node: 2, candidate: 1, term: 1 };

function prospectsAfter(...steps) {
  const run = replay(newScenario(plainCluster(2), [{ kind: "requestVotes", node: 1, term: 1 }, ...steps]));
  return mailOf(run.params, lastFrame(run)).parcels.map(
    ({ flight, prospect }) => `${flight.delivery.kind} at ${flight.delivery.node} ${prospect}`,
  );
}

test("a vote request flies to every node, and a delivered one makes a vote fly", () => {
  expect(prospectsAfter(request)).toEqual(["startJoin at 1 ready", "join at 1 refused"]);
});

test("a cut holds messages back in its own direction only", () => {
  expect(prospectsAfter({ kind: "cut", senders: [1], receivers: [2], oneWay: true })).toContain("startJoin at 2 held");
  expect(prospectsAfter({ kind: "cut", senders: [2], receivers: [1], oneWay: true })).toContain("startJoin at 2 ready");
});

test("a dropped message leaves the picture until it is sent again", () => {
  const drop = { kind: "drop", delivery: request };
  expect(prospectsAfter(drop)).toEqual(["startJoin at 1 ready"]);
  expect(prospectsAfter(drop, { kind: "requestVotes", node: 1, term: 1 })).toEqual([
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
      for (const { flight, prospect } of mailOf(params, frame).parcels) {
        if (prospect === "dead") dead.add(flight.id);
        else if (prospect === "ready")
          expect(dead.has(flight.id), `seed ${seed}, step ${frame.index}, ${flight.id}`).toBe(false);
      }
    }
    folded += dead.size;
  }
  expect(folded).toBeGreaterThan(200);
});
