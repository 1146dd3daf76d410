import { type ReactNode, useEffect } from "react";
import { app, dismissNotice, useNotice } from "./app";

const REMARK_MS = 8000;

/** Each screen gives it a place in its layout, so that it covers nothing. */
export function NoticeBar({ className = "" }: { readonly className?: string }): ReactNode {
  const notice = useNotice((state) => state.notice);
  useEffect(() => {
    if (notice?.kind !== "remark") return;
    // The picture takes the room back, so a remark waits for a click or a key: nothing moves while the user aims.
    const due = performance.now() + REMARK_MS;
    const end = ({ timeStamp }: Event): unknown =>
      timeStamp > due && app.notices.getState().notice === notice && dismissNotice();
    const listening = new AbortController();
    for (const type of ["click", "keyup"]) addEventListener(type, end, { signal: listening.signal });
    return () => listening.abort();
  }, [notice]);
  if (!notice) return null;
  const { kind, text, actions } = notice;
  return (
    <div
      role={kind === "problem" ? "alert" : "status"}
      className={`z-20 flex shrink-0 items-start justify-between gap-2 bg-ink p-1 pl-4 text-surface ${className}`}
    >
      <div className="flex flex-wrap items-center gap-x-3">
        <p className="max-h-[30dvh] overflow-y-auto py-1.5 whitespace-pre-line">{text}</p>
        {actions.map((action) => (
          <button
            key={action.title}
            type="button"
            className="btn text-ink"
            onClick={() => {
              dismissNotice();
              action.run();
            }}
          >
            {action.title}
          </button>
        ))}
      </div>
      <button
        type="button"
        className="size-8 shrink-0 rounded-lg hover:bg-surface/20"
        aria-label="Dismiss"
        onClick={dismissNotice}
      >
        ✕
      </button>
    </div>
  );
}
