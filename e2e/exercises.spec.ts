import { readFileSync } from "node:fs";
import { openText } from "../src/exchange/openText";
import { withLesson } from "../src/lessons/pages";
import { SAMPLE } from "../src/lessons/sample.testing";
import { linkTo } from "../src/scenario/link";
import { button, deliver, expect, expectAccessible, fromMenu, sentence, shareLink, test } from "./app";
import { zenscope } from "./cli";

const field = (page, name) => page.getByRole("textbox", { name, exact: typeof name === "string" });

async function electN3(page) {
  await button(page, "Election…").click();
  await page.getByRole("combobox", { name: "Candidate" }).selectOption({ label: "N3" });
  await button(page, "Ask for votes").click();
  for (const node of ["N3", "N2"]) {
    await deliver(page, `N3’s vote request for term 2 to ${node}`);
    await deliver(page, `${node}’s vote for term 2 to N3`);
  }
}

test("a teacher makes an exercise, a student answers it from its link, and the teacher grades the answer", async ({
  page,
  stranger: student,
}) => {
  await page.goto("./");
  await button(page, "N1 stands for election").click();
  await fromMenu(page, "Make a lesson or an exercise");
  await deliver(page, "N1’s vote request for term 1 to N2");
  await button(page, "Step back").click();
  await button(page, "Add question").click();
  await field(page, "Question").fill("Will N2 <b>vote</b>?");
  await field(page, "Choice 1").fill("No");
  await field(page, "Choice 2").fill("Yes");
  await page.getByRole("radio", { name: "Choice 2 is right" }).check();
  await expectAccessible(page);
  await button(page, "Step forward").click();
  await button(page, "Add task").click();
  await button(page, "Hand out…").click();
  await expect(page.getByRole("dialog")).toContainText("Page 2: it has no text.");
  await button(page, "Close").click();
  await field(page, "Task").pressSequentially("Get N3 elected.");
  await electN3(page);
  await button(page, "Keep its 5 steps as the solution").click();
  await expectAccessible(page);
  await page.reload();
  await expect(field(page, "Task")).toHaveValue("Get N3 elected.");
  await button(page, "Hand out…").click();
  await page.getByRole("checkbox", { name: /This is an exercise/ }).check();
  await expect(page.getByRole("checkbox", { name: "The search" })).toBeChecked();
  const exercise = await field(page, "The link for students").inputValue();
  await expectAccessible(page);

  await student.goto(exercise);
  await expect(student.getByText("Will N2 <b>vote</b>?")).toBeVisible();
  await button(student, "Yes").click();
  await expect(sentence(student)).toContainText("N2 enters term 1");
  await button(student, "Next").click();
  await expect(student.getByText("Goal: N3 leads.")).toBeVisible();
  for (const tool of ["Hint", "Show a solution", "Deliver until quiet", "Run live"])
    await expect(button(student, tool)).toHaveCount(0);
  await button(student, "Experiment").click();
  await expect(student.getByRole("menu")).toContainText("Rules");
  await expect(student.getByRole("menuitem", { name: "Cluster" })).toHaveCount(0);
  await student.getByRole("menuitem", { name: "Rules" }).click();
  await expect(student.getByRole("switch").first()).toBeDisabled();
  const unsolved = await shareLink(student);
  await electN3(student);
  await expect(student.getByText("Done, in 5 steps.")).toBeVisible();
  const answer = await field(student, "Your answer").inputValue();

  await button(page, "Grade answers…").click();
  await field(page, /The answers/).fill(`@Ada ${answer}\nBo ${unsolved}\nCy ${answer.slice(0, -9)}`);
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText(
    "3 answers: 1 solved, 1 not solved, 1 unreadable.",
  );
  await expect(page.getByRole("row", { name: /Ada/ }).getByRole("cell")).toHaveText([
    "1",
    "@Ada",
    "solved",
    "5",
    "Open",
  ]);
  await expectAccessible(page);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save for a spreadsheet").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("1,'@Ada,solved,5,");
  const [gradebook] = await Promise.all([page.waitForEvent("download"), button(page, "Save for Canvas").click()]);
  expect(readFileSync(await gradebook.path(), "utf8")).toMatch(/Ada.*,1\s+Bo.*,0/);
  expect(zenscope(["grade", exercise, answer]).stdout).toContain("1 answer: 1 solved.");

  await field(page, /The answers/).fill(`Homework\n${answer}\nAda\n${unsolved}\nBo`);
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("Nothing is graded");
  await field(page, /The answers/).fill("");
  const files = { "form.csv": `Id,Link,Name\n7,${answer},Ada\n8,,Bo`, "cy.eml": `From: Cy <cy@x.org>\n\n${answer}` };
  await page
    .getByRole("dialog")
    .locator("button:text-is('Add files…') + input")
    .setInputFiles(Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) })));
  await expect(page.getByRole("row")).toHaveText([
    /Name.*Id.*Address.*File/,
    /Adasolved.*7form.csv/,
    /Bonot solved.*8form.csv/,
    /Cysolved.*cy@x.orgcy.eml/,
  ]);
});

test("sharing a draft says that it is one, and trying it out leads back to it", async ({ page }) => {
  await page.goto("./");
  await fromMenu(page, "Make a lesson or an exercise");
  await button(page, "Add narration").click();
  await field(page, "Narration").fill("Three **nodes**.");
  await button(page, "Share").click();
  await expect(page.getByText("This link is your draft")).toBeVisible();
  await button(page.getByRole("dialog"), "Hand out…").click();
  await button(page, "Try it as a student").click();
  await expect(page.locator("[data-page] strong")).toHaveText("nodes");
  await button(page, "Back to the draft").click();
  await expect(field(page, "Narration")).toHaveValue("Three **nodes**.");
});

test("no way out of a teacher's copy carries the solution unasked", async ({ page }) => {
  const holdsSolution = async (text) => /"term":2/.test(JSON.stringify((await openText(text)).scenario));
  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
    return readFileSync(await download.path(), "utf8");
  };
  const draft = withLesson(SAMPLE, { id: undefined, exercise: true, draft: true });
  const own = await linkTo({ scenario: draft, cursor: 0 }, "./");
  for (const command of [["link"], ["convert", "--to", "json"]]) {
    expect(await holdsSolution(zenscope([...command, own]).stdout)).toBe(false);
    expect(await holdsSolution(zenscope([...command, own, "--with-solution"]).stdout)).toBe(true);
  }

  await page.goto(own);
  await expect.poll(() => holdsSolution(page.url())).toBe(false);
  await page.reload();
  await fromMenu(page, "Save as a file");
  expect(await holdsSolution(await saved("Me: with my solution and steps"))).toBe(true);

  await button(page, "Hand out…").click();
  await button(page, "Try it as a student").click();
  for (const name of ["Next", "Yes", "Next"]) await button(page, name).click();
  await electN3(page);
  await expect(page.getByText("Done, in 5 steps.")).toBeVisible();
  const answer = await field(page, "Your answer").inputValue();
  await page.reload();
  await expect(page.getByText("Done, in 5 steps.")).toBeVisible();
  expect(await holdsSolution(page.url())).toBe(false);
  await button(page, "Share").click();
  expect(await holdsSolution(await field(page, "Link").inputValue())).toBe(false);
  expect(await holdsSolution(await saved("Save as a file"))).toBe(false);
  await page.getByRole("radio", { name: /My own copy/ }).check();
  await expect.poll(async () => holdsSolution(await field(page, "Link").inputValue())).toBe(true);
  await button(page, "Close").click();

  // On a student's copy, steps may be an answer or a teacher's try, so Share asks.
  await page.goto("about:blank");
  await page.goto(answer);
  await expect(page.getByText("Done, in 5 steps.")).toBeVisible();
  await fromMenu(page, "Save as a file");
  expect(await holdsSolution(await saved("The exercise alone"))).toBe(false);
  await button(page, "Share").click();
  await expect(page.getByRole("radio", { name: /My answer/ })).not.toBeChecked();
  await expect(field(page, "Link")).toHaveCount(0);
  await page.getByRole("radio", { name: /My answer/ }).check();
  expect(zenscope(["grade", own, await field(page, "Link").inputValue()]).stdout).toContain("1 answer: 1 solved.");
});
