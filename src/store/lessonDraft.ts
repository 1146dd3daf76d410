import { asDraft, newPage, visit, withPages } from "../lessons/drafts";
import { type Lesson, type Page, pageNumberOf, pagesOf, withLesson } from "../lessons/pages";
import type { Scenario } from "../scenario/scenario";
import { currentDocument, edit } from "./document";

/** The field that was typed in last, and the scenario that came of it. */
let typing: { field: string; scenario: Scenario } | null = null;

/** Typing on in one field is one step of undo. */
function type(field: string, change: (scenario: Scenario) => Scenario): void {
  const joinsLast = typing?.field === field && typing.scenario === currentDocument().scenario;
  edit(({ scenario }) => change(scenario), { joinsLast });
  typing = { field, scenario: currentDocument().scenario };
}

export function beginDraft(): void {
  edit(({ scenario }) => (scenario.lesson?.draft ? scenario : asDraft(scenario)));
}

export const changeLesson = (change: Lesson): boolean => edit(({ scenario }) => withLesson(scenario, change));

export function changePage<Kind extends Page>(page: Kind, change: Partial<Kind>): void {
  type(Object.keys(change).join(), (scenario) => {
    const number = pageNumberOf(scenario);
    return withPages(scenario, pagesOf(scenario).with(number, { ...page, ...change }), number);
  });
}

/** At the cursor, and after the open page. */
export function addPage(kind: Page["kind"]): void {
  edit((position) => {
    const { scenario } = position;
    const number = pageNumberOf(scenario) + 1;
    return withPages(scenario, pagesOf(scenario).toSpliced(number, 0, newPage(position, kind)), number);
  });
}

export function movePage(page: Page, to: number): void {
  edit(({ scenario }) =>
    withPages(scenario, pagesOf(scenario).toSpliced(pageNumberOf(scenario), 1).toSpliced(to, 0, page), to),
  );
}

export function openPage(page: Page, number: number): void {
  edit(({ scenario }) => visit(withLesson(scenario, { page: number }), page), { onlyShows: true });
}
