import type { ReactNode } from "react";
import { openPageOf, pageNumberOf } from "../../lessons/pages";
import { useDocument } from "../../store/document";
import { PageBar } from "./PageBar";
import { Prose } from "./Prose";
import { Question } from "./Question";

/** The open page's words, for the lecture hall. */
export default function PresentedPage(): ReactNode {
  const scenario = useDocument((state) => state.scenario);
  const page = openPageOf(scenario);
  if (!page) return null;
  return (
    <section
      key={pageNumberOf(scenario)}
      tabIndex={0}
      aria-label="The lesson’s page"
      className="flex shrink-0 flex-col gap-2 overflow-y-auto px-3 text-sm/snug *:shrink-0 max-sm:max-h-1/2 sm:w-[24%] [&_.text-xs]:text-sm"
    >
      <Prose text={page.text} />
      {page.kind === "question" && <Question page={page} />}
      <PageBar className="sticky bottom-0 mt-auto h-auto! gap-2! bg-canvas py-1 *:px-2" />
    </section>
  );
}
