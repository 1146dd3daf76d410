import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CLUSTER_SCOPE } from "../../expressions/cluster";
import { HELPERS, signatureOf } from "../../expressions/helpers";
import { EXPRESSION_LIMITS } from "../../expressions/limits";
import { EQUALITY_OPERATORS, NUMERIC_OPERATORS } from "../../expressions/operators";
import { scopeOfRule } from "../../expressions/rules";
import { RULE_PRESETS } from "../../lessons/rulePresets";
import { EDITABLE_RULE_IDS } from "../../model/ruleIds";
import { formatCount } from "../../scenario/text";
import { HELPER_MEANINGS } from "./helpers";

const page = readFileSync(new URL("../../../docs/lab.md", import.meta.url), "utf8");

/** The cells of the table under a heading. */
const rowsUnder = (heading) =>
  page
    .split(`# ${heading}\n`)[1]
    .split("\n#")[0]
    .match(/^\|.*/gm)
    .slice(2)
    .map((row) =>
      row
        .split(/(?<!\\)\|/)
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );

const quoted = (names) => [...names].map((name) => `\`${name}\``).join(", ");

test("the manual lists the names that each expression sees", () => {
  const seenIn = (words) => rowsUnder("Names").find(([where]) => where.includes(words))[1];
  for (const rule of EDITABLE_RULE_IDS) {
    expect(seenIn(`\`${rule.replace(/\..*/, ".…")}\``), rule).toBe(quoted(Object.keys(scopeOfRule(rule))));
  }
  expect(seenIn("invariant")).toBe(quoted(Object.keys(CLUSTER_SCOPE)));
});

test("it lists every field that can be reached", () => {
  const types = new Set([CLUSTER_SCOPE, ...EDITABLE_RULE_IDS.map(scopeOfRule)].flatMap(Object.values));
  for (const { element, fields } of types)
    for (const type of element ? [element] : (fields?.values() ?? [])) types.add(type);
  const records = [...types].filter(({ fields }) => fields).map(({ name, fields }) => [name, quoted(fields.keys())]);
  expect(rowsUnder("Fields").sort()).toEqual(records.sort());
});

test("it lists the operators, functions, limits and presets", () => {
  const operators = rowsUnder("The expression language")[0][1];
  for (const operator of [...NUMERIC_OPERATORS.keys(), ...EQUALITY_OPERATORS.keys()])
    expect(operators).toContain(`\`${operator}\``);
  expect(rowsUnder("Functions")).toEqual(
    [...HELPERS].map(([name, helper]) => [`\`${name}${signatureOf(helper)}\``, HELPER_MEANINGS[name]]),
  );
  expect(rowsUnder("Limits").map(([, most]) => most)).toEqual(Object.values(EXPRESSION_LIMITS).map(formatCount));
  expect(rowsUnder("Presets")).toEqual(
    RULE_PRESETS.map(({ title, rules, description }) => [title, quoted(rules.map(({ rule }) => rule)), description]),
  );
});
