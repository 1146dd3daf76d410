import type { ReactNode } from "react";
import type { Page } from "../../../lessons/pages";
import { lessonPlayer } from "../../../store/lessonPlayer";
import { pagesLeft, useProgress } from "../../../store/lessonProgress";

/** On a built-in lesson's last page: what keeps it from being finished. */
export function PagesLeft({ id, pages }: { readonly id: string; readonly pages: readonly Page[] }): ReactNode {
  const { done, finished } = useProgress();
  if (finished?.[id]) return null;
  return (
    <p className="flex flex-wrap items-center gap-x-2 text-sm text-muted">
      Still to do:
      {pagesLeft(pages, done?.[id]).map((page) => (
        <button
          key={page}
          type="button"
          className="link min-h-6"
          onClick={() => lessonPlayer.send({ type: "tryAfresh", page })}
        >
          page {page + 1}
        </button>
      ))}
    </p>
  );
}
