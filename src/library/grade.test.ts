import { csvParse, csvParseRows } from "d3";
import { strToU8, zipSync } from "fflate";
import Papa from "papaparse";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { problemsOf } from "../lessons/assignment/problems";
import { ASSIGNMENT } from "../lessons/assignment/sample.testing";
import { handedIn, linkOf, RIGHT } from "../lessons/grading/class.testing";
import { answersInFile } from "../lessons/grading/files";
import { gradebookOf } from "../lessons/grading/gradebook";
import { resultsOf } from "../lessons/grading/gradescope";
import { marksTable, summaryOf } from "../lessons/grading/summary";
import { writeTypedPoints } from "../lessons/grading/typedPoints";
import { withLesson } from "../lessons/pages";
import { handout } from "../lessons/sharing";
import { writeScenarioFile } from "../scenario/file";
import { gradeAssignment, gradeAssignmentOn } from "./grade";
import { onThisThread } from "./thread";

const PROBLEMS = problemsOf(ASSIGNMENT);
const THREADS = { spawn: onThisThread, threads: 2 };
const mark = (answers, options = {}, own = ASSIGNMENT) => gradeAssignmentOn(THREADS, own, answers, options);
const pointsOf = ({ marks }) => marks.map(({ points }) => points);
const fileOf = (student, answers?) => writeScenarioFile(handedIn(student, answers));
const files = (texts) => Object.entries(texts).map(([file, text]) => ({ file, text }));
const book = (platform, all) => gradebookOf(platform, "Homework 1", PROBLEMS, all);

const WRONG = {
  reach: [{ kind: "heal" }, ...RIGHT.reach],
  off: ["join.sameTerm"],
  words: "",
  choice: 0,
  execution: RIGHT.execution.slice(0, 3),
  rule: "true",
};
/** With no explanation, no points wait for the teacher. */
const SILENT = { words: "" };
const [ada, bo] = await Promise.all([handedIn("Ada"), handedIn("Bo", WRONG)].map(linkOf));
const silent = await linkOf(handedIn("Cy", SILENT));

async function unzipped(entries) {
  const bytes = (content) => (typeof content === "string" ? strToU8(content) : content);
  const zip = zipSync(Object.fromEntries(Object.entries(entries).map(([name, content]) => [name, bytes(content)])));
  return answersInFile("cs_101_2027_hw.zip", zip.length, async () => zip);
}

test("each problem has its points, each loss its reason and its run, and the class its summary", async () => {
  const all = await mark([{ text: `${ada}\n${bo}` }]);
  expect(all.map(({ name }) => name)).toEqual(["Ada", "Bo"]);
  expect(all.map(pointsOf)).toEqual([
    [3, 4, null, 1, 2.5, 5],
    [0, 0, 0, 0, 0, 0],
  ]);
  expect(all[1].marks[0].remark).toContain("the network is healed");
  expect(all[1].marks[0].shown.scenario.steps[all[1].marks[0].shown.cursor - 1]).toEqual({ kind: "heal" });
  expect(all[1].marks[5].shown.scenario.cluster.rules).toEqual({ "startJoin.higherTerm": "true" });
  expect(summaryOf(PROBLEMS, all).map(({ solved, stops }) => [solved, ...stops.map(({ stop }) => stop)])).toEqual([
    [1, "broke a limit: the network is healed"],
    [1, expect.stringMatching(/^stopped at publishing a state, with “.+” off$/)],
    [0, "still to be read", "did not answer"],
    [1, "chose: “No”"],
    [1, "stopped at casting a vote"],
    [1, expect.stringMatching(/^wrote an unsafe rule: it breaks “/)],
  ]);
  expect(marksTable(PROBLEMS, all).map((row) => row.slice(1, 4))).toEqual([
    ["Name", "Total", "Problem 1"],
    ["Ada", "", "3"],
    ["Bo", "0", "0"],
  ]);
});

test("the handout grades no prediction, and says so", async () => {
  const remarks = [];
  const [grade] = await gradeAssignment(handout(ASSIGNMENT), silent, { onRemark: (remark) => remarks.push(remark) });
  expect([grade.total, grade.problems[3].result]).toEqual([null, "undecided"]);
  expect(remarks).toEqual([expect.stringContaining("no key to problem 4")]);
});

test("an operator's tool, written into the file, solves nothing", async () => {
  const reach = [{ kind: "unsafeBootstrap", node: 3 }, ...RIGHT.reach.slice(0, 3)];
  const [{ marks }] = await mark([{ text: fileOf("Ada", { reach }) }]);
  expect([marks[0].points, marks[0].remark]).toEqual([0, expect.stringContaining("the disk of N3 is rewritten")]);
});

test("a bad answer costs only itself", async () => {
  const all = await mark(
    files({
      "cut.txt": ada.slice(0, -40),
      "half.json": fileOf("Di").slice(0, 500),
      "many.txt": "https://example.org/\n".repeat(2001),
      "words.txt": `Homework\n${silent}\nmine, not\n${bo}\nthanks`,
    }),
  );
  expect(all.map(({ name, marks }) => `${name} ${marks[0].result}`)).toEqual([
    "cut.txt unreadable",
    "half.json unreadable",
    "many.txt unreadable",
    "Cy solved",
    "Bo not solved",
  ]);
});

test("a search that never ends is undecided, and the others are graded meanwhile", async () => {
  let searches = 0;
  // The time is up when the last answer but the endless one is marked, however long that takes.
  const timer = new AbortController();
  const timeout = vi.spyOn(AbortSignal, "timeout").mockReturnValue(timer.signal);
  onTestFinished(() => timeout.mockRestore());
  const spawn = () => {
    const { searcher, ...thread } = onThisThread();
    const begin = (job) => {
      searches++;
      return JSON.stringify(job).includes("99") ? new Promise(() => {}) : searcher.begin(job);
    };
    return { ...thread, searcher: { ...searcher, begin } };
  };
  const rules = ["term > node.currentTerm && term < 99", "false", "term>node.currentTerm", "(term > node.currentTerm)"];
  const answers = rules.map((rule, at) => ({ text: fileOf(`S${at}`, { rule }) }));
  const onProgress = (done) => done === answers.length - 1 && timer.abort();
  const all = await gradeAssignmentOn({ spawn, threads: 2 }, ASSIGNMENT, answers, { seconds: 3, onProgress });
  expect(timeout).toHaveBeenCalledWith(3000);
  expect(all.map(({ marks }) => [marks[5].points, marks[0].points])).toEqual([null, 0, 5, 5].map((it) => [it, 3]));
  expect(searches).toBe(6);
});

describe("typed points", () => {
  const filledIn = async (points, change = {}) => {
    const rows = csvParse(writeTypedPoints(await mark([{ text: `${ada}\n${bo}` }]), PROBLEMS));
    expect([...rows]).toMatchObject([{ Name: "Ada", Problem: "3", Answer: "Quorums overlap.", Points: "" }]);
    return Papa.unparse([{ ...rows[0], Points: points, ...change }], { delimiter: ";" });
  };

  test("follow the answer through another order, another form and a reworded problem", async () => {
    const points = await filledIn("1,5", { Comment: "Which quorums?" });
    const pages = ASSIGNMENT.lesson.pages.with(2, { ...ASSIGNMENT.lesson.pages[2], text: "Why?" });
    const answers = [bo, { file: "a.json", text: fileOf("Ada") }];
    const [, grade] = await gradeAssignment(withLesson(ASSIGNMENT, { pages }), answers, { points });
    expect([grade.total, grade.problems[2].remark]).toEqual([17, "Which quorums?"]);
  });

  test("pass neither to a changed answer nor to another student", async () => {
    const remarks = [];
    const answers = [handedIn("Ada", { words: "No idea." }), handedIn("Eve")];
    const options = { points: await filledIn("2"), onRemark: (remark) => remarks.push(remark) };
    expect((await gradeAssignment(ASSIGNMENT, answers, options)).map(({ total }) => total)).toEqual([null, null]);
    expect(remarks).toEqual([expect.stringMatching(/^Not used/)]);
  });

  test("must be a number within the problem's points", async () => {
    await expect(gradeAssignment(ASSIGNMENT, ada, { points: await filledIn("two") })).rejects.toThrow("no number");
    expect((await gradeAssignment(ASSIGNMENT, ada, { points: await filledIn("20") }))[0].total).toBeNull();
  });
});

describe("downloads and gradebooks", () => {
  const page = (body) => `<!DOCTYPE html><html xmlns="http://www.w3.org/1999/xhtml"><body>${body}</body></html>`;

  test("Canvas: uploads, text and links, matched by id", async () => {
    const all = await mark(
      await unzipped({
        "lovelaceada_11_999_answer.json": fileOf("Ada", WRONG),
        "lovelaceada_11_1000_answer-1.json": fileOf("Ada", SILENT),
        "lovelaceada_11_1001_notes.pdf": new Uint8Array([0xff, 0]),
        "müllerbo_LATE_12_text.html": page(`<p>Mine:</p><a href="${bo}">${bo.slice(0, 60)}…</a>`),
        "ngcy_13_link.html": page(`<meta http-equiv="Refresh" content="0; url=${silent}"><a href="${silent}">Go</a>`),
        "roedi_14_1002_work.zip": zipSync({ "Ada_11_assignsubmission_file/a.json": strToU8(fileOf("Di", SILENT)) }),
        "waited_15_1003_a.txt": `${await linkOf(handedIn("Ed"))}\nfor ${await linkOf(handout(ASSIGNMENT))}`,
        "__MACOSX/._ngcy_13_link.html": "x",
      }),
    );
    expect(book("Canvas", all)).toEqual({
      csv: [
        "Student,ID,SIS User ID,SIS Login ID,Section,Homework 1",
        "Points Possible,,,,,17.5",
        "lovelaceada,11,,,,15.5",
        "müllerbo,12,,,,0",
        "ngcy,13,,,,15.5",
        "roedi,14,,,,15.5\n",
      ].join("\n"),
      remarks: ["Left out 1 student with points still to be typed: waited."],
    });
    expect(all.find(({ name }) => name === "müllerbo").columns).toEqual({ "Canvas id": "12", Late: "yes" });
  });

  test("Moodle: with and without folders, into its grading worksheet", async () => {
    const all = await mark(
      await unzipped({
        "Ada Lovelace_7_assignsubmission_file/answer.json": fileOf("Ada", SILENT),
        "Bo Müller_8_assignsubmission_onlinetext_/onlinetext.html": page(`<p>${bo}</p>`),
        "Cy Ng_9_assignsubmission_file_hw_1_2_cy.txt": silent,
      }),
    );
    const rows = csvParseRows(book("Moodle", all).csv);
    expect(rows.map((row) => row.slice(0, 4).join())).toEqual([
      "Identifier,Full name,Grade,Last modified (grade)",
      "Participant 7,Ada Lovelace,15.5,",
      "Participant 8,Bo Müller,0,",
      "Participant 9,Cy Ng,15.5,",
    ]);
    expect(rows[1][4]).toBe("Problem 3: Nothing is written.");
  });

  test("a form's rows are matched by address, and a student's last answer counts", async () => {
    const first = await linkOf(handedIn("Cy", WRONG));
    const text = `ID,Email Address,Link\n1,cy@x.org,${first}\n2,bo@x.org,${bo}\n3,cy@x.org,${silent}\n4,di@x.org,\n5,,${ada}`;
    const { csv, remarks } = book("Moodle", await mark([{ file: "form.csv", text }]));
    expect(csvParseRows(csv).map((row) => [row[0], row[2]].join())).toEqual([
      "Email address,Homework 1",
      "bo@x.org,0",
      "cy@x.org,15.5",
      "di@x.org,0",
    ]);
    expect(remarks).toEqual(["Left out 1 student with no email address: Ada."]);
  });

  test("nobody's grade is replaced by one who only types their id", async () => {
    const all = await mark(files({ "a.json": fileOf("s1234", SILENT), "b.json": fileOf("s1234", WRONG) }));
    expect(all.map(({ standing }) => standing)).toEqual(["disputed", "disputed"]);
    expect(book("Canvas", all).csv).toBeNull();
  });

  test("files that only look like Canvas's keep their own names", async () => {
    const all = await mark(files(Object.fromEntries([..."abc"].map((it) => [`hw_1_2_${it}.json`, fileOf(it)]))));
    expect(all.map(({ name, standing }) => `${name} ${standing}`)).toEqual(["a counts", "b counts", "c counts"]);
  });

  test("a zip that is damaged, or holds a huge file, says so", async () => {
    expect(await answersInFile("a.zip", 3, async () => strToU8("PK?"))).toMatchObject([
      { problem: expect.stringContaining("damaged") },
    ]);
    expect(await unzipped({ "big.txt": new Uint8Array(17e6), "ok.txt": "x" })).toEqual([
      { file: "cs_101_2027_hw.zip/big.txt", problem: "This is too large to unpack." },
      { file: "cs_101_2027_hw.zip/ok.txt", text: "x" },
    ]);
  });
});

test("Gradescope's results keep a prediction's verdict back, and leave an explanation to the teacher", async () => {
  const { score, tests } = resultsOf(PROBLEMS, await mark(files({ "a.txt": ada, "b.txt": "hello" })));
  expect(score).toBe(15.5);
  expect(tests.map(({ visibility }) => visibility).indexOf("after_published")).toBe(3);
  expect(tests[2]).toEqual({ name: "3. Explain", visibility: "visible", output: expect.stringContaining(RIGHT.words) });
  expect(JSON.stringify(tests)).not.toContain("SECRET");
});

test("grading that was called off before it began starts no search", async () => {
  const spawn = vi.fn(onThisThread);
  await gradeAssignmentOn({ spawn, threads: 1, signal: AbortSignal.abort() }, ASSIGNMENT, [{ text: ada }], {});
  expect(spawn).not.toHaveBeenCalled();
});
