import { expect, test } from "vitest";
import { Session } from "../../../autopilot/session";
import { DEFAULT_OPTIONS } from "../../../autopilot/settings";
import { replay } from "../../../engine/replay";
import { newScenario, plainCluster } from "../../../scenario/scenario";
import { overlaps } from "../../views/picture/geometry";
import { cardBox, layOut } from "../../views/picture/layout";
import { addressesOf, PILL_HEIGHT, pillWidth } from "../../views/picture/Pill";
import { flightsOf } from "./flights";

const CLUSTER = plainCluster(5);

/** The flights in each frame while five nodes elect a leader, in a picture of `nodes`. */
function watch(nodes, isStill = false) {
  const layout = layOut(nodes, { width: 760, height: 430 });
  const cardOf = (node) => cardBox(layout, node);
  const scene = { layout, cardOf, addresses: addressesOf(CLUSTER), occupied: nodes.map(cardOf) };
  const session = new Session(replay(newScenario(CLUSTER)), 0, DEFAULT_OPTIONS);
  const frames = Array.from({ length: 400 }, () => {
    session.play(50, () => false);
    return flightsOf(session, scene, isStill);
  });
  const addressed = new Set(frames.flatMap(({ messages }) => messages.flatMap(({ label }) => label?.to ?? [])));
  return { frames, cards: scene.occupied, addressed: [...addressed].sort() };
}

test("every node is sent labelled messages, and no label covers a card or another label", () => {
  const { frames, cards, addressed } = watch([1, 2, 3, 4, 5]);
  expect(addressed).toEqual(["N1", "N2", "N3", "N4", "N5"]);
  for (const { messages, scale } of frames) {
    const boxes = messages.flatMap(({ at, label }) =>
      label ? { ...at, width: scale * pillWidth(label.text, label.to), height: scale * PILL_HEIGHT } : [],
    );
    const covering = boxes.filter((box) =>
      [...cards, ...boxes].some((other) => other !== box && overlaps(box, other, 0)),
    );
    expect(covering).toEqual([]);
  }
});

test("a node that the picture does not have yet has no messages", () => {
  expect(watch([1, 2, 3, 4]).addressed).toEqual(["N1", "N2", "N3", "N4"]);
});

test("with reduced motion, each link has one place for its messages, and no heartbeats", () => {
  const { frames } = watch([1, 2, 3, 4, 5], true);
  const places = new Set(frames.flatMap(({ messages }) => messages.map(({ at }) => `${at.x} ${at.y}`)));
  expect(places.size).toBeGreaterThan(0);
  expect(places.size).toBeLessThanOrEqual(5 * 4);
  expect(frames.flatMap(({ background }) => background)).toEqual([]);
});
