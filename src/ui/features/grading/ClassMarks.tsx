import { group } from "d3";
import { type ReactNode, useMemo, useState } from "react";
import type { Problem } from "../../../lessons/assignment/problems";
import { writeCsv } from "../../../lessons/grading/csv";
import { counting, describeClass, marksTable, type ProblemSummary, summaryOf } from "../../../lessons/grading/summary";
import { readTypedPoints, strayPoints, withAllTyped, writeTypedPoints } from "../../../lessons/grading/typedPoints";
import { counted } from "../../../scenario/text";
import { textOf } from "../../../store/files";
import { typedPointsOf, typePoints } from "../../../store/lessons/typedPoints";
import { app, storeHook } from "../../kit/app";
import { FilePicker } from "../../kit/FilePicker";
import { Disclosure } from "../../kit/Section";
import { Prose } from "../../views/lesson/Prose";
import { GradebookButtons } from "./GradebookButtons";
import { MarksRow } from "./MarksRow";
import { saveTable } from "./saveTable";
import type { MarkedClass } from "./useGrading";

const useTyped = storeHook(typedPointsOf);

const MOST_STOPS = 4;

function Stops({ stops }: Pick<ProblemSummary, "stops">): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? stops : stops.slice(0, MOST_STOPS);
  return (
    <ul className="text-note text-muted">
      {shown.map(({ stop, count }) => (
        <li key={stop}>
          <span className="font-semibold text-ink tabular-nums">{count}</span> {stop}
        </li>
      ))}
      {shown.length < stops.length && (
        <li>
          <button type="button" className="link min-h-6" onClick={() => setShowsAll(true)}>
            Show the rest
          </button>
        </li>
      )}
    </ul>
  );
}

/** What the teacher reads the explanations against. */
function OwnAnswer({ problem }: { readonly problem?: Problem }): ReactNode {
  if (problem?.page.kind !== "explain") return null;
  const { text, explanation } = problem.page;
  return (
    <Disclosure title={explanation ? "The question and your answer" : "The question"}>
      <Prose text={text} />
      {explanation && <Prose text={explanation} />}
    </Disclosure>
  );
}

/** An assignment's points, by student and problem, under what the class made of each problem. */
export function ClassMarks({ own, problems, marked }: MarkedClass): ReactNode {
  const { typed, isUnsaved } = useTyped();
  const all = useMemo(() => withAllTyped(marked, problems, typed), [marked, problems, typed]);
  const summary = summaryOf(problems, all);
  const byFile = useMemo(() => group(marked, ({ file }) => file), [marked]);
  const [news, setNews] = useState<readonly string[]>([]);

  const addPoints = async (file: File): Promise<void> => {
    const added = readTypedPoints(await textOf(file));
    typePoints(app, added);
    setNews([`Read the points for ${counted(Object.keys(added).length, "answer")}.`, ...strayPoints(marked, added)]);
  };

  return (
    <>
      <div className="flex flex-wrap items-center gap-2 border-t pt-4">
        <p role="status" className="grow font-medium">
          {describeClass(all)}
        </p>
        <GradebookButtons mark={async () => ({ own, problems, marked: all })} onNews={setNews} />
        <button
          type="button"
          className="btn"
          onClick={() => saveTable(writeCsv(marksTable(problems, all)), "grades", own)}
        >
          Save for a spreadsheet
        </button>
        <button type="button" className="btn" onClick={() => saveTable(writeTypedPoints(all, problems), "points", own)}>
          Save typed points
        </button>
        <FilePicker
          label="Add typed points…"
          onFiles={([file]) =>
            file && addPoints(file).catch((error: Error) => setNews([`${file.name}: ${error.message}`]))
          }
        />
      </div>
      {isUnsaved && (
        <p role="alert" className="callout">
          This browser does not keep your points. Press “Save typed points” before you leave.
        </p>
      )}
      {news.length > 0 && (
        <p role="alert" className="callout">
          {news.join(" ")}
        </p>
      )}
      <section
        tabIndex={0}
        aria-label="Grades"
        className="max-h-[calc(92dvh-6rem)] shrink-0 scroll-pt-14 overflow-auto"
      >
        <table className="w-full text-left">
          <thead className="sticky top-0 bg-surface">
            <tr className="align-top *:pr-4 *:pb-1">
              <th className="w-44 min-w-28">Student</th>
              <th className="w-16">Total</th>
              {summary.map(({ title, points }, at) => (
                <th
                  key={title}
                  title={problems[at]?.page.text}
                  className={problems[at]?.page.kind === "explain" ? "min-w-64" : "min-w-38"}
                >
                  {title} <span className="block font-normal text-muted">{counted(points, "point")}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr className="border-t bg-canvas align-top *:py-2 *:pr-4">
              <th scope="row" colSpan={2} className="font-medium">
                The class
              </th>
              {summary.map(({ title, solved, stops }, at) => (
                <td key={title}>
                  <p className="font-medium">
                    {solved} of {counting(all).length} solved
                  </p>
                  <Stops stops={stops} />
                  <OwnAnswer problem={problems[at]} />
                </td>
              ))}
            </tr>
            {all.map((row) => (
              <MarksRow
                key={row.number}
                marked={row}
                problems={problems}
                hasOwnFile={row.file !== undefined && byFile.get(row.file)?.length === 1}
              />
            ))}
          </tbody>
        </table>
      </section>
    </>
  );
}
