import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { randomScenario } from "../engine/randomRuns.testing";
import { anyScenario } from "./anyScenario.testing";
import { InputError } from "./inputError";
import { LIMITS } from "./limits";
import { findLinks, fragmentOf, linkTo, readLink } from "./link";
import { plainCluster } from "./scenario";

const BASE = "https://example.org/zen/";
const POSITION = { scenario: randomScenario({ seed: 1, steps: 40, periods: true }), cursor: 17 };
const LINK = await linkTo(POSITION, BASE);

const wrap = (joint) => LINK.match(/.{1,60}/g).join(joint);
const linkOfBytes = (bytes, cursor = 0) => fragmentOf(deflateSync(bytes).toString("base64url"), cursor);
const linkOfTable = (steps) => linkOfBytes(JSON.stringify({ cluster: plainCluster(1), steps }));
const orNull = (opening) => opening.catch((error) => (error instanceof InputError ? null : Promise.reject(error)));

test("any scenario survives its link, at any step", async () => {
  await fc.assert(
    fc.asyncProperty(anyScenario, fc.nat(), async (scenario, at) => {
      const position = { scenario, cursor: at % (scenario.steps.length + 1) };
      const link = await linkTo(position, `${BASE}#old`);
      expect(link).toMatch(/^https:\/\/example\.org\/zen\/#v1\.[\w.-]+$/);
      expect(await readLink(link)).toEqual(position);
    }),
    { seed: 9 },
  );
});

test.each([
  ["a trailing full stop", `See ${LINK}. It is short.`],
  ["brackets", `(${LINK})`],
  ["angle brackets", `<${LINK}>`],
  ["Markdown", `[the run](${LINK.replaceAll("_", "\\_")})`],
  ["wrapped lines", wrap("\r\n")],
  ["a quoted reply", wrap("\n> > ")],
  ["quoted-printable soft breaks", wrap("=\r\n")],
  ["invisible breaks", wrap("\u200b\u00ad")],
  ["wrapped lines in an address bar", wrap("%20%0A%C2%A0%E2%80%8B")],
  ["percent-encoding", LINK.replace(/[#._-]/g, (char) => `%${char.charCodeAt(0).toString(16)}`)],
  ["a redirector, twice", `https://mail.example/?url=${encodeURIComponent(encodeURIComponent(LINK))}&id=1`],
  ["another address before it", `https://example.org/notes#v2.1 and ${LINK}`],
])("a link survives %s", async (_, text) => expect(await readLink(text)).toEqual(POSITION));

test("each link in a text is found", () => {
  const fragment = LINK.slice(BASE.length);
  expect(findLinks(`${LINK}, or ${LINK}!`)).toEqual([fragment, fragment]);
});

describe("a bad link says what is wrong", () => {
  test.each([
    ["no fragment", BASE, "holds no ZenScope run"],
    ["a cut", LINK.slice(0, BASE.length + 100), "cut off or broken 100 characters after"],
    ["a newer format", "#v2.anything", "in format 2, from a newer ZenScope"],
    ["a newer kind of step", linkOfTable([[["teleport"]], [0], {}]), /may be from a newer ZenScope.*"teleport"/],
    ["a step past the end", LINK.replace("#v1.17.", "#v1.41."), "points at step 41, but its run has 40"],
    ["no step", LINK.replace("#v1.17.", "#v1.."), "damaged"],
    ["no deflated data", "#v1.0.AAAA.z", "damaged"],
    ["a table with a value too few", linkOfTable([[["start", "node"]], [0, 0], { node: [1] }]), "damaged"],
    ["a table with a value too many", linkOfTable([[["start", "node"]], [0], { node: [1, 1] }]), "damaged"],
    ["a table with an unknown shape", linkOfTable([[["heal"]], [0.5], {}]), "damaged"],
    ["a table full of faults", linkOfTable([[], Array(200_000).fill(""), {}]), "damaged"],
    ["an inflation bomb", linkOfBytes(Buffer.alloc(3 * LIMITS.bytes)), "over 16 MB"],
    ["deep nesting", linkOfBytes("[".repeat(1e6)), "nested more than 16"],
    ["too many characters", `#v1.0.${"A".repeat(LIMITS.linkText)}.z`, "can have 2,000,000 characters"],
  ])("%s", (_, text, message) => expect(readLink(text)).rejects.toThrow(message));
});

test("a link with changed or lost characters never opens as another run", async () => {
  const place = fc.integer({ min: LINK.indexOf("#"), max: LINK.length });
  await fc.assert(
    fc.asyncProperty(place, fc.nat(5), fc.stringMatching(/^[\w.%#-]{0,3}$/), async (at, length, inserted) => {
      const opened = await orNull(readLink(LINK.slice(0, at) + inserted + LINK.slice(at + length)));
      if (opened) expect(opened.scenario).toEqual(POSITION.scenario);
    }),
    { seed: 9, numRuns: 600 },
  );
});

test("whatever a link inflates to, it is refused or is a scenario that survives another link", async () => {
  const name = fc.constantFrom("heal", "start", "seeTerm", "node", "term", "kind", "note", "__proto__");
  const column = fc.array(fc.oneof(fc.nat(2), fc.jsonValue({ maxDepth: 1 })), { maxLength: 2 });
  const table = fc.tuple(
    fc.array(fc.array(name, { maxLength: 3 }), { maxLength: 2 }),
    fc.array(fc.nat(1), { maxLength: 2 }),
    fc.dictionary(name, column, { maxKeys: 2 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.oneof(table.map(linkOfTable), fc.json().map(linkOfBytes)), async (link) => {
      const opened = await orNull(readLink(link));
      if (opened) expect(await readLink(await linkTo(opened, BASE))).toEqual(opened);
    }),
    { seed: 9, numRuns: 600 },
  );
});
