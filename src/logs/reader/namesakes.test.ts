import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { applied, idOf, node, noise, started, warning } from "../../../fixtures/logs/lines";
import { diagnose, fromLogs } from "../../library";

const logOf = (node, name) =>
  gunzipSync(readFileSync(`fixtures/logs/trace/two-clusters/${node}.log.gz`))
    .toString()
    .replace(/\bn[12]\b/g, name);
const files = (...texts) => texts.map((text) => new File([text], "opensearch.log"));

test("a split brain of two nodes with one name is refused, not called healthy", async () => {
  const [first, second] = [logOf("n1", "search"), logOf("n2", "search")];
  for (const read of [diagnose, fromLogs])
    for (const logs of [files(first, second), files(second, first)])
      await expect(read(logs)).rejects.toThrow("both named “search”");
  expect((await diagnose(files(first, logOf("n2", "other")))).cause).toBe("different-cluster");
});

test("a name that comes back later under a new id is one node", async () => {
  const [first, later] = [logOf("n1", "search"), logOf("n2", "search").replaceAll("2027-01-02", "2027-01-03")];
  for (const logs of [files(first, later), files(later, first), files(first, first)])
    expect((await diagnose(logs)).cause).toBe("healthy");
});

/** The lines of the nodes a and b, with both named “search”. Their ids stay apart. */
const alike = (...lines) => lines.join("\n").replace(/(?<=[[{])[ab](?=[\]}])/g, "search");
const leads = (second, name) => applied(second, name, name, [1, 1]);

test.each([
  ["two leaders, without start lines", [leads(0, "a"), noise(60, "a")], [leads(5, "b"), noise(60, "b")]],
  ["a quiet leader, and a later start", [started(0, "a"), leads(5, "a"), noise(60, "a")], [started(20, "b")]],
  ["a warning beside a leader", [warning(20, ["a"])], [leads(5, "b"), noise(60, "b")]],
  [
    "a warning beside the leader that removed its writer",
    [warning(20, ["a"])],
    [applied(5, "b", "b", [4, 11], `removed {${node("a")}}`), noise(60, "b")],
  ],
  ["a leader and its follower", [leads(0, "a"), noise(60, "a")], [applied(1, "b", "a", [1, 1]), noise(60, "b")]],
])("%s: refused in any order, but read one at a time", async (_, one, other) => {
  const [first, second] = [alike(...one), alike(...other)];
  for (const logs of [files(first, second), files(second, first), files(`${first}\n${second}`)])
    for (const read of [diagnose, fromLogs]) await expect(read(logs)).rejects.toThrow("both named “search”");
  for (const text of [first, second]) expect(await diagnose(files(text, text))).toHaveProperty("cause");
});

test("warnings of two nodes that alternate in one file are refused", async () => {
  const text = alike(warning(0, ["a"]), warning(5, ["b"]), warning(10, ["a"]));
  for (const read of [diagnose, fromLogs]) await expect(read(files(text))).rejects.toThrow("both named “search”");
});

test("a node that ran on an empty disk, and then on its own again, is one node", async () => {
  const restarted = warning(40, ["a"]).replaceAll("e".repeat(22), idOf("later"));
  const lines = [warning(0, ["a"]), noise(15, "b"), warning(20, ["b"]), restarted];
  for (const text of [alike(...lines), alike(...lines.toReversed())])
    expect((await diagnose(files(text, text))).cause).toBe("no-quorum");
});
