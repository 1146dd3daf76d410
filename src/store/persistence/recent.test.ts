import { expect, test } from "vitest";
import { encodeScenario, fragmentOf, readLink } from "../../scenario/link";
import { newScenario, plainCluster } from "../../scenario/scenario";
import { setTitle } from "../../scenario/title";
import { fakeDatabase, fakeStorage } from "../fakeBrowser.testing";
import { createRecentWork, DAYS_DELETED } from "./recent";
import { noteReloadSnapshot, noteUnsaved, recoverUnsaved, takeReloadSnapshot } from "./unsaved";

function browser() {
  const records = new Map();
  const clock = { time: 1 };
  const database = fakeDatabase(records);
  /** A reload is a new page with the same session. */
  function page(session = fakeStorage()) {
    const recent = createRecentWork(database, session, () => clock.time++);
    const save = (id, position, isUnedited = false) => recent.keep(recent.versionOf(id, position, isUnedited));
    return { ...recent, session, save };
  }
  const titles = async () => (await page().list()).map(({ title, deletedAt }) => (deletedAt ? `(${title})` : title));
  return { records, clock, page, titles, local: fakeStorage() };
}

// With fields in an order that reading a link does not give back, as in a draft.
const run = (title) => ({
  scenario: { lesson: { pages: [], draft: true }, ...setTitle(newScenario(plainCluster(3)), title) },
  cursor: 0,
});
const linkOf = async ({ scenario }) => fragmentOf(await encodeScenario(scenario), 0);

test.each(["its own", "no"])("a reload with %s session carries on with the same work", async (session) => {
  const { page, titles } = browser();
  const first = page();
  await first.save("w", run("A"));
  const second = page(session === "no" ? undefined : first.session);
  const resumed = await second.resume("w", await readLink(await linkOf(run("A"))), 0);
  expect(await second.save("w", resumed)).toBe("w");
  expect(await second.save("w", run("B"))).toBe("w");
  expect(await titles()).toEqual(["B"]);
});

test("an address older than what this tab kept gives way, and a newer one does not", async () => {
  const { page, clock } = browser();
  const first = page();
  await first.save("w", run("Kept"));
  const resumed = async (shownAt) => (await page(first.session).resume("w", run("Shown"), shownAt)).scenario.title;
  expect([await resumed(0), await resumed(clock.time)]).toEqual(["Kept", "Shown"]);
});

test("a tab does not overwrite what another changed, even after a reload; but a move of the cursor is no change", async () => {
  const { page, titles } = browser();
  const [ours, theirs] = [page(), page()];
  await ours.save("w", run("A"));
  await theirs.save("w", await theirs.adopt("w"));
  expect(await ours.save("w", run("B"))).toBe("w");
  expect(await theirs.save("w", run("C"))).toBeNull();
  const reloaded = page(theirs.session);
  expect(await reloaded.save("w", await reloaded.resume("w", run("C"), 0))).toBeNull();
  expect(await titles()).toEqual(["B"]);
});

test("a run that is opened again is not copied, until it is edited", async () => {
  const { page, titles } = browser();
  await page().save("w", run("A"));
  expect(await page().save("x", await readLink(await linkOf(run("A"))), true)).toBe("w");
  expect(await page().save("x", run("A"), false)).toBe("x");
  expect(await titles()).toEqual(["A", "A"]);
});

test("what 1.1.0 kept, with no revision, is carried on in place", async () => {
  const { page, records, titles } = browser();
  records.set("w", { id: "w", fragment: await linkOf(run("Old")), title: "Old", nodes: 3, steps: 0, savedAt: 0 });
  const tab = page();
  expect((await tab.adopt("w")).scenario).toEqual(run("Old").scenario);
  await tab.save("w", run("New"));
  expect(await titles()).toEqual(["New"]);
});

test("a change noted as a tab closed is recovered by another, beside a rival's if there is one", async () => {
  const { page, local, titles } = browser();
  const [closing, rival] = [page(), page()];
  for (const id of ["w", "x"]) {
    await closing.save(id, run(`${id} early`));
    noteUnsaved(local, closing.versionOf(id, run(`${id} late`), false));
  }
  await rival.adopt("x");
  await rival.save("x", run("x rival"));
  await recoverUnsaved(local, page());
  expect((await titles()).sort()).toEqual(["w late", "x late", "x rival"]);
  expect(local.keys()).toEqual([]);
  // The tab was only hidden after all.
  expect(await closing.save("w", run("w later"))).toBe("w");
});

test("a save that the recovery of a later one overtakes is no conflict, and undoes nothing", async () => {
  const { page, local, titles } = browser();
  const hidden = page();
  const slow = hidden.versionOf("w", run("Early"), false);
  noteUnsaved(local, hidden.versionOf("w", run("Late"), false));
  await recoverUnsaved(local, page());
  expect(await hidden.keep(slow)).toBe("w");
  expect(await titles()).toEqual(["Late"]);
});

test("a reload snapshot is taken once, by its own work, also as 1.1.0 wrote it", () => {
  const session = fakeStorage();
  noteReloadSnapshot(session, "w", { ...run("A"), isPristine: true });
  expect(takeReloadSnapshot(session, "x")).toBeNull();
  expect(takeReloadSnapshot(session, "w")).toEqual({ ...run("A"), isPristine: true });
  expect(takeReloadSnapshot(session, "w")).toBeNull();
  session.setItem("zenscope.lastMoment", `w 0 ${JSON.stringify(run("B").scenario)}`);
  expect(takeReloadSnapshot(session, "w")).toEqual({ ...run("B"), isPristine: false });
});

test("a deleted run comes back when it is restored or changed, and is otherwise erased in time", async () => {
  const { page, records, clock, titles } = browser();
  const tab = page();
  const works = { a: run("a"), b: run("b"), c: run("c") };
  for (const [id, work] of Object.entries(works)) {
    await tab.save(id, work);
    await tab.setDeleted(records.get(id), true);
  }
  await tab.setDeleted(records.get("a"), false);
  await tab.save("b", run("b changed"));
  await tab.save("c", works.c);
  expect(await titles()).toEqual(["(c)", "b changed", "a"]);
  clock.time += DAYS_DELETED * 86_400_000;
  expect(await titles()).toEqual(["b changed", "a"]);
  expect(records.has("c")).toBe(false);
});
