import fc from "fast-check";
import { expect, test } from "vitest";
import { fitName, fitPhrase, textWidth } from "./textFit";

const fitted = (names, width) => names.map((name) => fitName(name, names, 15, width));

test.each([
  [["N1", "N2"], 55, ["N1", "N2"]],
  [["frankfurt", "singapore"], 55, ["fran…", "sing…"]],
  [["master-1", "master-2"], 55, ["ma…1", "ma…2"]],
  [["master-1", "master-10", "master-11"], 62, ["ma…-1", "ma…10", "ma…11"]],
  [["cluster-east", "cluster-west"], 70, ["cl…east", "cl…west"]],
  [["os-node-1.example.org", "os-node-2.example.org"], 95, ["os-node-1…", "os-node-2…"]],
  [["opensearch-1.example.org", "opensearch-2.example.org"], 70, ["…1.ex…", "…2.ex…"]],
  [["master-1", "master-1"], 55, ["mast…", "mast…"]],
])("%j in %i pixels", (names, width, labels) => expect(fitted(names, width)).toEqual(labels));

test("names that differ in a number anywhere get different labels, which fit", () => {
  const part = fc.constantFrom("", "master-", "prod-eu-west-1-", "-hot", ".example.org", "Узел", "节点", "🙂🙂🙂");
  const numbers = fc.uniqueArray(fc.integer({ min: 1, max: 15 }), { minLength: 2 });
  fc.assert(
    fc.property(part, part, numbers, fc.integer({ min: 75, max: 150 }), (before, after, ids, width) => {
      const names = ids.map((id) => before + id + after);
      const labels = fitted(names, width);
      expect(new Set(labels).size).toBe(names.length);
      for (const label of labels) expect(textWidth(label, 15)).toBeLessThanOrEqual(width);
    }),
    { seed: 13, numRuns: 300 },
  );
});

test.each([
  ["follows cluster-manager-2", 130, "follows cluster-…2"],
  ["cluster-manager-2 publishes “b”", 170, "cluster-…2 publishes “b”"],
  ["follows cluster-manager-2", 300, "follows cluster-manager-2"],
])("in “%s”, the name gives way to fit %i pixels", (text, width, label) => {
  expect(fitPhrase(text, ["cluster-manager-1", "cluster-manager-2"], 13, width)).toBe(label);
});

test("a phrase is cut before its name could be taken for another", () => {
  const names = ["prod-eu-1a-master", "prod-eu-1b-master", "prod-us-1a-master"];
  const phrases = names.map((name) => fitPhrase(`${name} stands for election`, names, 16, 220));
  expect(phrases[0]).toContain("u-1a");
  expect(new Set(phrases).size).toBe(3);
  for (const phrase of phrases) expect(textWidth(phrase, 16)).toBeLessThanOrEqual(220);
});
