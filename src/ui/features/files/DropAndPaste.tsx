import { type ReactNode, useEffect, useState } from "react";
import { openFile, openPasted } from "../../../store/files";
import { app, reportError } from "../../kit/app";
import { isTyping } from "../../kit/keys";
import { closeDialog } from "../../kit/surfaces";

function openTransfer(transfer: DataTransfer | null): void {
  const [file] = transfer?.files ?? [];
  closeDialog();
  (file ? openFile(app, file) : openPasted(app, transfer?.getData("text/plain") ?? "")).catch(reportError);
}

/** A file dropped anywhere opens, and so does a file, link or trace pasted outside a text field. */
export function DropAndPaste(): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const carriesFile = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
    const hover = (event: DragEvent): void => {
      if (!carriesFile(event)) return;
      event.preventDefault();
      setOver(true);
    };
    const release = (event: DragEvent): void => {
      setOver(false);
      if (!carriesFile(event)) return;
      event.preventDefault();
      openTransfer(event.dataTransfer);
    };
    addEventListener("dragover", hover, { signal });
    addEventListener("dragleave", ({ relatedTarget }) => relatedTarget ?? setOver(false), { signal });
    addEventListener("drop", release, { signal });
    addEventListener("paste", (event) => isTyping(event.target) || openTransfer(event.clipboardData), { signal });
    return () => listening.abort();
  }, []);
  return (
    isOver && (
      <div className="pointer-events-none fixed inset-3 z-40 grid place-items-center rounded-2xl border-2 border-dashed border-ink bg-surface/90 text-2xl font-semibold">
        Drop to open. The open run is kept.
      </div>
    )
  );
}
