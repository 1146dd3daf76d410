import { expect, test } from "vitest";
import { readVectors } from "../../fixtures/vectors/read";
import { advanceAll } from "../engine/advance";
import { firstFrame, paramsOf } from "../engine/replay";
import { BLANK_STATE, patched } from "../model/clusterState";
import { setOf } from "../model/nodeSet";
import { closeRound, handlePreVoteRequest, handlePreVoteResponse, startRound } from "../model/preVote";
import { EDITABLE_RULE_IDS } from "../model/ruleIds";
import { REAL_RULES } from "../model/rules";
import { REAL_RULE_TEXTS } from "./realRules";
import { compileRule } from "./rules";

test("the text shown for each rule, interpreted, agrees with the model at every call in every recorded vector", () => {
  const results = new Map(EDITABLE_RULE_IDS.map((rule) => [rule, new Set()]));
  const compared = (rule) => {
    const { holds, namesNodes } = compileRule(rule, REAL_RULE_TEXTS[rule]);
    expect(namesNodes, rule).toBe(false);
    return (...args) => {
      const real = REAL_RULES[rule](...args);
      results.get(rule).add(holds(...args) === real ? real : "differs");
      return real;
    };
  };
  const rules = Object.fromEntries(EDITABLE_RULE_IDS.map((rule) => [rule, compared(rule)]));
  const paramsWith = (eligible) => ({ eligible: setOf(eligible), strategy: "default", rules, rulesOff: new Set() });

  for (const { scenario } of ["opensearch", "rules-off", "periods"].flatMap((name) =>
    readVectors(`${name}.jsonl.gz`),
  )) {
    advanceAll({ ...paramsOf(scenario.cluster), rules }, firstFrame(scenario.cluster), scenario.steps);
  }
  for (const { healthy, leader, from } of readVectors("pre-vote-requests.jsonl")) {
    handlePreVoteRequest(paramsWith([]), healthy, leader, from);
  }
  for (const { node, state, events } of readVectors("pre-vote-rounds.jsonl")) {
    const params = paramsWith(events.filter((event) => event.eligible).map((event) => event.from));
    events.reduce(
      (round, { kind, from, ...response }) =>
        kind === "close" ? closeRound(round) : handlePreVoteResponse(params, round, { sender: from, response }).round,
      startRound(patched(BLANK_STATE, state), node),
    );
  }
  for (const [rule, seen] of results) expect(seen, rule).toEqual(new Set([true, false]));
});
