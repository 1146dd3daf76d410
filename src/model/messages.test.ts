import { expect, test } from "vitest";
import { BLANK_STATE } from "./clusterState";
import { messageContent, sameMessage } from "./messages";

const SAMPLES = [
  { kind: "join", from: 1, to: 1, term: 1, lastAcceptedTerm: 1, lastAcceptedVersion: 1 },
  { kind: "publishRequest", from: 1, parentTerm: 1, parentVersion: 1, state: BLANK_STATE },
  { kind: "publishResponse", from: 1, to: 1, term: 1, version: 1 },
  { kind: "applyCommit", from: 1, term: 1, version: 1 },
];

/** A copy for each field, however deep, with just that one changed. */
const variantsOf = (value) =>
  Object.entries(value)
    .filter(([field]) => field !== "kind")
    .flatMap(([field, old]) =>
      (field === "state" ? variantsOf(old) : [typeof old === "boolean" ? !old : old + 1]).map((changed) => ({
        ...value,
        [field]: changed,
      })),
    );

test("every field tells two messages apart, compared directly or by their content", () => {
  const messages = SAMPLES.flatMap((message) => [message, ...variantsOf(message)]);
  for (const a of messages) {
    for (const b of messages) {
      const copy = structuredClone(b);
      expect([sameMessage(a, copy), messageContent(a) === messageContent(copy)]).toEqual([a === b, a === b]);
    }
  }
});
