import type { ReactNode } from "react";
import type { Page } from "../../../lessons/pages";
import { retryPage } from "../../../store/lessons/navigation";
import { pagesLeft } from "../../../store/lessons/progress";
import { app } from "../../kit/app";
import { useProgress } from "./useProgress";

/** On a built-in lesson's last page: what keeps it from being finished. */
export function PagesLeft({ id, pages }: { readonly id: string; readonly pages: readonly Page[] }): ReactNode {
  const { done, finished } = useProgress();
  if (finished[id]) return null;
  return (
    <p className="flex flex-wrap items-center gap-x-2 text-sm text-muted">
      Still to do:
      {pagesLeft(pages, done[id]).map((page) => (
        <button key={page} type="button" className="link min-h-6" onClick={() => retryPage(app, page)}>
          page {page + 1}
        </button>
      ))}
    </p>
  );
}
