import fc from "fast-check";
import { expect, test } from "vitest";
import { GLOSSARY } from "./glossary";
import { splitAtGlossaryWords } from "./glossaryWords";

const marked = (text) => splitAtGlossaryWords(text).flatMap(({ text, word }) => (word ? [`${text}: ${word}`] : []));

test("marks the first use of each word, in any of its forms", () => {
  expect(marked("Voters pre-vote, then N1 votes; with 2 votes it leads term 1 and is determined.")).toEqual([
    "Voters: voters",
    "pre-vote: pre-vote",
    "votes: vote",
    "leads: leader",
    "term: term",
  ]);
});

test("passes over a user's value", () => {
  expect(marked("N1 holds “my term” in term 2")).toEqual(["term: term"]);
  expect(marked("N1 holds “my term”")).toEqual([]);
});

test("the pieces make up the text", () => {
  const parts = fc.array(fc.oneof(fc.constantFrom(...Object.keys(GLOSSARY), " ", "“", "”"), fc.string()));
  fc.assert(
    fc.property(parts, (words) => {
      const pieces = splitAtGlossaryWords(words.join(" "));
      expect(pieces.map(({ text }) => text).join("")).toBe(words.join(" "));
    }),
    { seed: 1 },
  );
});
