import { type ReactNode, useEffect, useMemo, useState } from "react";
import { openText } from "../../../exchange/openText";
import { describeExercise, exerciseOf, type Grade, gradesOf } from "../../../lessons/grading/grade";
import { type AnswerText, submissionsIn } from "../../../lessons/grading/submissions";
import { COLUMNS, type Column, csvOf, keptColumns, tallyOf } from "../../../lessons/grading/table";
import { InputError } from "../../../scenario/inputError";
import { download } from "../../../store/files";
import { app, reportError } from "../../kit/app";
import { Dialog } from "../../kit/Dialog";
import { Field } from "../../kit/fields";
import { AnswerFiles } from "./AnswerFiles";
import { usePasted } from "./pasted";

const QUIET_MS = 200;

interface GradingProgress {
  readonly exercise: string;
  readonly status: string;
  readonly remarks: readonly string[];
  /** Empty until every answer is graded. */
  readonly grades: readonly Grade[];
}

const NOTHING: GradingProgress = { exercise: "", status: "", remarks: [], grades: [] };

async function* gradeAll(exerciseText: string, answers: readonly AnswerText[]): AsyncGenerator<GradingProgress> {
  let progress = NOTHING;
  try {
    const exercise = exerciseOf((await openText(exerciseText)).scenario);
    progress = { ...progress, exercise: describeExercise(exercise) };
    yield progress;
    if (answers.length === 0) return;
    const { submissions, remarks } = await submissionsIn(answers);
    const grades: Grade[] = [];
    for await (const grade of gradesOf(exercise, submissions)) {
      if (grades.push(grade) % 20 === 0)
        yield { ...progress, status: `Graded ${grades.length} of ${submissions.length}…` };
    }
    yield { ...progress, status: tallyOf(grades), remarks, grades };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    yield { ...progress, status: progress.exercise ? error.message : `The exercise cannot be used. ${error.message}` };
  }
}

function useGrading(): GradingProgress {
  const { exercise, answers, files } = usePasted();
  const [progress, setProgress] = useState(NOTHING);
  useEffect(() => {
    setProgress((old) => ({ ...NOTHING, exercise: exercise.trim() && old.exercise }));
    if (exercise.trim() === "") return;
    let isCurrent = true;
    const mark = async (): Promise<void> => {
      for await (const next of gradeAll(exercise, [...(answers.trim() ? [{ text: answers }] : []), ...files])) {
        if (!isCurrent) return;
        setProgress(next);
      }
    };
    const timer = setTimeout(() => mark().catch(reportError), QUIET_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [exercise, answers, files]);
  return progress;
}

function Row({ grade, kept }: { readonly grade: Grade; readonly kept: readonly Column[] }): ReactNode {
  const { number, name, result, steps, remark, link } = grade;
  return (
    <tr className="border-t align-top *:py-1.5 *:pr-3">
      <td className="tabular-nums">{number}</td>
      <td className="min-w-20">
        <bdi>{name}</bdi>
      </td>
      <td className={`font-medium whitespace-nowrap ${result === "solved" ? "text-good" : ""}`}>{result}</td>
      <td className="tabular-nums">{steps}</td>
      <td className="min-w-48 text-muted">
        {remark}{" "}
        {link && (
          <a
            className="link text-ink"
            href={link}
            target="_blank"
            aria-label={`Open answer ${number} in a new tab`}
            rel="noopener"
          >
            Open
          </a>
        )}
      </td>
      {kept.map(({ title, cellOf }) => (
        <td key={title} title={cellOf(grade)} className="max-w-60 truncate">
          <bdi>{cellOf(grade)}</bdi>
        </td>
      ))}
    </tr>
  );
}

export default function GradeDialog(): ReactNode {
  const pasted = usePasted();
  const { exercise, status, remarks, grades } = useGrading();
  const kept = useMemo(() => keptColumns(grades), [grades]);
  // The byte order mark makes spreadsheets read names as UTF-8.
  const save = (): void => download(app, new Blob(["\ufeff", csvOf(grades)], { type: "text/csv" }), "-grades.csv");
  return (
    <Dialog title="Grade answers" isWide>
      <div className="flex flex-col gap-1.5">
        <Field label="The exercise: the link that you handed out, never a student’s">
          <input
            className="input"
            value={pasted.exercise}
            onChange={({ target }) => usePasted.setState({ exercise: target.value })}
          />
        </Field>
        {exercise && <p>{exercise}</p>}
      </div>
      <div className="flex flex-col gap-2">
        <Field label="The answers: a table, mails, or a name and a link on each line">
          <textarea
            className="input py-1.5"
            rows={5}
            wrap="off"
            spellCheck={false}
            value={pasted.answers}
            onChange={({ target }) => usePasted.setState({ answers: target.value })}
          />
        </Field>
        <AnswerFiles />
      </div>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p role="status" className="font-medium">
          {status}
        </p>
        {grades.length > 0 && (
          <button type="button" className="btn" onClick={save}>
            Save for a spreadsheet
          </button>
        )}
      </div>
      {remarks.map((remark) => (
        <p key={remark} role="note" className="callout">
          {remark}
        </p>
      ))}
      {grades.length > 0 && (
        <section tabIndex={0} aria-label="Grades" className="shrink-0 overflow-x-auto">
          <table className="w-full text-left">
            <thead>
              <tr>
                {[...COLUMNS, ...kept.map(({ title }) => title)].map((column) => (
                  <th key={column} className="heading max-w-60 truncate pr-3 pb-1">
                    {column}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {grades.map((grade) => (
                <Row key={grade.number} grade={grade} kept={kept} />
              ))}
            </tbody>
          </table>
        </section>
      )}
    </Dialog>
  );
}
