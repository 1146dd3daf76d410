import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { findLinks } from "../../scenario/link";
import { submissionsIn } from "./submissions";

// Whose answer a link is does not depend on what it holds, so each link here holds a word.
const link = (word) => `https://example.org/zenscope/#v1.7.${word}.z`;
const [A, B, C] = ["a", "b", "c"].map(link);
const safe = (address) => `https://eur01.safelinks.example/?url=${encodeURIComponent(address)}&data=05%7C02&reserved=0`;
const wordIn = (text) => findLinks(text)[0]?.split(".")[2] ?? text;

const read = async (text, file?) => (await submissionsIn([{ text, file }])).submissions;
const owners = async (text, file?) => (await read(text, file)).map(({ name, text }) => `${name}=${wordIn(text)}`);
const CLASS = ["Ada=a", "Élève=b", "Cy=c"];

describe("a list", () => {
  test.each([
    ["a heading, names beside", `Homework 3\nAda: ${A}\nÉlève: ${B}\nCy: ${C}\nThanks`],
    ["a heading, names above", `Homework 3\nAda\n${A}\nÉlève\n${B}\nCy\n${C}`],
    ["a heading, names below in paragraphs", `Homework 3\n\n${A}\nAda\n\n${B}\nÉlève\n\n${C}\nCy`],
    ["a heading and a closing line set apart", `Homework 3\n\nAda\n${A}\nÉlève\n${B}\nCy\n${C}\n\nThanks`],
    ["a heading set apart, names below", `Homework 3\n\n${A}\nAda\n${B}\nÉlève\n${C}\nCy`],
    ["safe links", `Ada: ${A}<${safe(A)}>\nÉlève: ${B} <${safe(B)}>\nCy: ${C}\n<${safe(C)}>`],
    ["names after, on one line", `${A} Ada, ${B} Élève, ${C} Cy`],
  ])("with %s", async (_, text) => expect(await owners(text)).toEqual(CLASS));

  test.each([
    ["a heading, names below", `Homework 3\n${A}\nAda\n${B}\nÉlève\n${C}\nCy`],
    ["names above and a closing line", `Ada\n${A}\nÉlève\n${B}\nThanks`],
    ["a name with no link among names above", `Ada\n${A}\nÉlève\nCy\n${C}`],
    ["a chat", `Ada 10:32\nmine: ${A}\nCy 10:40\nhere ${C}`],
    ["the same words above each link", `Here is my answer:\n${A}\nHere is my answer:\n${B}`],
    ["words at both ends of a line", `Homework ${A} Ada ${B} Élève`],
  ])("with %s is refused", async (_, text) => {
    await expect(read(text, "all.txt")).rejects.toThrow(/^all.txt: Nothing is graded, since it is not clear whose/);
  });

  test("says which lines it left out", async () => {
    const { remarks } = await submissionsIn([{ text: `Ada: ${A}\nÉlève:\nCy: ${C}` }]);
    expect(remarks).toEqual(["Left out 1 line with no link: “Élève”."]);
  });

  test("keeps two students who hand in the same link", async () => {
    expect(await owners(`${A}\n${A}`)).toEqual(["=a", "=a"]);
  });

  test("never gives a link to another student, whatever stands around the list", async () => {
    const layouts = [(n, l) => `${n}: ${l}`, (n, l) => `${l} (${n})`, (n, l) => `${n}\n${l}`, (n, l) => `${l}\n${n}`];
    const around = fc.constantFrom("", "Homework 3\n", "Homework 3\n\n", "Homework 3\nGroup B\n");
    const lists = fc.tuple(fc.constantFrom(...layouts), fc.integer({ min: 1, max: 5 }), fc.constantFrom("\n", "\n\n"));
    await fc.assert(
      fc.asyncProperty(lists, around, around, async ([layout, size, joint], before, after) => {
        const words = [..."abcde".slice(0, size)];
        const text = `${before}${words.map((word) => layout(`S${word}`, link(word))).join(joint)}${joint}${after}`;
        const found = await owners(text).catch(({ message }) => expect(message).toMatch(/^Nothing is graded/) && null);
        if (found) expect(found).toEqual(words.map((word) => `S${word}=${word}`));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe("a table", () => {
  test.each([
    ["a form's export", `"Timestamp","Link","Name"\n"1:00","${A}","Ada"\n"2:00","${B}","Élève"\n"3:00","${C}","Cy"`],
    ["title rows and semicolons", `Homework 3;\n;\nName;Link\r\nAda;${A}\r\n\r\nÉlève;${B}\r\nCy;${C}`],
    ["no header", `Ada\t${A}\nÉlève\t${B}\nCy\t${C}`],
    ["Markdown", `| Name | Link |\n|---|---|\n| Ada | ${A} |\n| Élève | ${B} |\n| Cy | ${C} |`],
    ["words and safe links in its cells", `Your name,Lien\nAda,${A}\nÉlève,Voici: ${B}\nCy,${C}<${safe(C)}>`],
  ])("as %s", async (_, text) => expect(await owners(text)).toEqual(CLASS));

  test("joins the parts of a name, and names nobody by a column that it does not know", async () => {
    expect(await owners(`Surname,First name,Link\nByron,Ada,${A}`)).toEqual(["Ada Byron=a"]);
    expect(await owners(`Timestamp,Link\n1:00,${A}`)).toEqual(["=a"]);
    expect(await read(`Zeit,Wer,Link\n1:00,Ada,${A}`, "form.csv")).toEqual([
      { name: "", text: A, file: "form.csv", columns: { Zeit: "1:00", Wer: "Ada" } },
    ]);
  });

  test.each([
    [`Name,Link\nAda,${A}\nDoe, Jane,${B}`, "begins “Doe” has a link outside the column “Link”"],
    [`Name,First,Second\nAda,${A},${B}`, "outside the column “First”"],
    [`Link,Name\n${A},Doe, Jane`, "more cells than the header"],
    [`Name,Link\nAda,${A}\n"Élève,${B}\nCy,${C}`, "A quote in the table is out of place"],
  ])("is refused if its rows do not line up", (text, reason) => expect(read(text)).rejects.toThrow(reason));

  test("keeps every row and cell, in any order of columns", async () => {
    const cell = fc.constantFrom("Ada", "Doe, Jane", 'A "B" C', "a;b", "Élève", "7");
    const rows = fc.array(
      fc.record({ Name: cell, Note: fc.oneof(cell, fc.constant("two\nlines")), isEmpty: fc.boolean() }),
      { maxLength: 5 },
    );
    const order = fc.shuffledSubarray(["Name", "Note", "Link"], { minLength: 3 });
    await fc.assert(
      fc.asyncProperty(rows, order, fc.constantFrom(",", ";", "\t"), async (given, columns, delimiter) => {
        const data = [...given, { Name: "Last", Note: "x", isEmpty: false }].map((row, at) => ({
          ...row,
          Link: row.isEmpty ? "" : link(at),
        }));
        expect(await read(Papa.unparse(data, { columns, delimiter }))).toEqual(
          data.map(({ Name, Note, Link }) => ({ name: Name, text: Link, columns: { Note } })),
        );
      }),
      { seed: 1 },
    );
  });
});

describe("mail", () => {
  const copied = (from, body) =>
    `From: ${from}\nSubject: homework\n\nHello,\nhere is my answer:\n${body}\n\nThanks\n\n`;
  const saved = (from, type, encoding, body) =>
    `From x@example.org Fri Oct  2 15:14:07 2026\nMIME-Version: 1.0\nFrom: ${from}\nContent-Type: ${type}\nContent-Transfer-Encoding: ${encoding}\n\n${body}\n\n`;

  test("goes under its sender", async () => {
    const text =
      copied("Ada <a@x.org>", `${A}\nhttps://ada.example/`) + copied("Élève", B) + copied('"Cy" <c@x.org>', C);
    expect(await owners(text, "mails.txt")).toEqual(CLASS);
    expect((await read(text, "mails.txt"))[0]).toMatchObject({ file: "mails.txt", columns: { Address: "a@x.org" } });
  });

  test("is decoded when it comes from a mail program", async () => {
    const text =
      saved("Ada <a@x.org>", "text/plain", "base64", btoa(A)) +
      saved("=?UTF-8?Q?=C3=89l=C3=A8ve?= <b@x.org>", "text/plain", "quoted-printable", B.replace("#", "=\n=23")) +
      saved("Cy <c@x.org>", "text/html", "7bit", `<p><a href="${safe(C)}">${C}</a></p>`);
    expect(await owners(text)).toEqual(CLASS);
  });

  test("may have its answer attached", async () => {
    const part = `--b\nContent-Type: application/json; name="run.json"\nContent-Transfer-Encoding: base64\n\n${btoa("{}")}\n--b--`;
    expect(await owners(saved("a@x.org", "multipart/mixed; boundary=b", "7bit", part))).toEqual(["a@x.org={}"]);
  });

  test("gives a quoted or forwarded link to nobody who did not write it", async () => {
    expect(await owners(copied("Ada", `${A}\n> ${B}`) + copied("Cy", `> ${A}`))).toEqual(["Ada=a", "Cy="]);
    expect(await owners(saved("Tutor <t@x.org>", "text/plain", "7bit", copied("Ada", A)))).toEqual(["Tutor=", "Ada=a"]);
  });

  test("is refused after a link with no sender", async () => {
    await expect(read(`${A}\n${copied("Cy", C)}`)).rejects.toThrow("a link with no “From:”");
  });
});

test("a file with one link goes under the file's name, whatever else it says", async () => {
  const texts = [`Here is my answer:\n${A}`, `Homework 3\n${B}\nSee https://example.org/\nBye`, `Hi, ${C}`, ""];
  const { submissions } = await submissionsIn(texts.map((text, at) => ({ text, file: `${at}.txt` })));
  expect(submissions.map(({ name, text }) => `${name}=${wordIn(text)}`)).toEqual([
    "0.txt=a",
    "1.txt=b",
    "2.txt=c",
    "3.txt=",
  ]);
});
