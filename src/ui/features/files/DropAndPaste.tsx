import { type ReactNode, useEffect } from "react";
import { openFile, openPasted } from "../../../store/files";
import { app, reportError } from "../../kit/app";
import { isTyping } from "../../kit/keys";
import { closeDialog } from "../../kit/surfaces";
import { useFileDrop } from "../../kit/useFileDrop";

function openTransfer(transfer: DataTransfer | null): void {
  const [file] = transfer?.files ?? [];
  closeDialog();
  (file ? openFile(app, file) : openPasted(app, transfer?.getData("text/plain") ?? "")).catch(reportError);
}

/** A file dropped anywhere opens, and so does a file, link or trace pasted outside a text field. */
export function DropAndPaste(): ReactNode {
  const isOver = useFileDrop(openTransfer);
  useEffect(() => {
    const paste = (event: ClipboardEvent): void => void (isTyping(event.target) || openTransfer(event.clipboardData));
    addEventListener("paste", paste);
    return () => removeEventListener("paste", paste);
  }, []);
  return (
    isOver && (
      <div className="pointer-events-none fixed inset-3 z-40 grid place-items-center rounded-2xl border-2 border-dashed border-ink bg-surface/90 text-2xl font-semibold">
        Drop to open. The open run is kept.
      </div>
    )
  );
}
