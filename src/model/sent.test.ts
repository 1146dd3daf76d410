import fc from "fast-check";
import { expect, test } from "vitest";
import { BLANK_STATE } from "./clusterState";
import { sameMessage } from "./messages";
import { findPublication, NOTHING_SENT, publicationsOf, send } from "./sent";
import { deliveryOf, messageNamed } from "./steps";

const KEY = { term: 1, version: 1 };
const few = fc.integer({ min: 1, max: 2 });
const anyPublication = fc
  .tuple(few, few, few, few, few)
  .map(([from, parentVersion, voters, value, metadataVersion]) => ({
    kind: "publishRequest",
    from,
    parentTerm: 0,
    parentVersion,
    state: { ...BLANK_STATE, ...KEY, lastAcceptedConfiguration: voters, value: `v${value}`, metadataVersion },
  }));

test("rival publications of one key are each kept once, and named as a plain list would name them", () => {
  fc.assert(
    fc.property(fc.array(anyPublication, { maxLength: 60 }), (messages) => {
      const sent = messages.reduce(send, NOTHING_SENT);
      const distinct = messages.filter((message, at) => messages.findIndex((it) => sameMessage(it, message)) === at);
      expect(sent.log.toArray()).toEqual(distinct);
      for (const message of distinct) {
        const step = deliveryOf(sent, 3, { ...message });
        expect(step.nth ?? 1).toBe(distinct.filter(({ from }) => from === message.from).indexOf(message) + 1);
        expect(messageNamed(sent, step)).toBe(message);
        expect(findPublication(sent, KEY, (other) => sameMessage(other, message))).toBe(message);
      }
      const outline = ({ from, parentVersion, state }) => `${from} ${parentVersion} ${state.lastAcceptedConfiguration}`;
      expect(publicationsOf(sent, KEY).map(outline)).toEqual([...new Set(distinct.map(outline))]);
    }),
    { seed: 4 },
  );
});
