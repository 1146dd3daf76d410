import { type ReactNode, useState } from "react";
import { openText } from "../../../exchange/openText";
import { csvOf } from "../../../lessons/grading/table";
import { textOf } from "../../../store/files";
import { gradingInputOf } from "../../../store/lessons/gradingInput";
import { fragmentFor } from "../../../store/links";
import { app } from "../../kit/app";
import { Dialog } from "../../kit/Dialog";
import { FilePicker } from "../../kit/FilePicker";
import { Field } from "../../kit/fields";
import { useShareBase } from "../../kit/linkBase";
import { AnswerFiles } from "./AnswerFiles";
import { ClassMarks } from "./ClassMarks";
import { ExerciseGrades } from "./ExerciseGrades";
import { GradebookButtons } from "./GradebookButtons";
import { saveTable } from "./saveTable";
import { useGrading } from "./useGrading";
import { useGradingInput } from "./useGradingInput";

function OwnCopy({ description }: { readonly description: string }): ReactNode {
  const exercise = useGradingInput((state) => state.exercise);
  const base = useShareBase();
  const [problem, setProblem] = useState("");
  const set = (text: string): void => {
    setProblem("");
    gradingInputOf(app).setState({ exercise: text });
  };
  const open = async (file: File): Promise<void> => {
    set(base + (await fragmentFor(await openText(await textOf(file)))));
  };
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <div className="flex flex-wrap items-end gap-2 *:first:min-w-56">
        <Field label="The exercise or assignment: your own copy, never a student’s">
          <input
            className="input"
            placeholder="Paste its link"
            value={exercise}
            onChange={({ target }) => set(target.value)}
          />
        </Field>
        <FilePicker
          label="Choose its file…"
          onFiles={([file]) => file && open(file).catch((error: Error) => setProblem(`${file.name}: ${error.message}`))}
        />
      </div>
      {problem && (
        <p role="alert" className="callout">
          {problem}
        </p>
      )}
      {description && <p className="wrap-anywhere">{description}</p>}
    </div>
  );
}

export default function GradeDialog(): ReactNode {
  const answers = useGradingInput((state) => state.answers);
  const { description, status, progress, remarks, grades, mark, result } = useGrading();
  const [news, setNews] = useState({ mark, lines: [] as readonly string[] });
  // It stays large while answers are graded again.
  const [isFull, setFull] = useState(false);
  if (result && !isFull) setFull(true);
  return (
    <Dialog title="Grade answers" isWide isFull={isFull}>
      <div className={`grid grid-cols-1 gap-4 ${isFull ? "lg:grid-cols-2" : ""}`}>
        <OwnCopy description={description} />
        <div className="flex flex-col gap-2">
          <Field label="The answers: a table, mails, or links, one on each line">
            <textarea
              className="input py-1.5"
              rows={isFull && !answers ? 1 : 4}
              wrap="off"
              spellCheck={false}
              value={answers}
              onChange={({ target }) => gradingInputOf(app).setState({ answers: target.value })}
            />
          </Field>
          <AnswerFiles />
        </div>
      </div>
      {!result && (
        <div className="flex flex-wrap items-center gap-2">
          <p role="status" className="grow font-medium">
            {status}
          </p>
          {progress !== undefined && <progress aria-label="Graded so far" className="grow" value={progress} />}
          {mark && <GradebookButtons mark={mark} onNews={(lines) => setNews({ mark, lines })} />}
          {grades && (
            <button type="button" className="btn" onClick={() => saveTable(csvOf(grades), "grades")}>
              Save for a spreadsheet
            </button>
          )}
        </div>
      )}
      {mark && news.mark === mark && (
        <p role="alert" className="callout">
          {news.lines.join(" ")}
        </p>
      )}
      {remarks.map((remark) => (
        <p key={remark} role="note" className="callout">
          {remark}
        </p>
      ))}
      {grades && <ExerciseGrades grades={grades} />}
      {result && <ClassMarks {...result} />}
    </Dialog>
  );
}
