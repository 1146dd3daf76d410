import { type ReactNode, useState } from "react";
import { partsOf } from "../../../logs/diagnosis/situation";
import { counted, formatCount } from "../../../scenario/text";
import { type LogsState, logsOf } from "../../../store/logs/logs";
import { app } from "../../kit/app";
import { Dialog, DialogActions } from "../../kit/Dialog";
import { DiagnosisView } from "./DiagnosisView";
import { LogInput } from "./LogInput";
import { ReplayOffer } from "./ReplayOffer";
import { TryIt } from "./TryIt";
import { useLogs } from "./useLogs";

const megabytes = (bytes: number): string => formatCount(Math.ceil(bytes / 1e6));

function Progress({ bytes, total }: NonNullable<LogsState["progress"]>): ReactNode {
  return (
    <div className="flex w-full items-end gap-3">
      <label className="flex grow flex-col gap-1">
        Reading {megabytes(bytes)} of {megabytes(total)} MB
        <progress className="h-4 w-full accent-focus" value={bytes} max={total || 1} />
      </label>
      <button type="button" className="btn" onClick={logsOf(app).cancel}>
        Cancel
      </button>
    </div>
  );
}

type Page = "diagnosis" | "add" | "try" | "replay";

export default function LogsDialog({ first = "diagnosis" }: { readonly first?: Page }): ReactNode {
  const { files, diagnosis, replay, progress, problem } = useLogs();
  const [page, setPage] = useState(first);
  const goBack = (): void => setPage("diagnosis");
  const logs = logsOf(app);
  const alert = problem && (
    <p role="alert" className="callout w-full font-medium">
      {problem}
    </p>
  );
  if (replay && page === "replay") {
    return (
      <Dialog title="Replay">
        {alert}
        <ReplayOffer replay={replay} progress={progress && <Progress {...progress} />} onBack={goBack} />
      </Dialog>
    );
  }
  if (progress) {
    return (
      <Dialog title={page === "replay" ? "Replay" : "Diagnose logs"}>
        <Progress {...progress} />
      </Dialog>
    );
  }
  if (!diagnosis || page === "add") {
    const take = (given: readonly File[]): void => {
      goBack();
      logs.add(given);
    };
    return (
      <Dialog title={diagnosis ? "Add logs" : "Diagnose logs"}>
        {alert}
        <LogInput onFiles={take} onBack={diagnosis ? goBack : undefined} />
      </Dialog>
    );
  }
  const parts = partsOf(diagnosis);
  if (parts && page === "try") return <TryIt finding={diagnosis} parts={parts} onBack={goBack} />;
  return (
    <Dialog title="Diagnosis" isWide>
      <DiagnosisView diagnosis={diagnosis} />
      <DialogActions>
        {alert}
        <p className="mr-auto text-note text-muted max-sm:hidden">
          Read {counted(diagnosis.linesRead, "line")} in {counted(files.length, "file")}. Nothing was uploaded or
          stored.
        </p>
        <button type="button" className="btn" onClick={logs.clear}>
          Start again
        </button>
        <button type="button" className="btn" onClick={() => setPage("add")}>
          Add logs…
        </button>
        <button
          type="button"
          className={`btn ${parts ? "" : "btn-primary"}`}
          onClick={() => {
            setPage("replay");
            if (!replay) logs.rebuild();
          }}
        >
          Replay…
        </button>
        {parts && (
          <button type="button" className="btn btn-primary" onClick={() => setPage("try")}>
            Try it…
          </button>
        )}
      </DialogActions>
    </Dialog>
  );
}
