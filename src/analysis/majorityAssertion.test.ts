import { expect, test } from "vitest";
import { settled } from "../../fixtures/built/crowds";
import { breakpointAt } from "../autopilot/session";
import { replay } from "../engine/replay";
import { markerOf } from "../explain/markers";
import { narratorOf } from "../explain/narrator";
import { atLeast } from "../lessons/rulePresets";
import { DOUBLE_WIN } from "../library/editedRules.testing";
import { setRuleText } from "../scenario/edits";
import { breaksProperty } from "./brokenProperties";

const pausesIn = (run) => run.frames.filter((frame) => breakpointAt(run.params, frame) === "violation");

test("a larger quorum that elects neither pauses a live run nor flags the timeline as damage", () => {
  const run = replay(setRuleText(settled(3), "electionQuorum", atLeast(3)));
  expect(pausesIn(run)).toEqual([]);
  expect(markerOf(narratorOf(run), run.frames.find(breaksProperty)).words).toBe("edited quorum decides");
});

test("a smaller one pauses it where two nodes lead", () => {
  const leaders = ({ cluster }) => cluster.nodes.filter(({ electionWon }) => electionWon).length;
  expect(pausesIn(replay(DOUBLE_WIN)).map(leaders)).toEqual([2]);
});
