import { asDraft, type NewPageKind, newPage, visit, withPages } from "../../lessons/drafts";
import { type Lesson, type Page, pageNumberOf, pagesOf, withLesson } from "../../lessons/pages";
import type { Scenario } from "../../scenario/scenario";
import { type App, perApp } from "../app";

/** The field that was typed in last, and the scenario that came of it. */
const lastTypedIn = perApp((): { field?: string; scenario?: Scenario } => ({}));

/** Typing on in one field is one step of undo. */
function type(app: App, field: string, change: (scenario: Scenario) => Scenario): void {
  const typing = lastTypedIn(app);
  const joinsLast = typing.field === field && typing.scenario === app.document.getState().scenario;
  app.document.edit(({ scenario }) => change(scenario), { joinsLast });
  Object.assign(typing, { field, scenario: app.document.getState().scenario });
}

export function beginDraft(app: App): void {
  app.document.edit(({ scenario }) => (scenario.lesson?.draft ? scenario : asDraft(scenario)));
}

export const changeLesson = (app: App, change: Lesson): boolean =>
  app.document.edit(({ scenario }) => withLesson(scenario, change));

export function changePage<Kind extends Page>(app: App, page: Kind, change: Partial<Kind>): void {
  type(app, Object.keys(change).join(), (scenario) => {
    const number = pageNumberOf(scenario);
    return withPages(scenario, pagesOf(scenario).with(number, { ...page, ...change }), number);
  });
}

/** At the cursor, and after the open page. */
export function addPage(app: App, kind: NewPageKind): void {
  app.document.edit((position) => {
    const { scenario } = position;
    const number = pageNumberOf(scenario) + 1;
    return withPages(scenario, pagesOf(scenario).toSpliced(number, 0, newPage(position, kind)), number);
  });
}

export function movePage(app: App, page: Page, to: number): void {
  app.document.edit(({ scenario }) =>
    withPages(scenario, pagesOf(scenario).toSpliced(pageNumberOf(scenario), 1).toSpliced(to, 0, page), to),
  );
}

export function openPage(app: App, page: Page, number: number): void {
  app.document.edit(({ scenario }) => visit(withLesson(scenario, { page: number }), page), { onlyShows: true });
}
