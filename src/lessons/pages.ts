import { inRuleOrder } from "../model/ruleIds";
import { type Branch, sameAction, sharedLength } from "../scenario/branches";
import { sameRules } from "../scenario/ruleChanges";
import type { Scenario, Step } from "../scenario/scenario";

export type Lesson = NonNullable<Scenario["lesson"]>;
type StoredPage = NonNullable<Lesson["pages"]>[number];

type WrittenOut<Stored> = Stored extends unknown
  ? Omit<Stored, "sharedSteps" | "steps"> & { readonly steps: readonly Step[] }
  : never;

/** A page with its run written out from the first step. */
export type Page = WrittenOut<StoredPage>;
export type PageOf<Kind extends Page["kind"]> = Extract<Page, { kind: Kind }>;

/** Steps, and the rules that are off or edited for them. */
export type Path = Pick<Branch, "steps" | "rulesOff" | "rules">;

export const outcomeOf = (page: Page | StoredPage): readonly Step[] => ("outcome" in page && page.outcome) || [];

export const startOf = ({ steps, rulesOff, rules }: Page): Path => ({ steps, rulesOff: inRuleOrder(rulesOff), rules });

/** With the question's answer shown, or the task solved. */
export const endOf = (page: Page): Path => ({ ...startOf(page), steps: [...page.steps, ...outcomeOf(page)] });

const knownCopies = new WeakMap<Step, Step>();

/** A link gives the run and the page a copy of each step. They are compared on every move, so a match is remembered. */
function isCopy(a: Step | undefined, b: Step | undefined): boolean {
  if (!a || !b || a === b) return a === b;
  if (knownCopies.get(a) !== b && sameAction(a, b)) knownCopies.set(a, b);
  return knownCopies.get(a) === b;
}

export const beginsWith = (path: Path, start: Path): boolean =>
  sameRules(path, start) && sharedLength(path.steps, start.steps, isCopy) === start.steps.length;

const writtenOut = new WeakMap<readonly StoredPage[], readonly Page[]>();

export function pagesOf({ lesson }: Scenario): readonly Page[] {
  const stored = lesson?.pages ?? [];
  const known = writtenOut.get(stored);
  if (known) return known;
  let before: readonly Step[] = [];
  const pages = stored.map(({ sharedSteps, steps = [], ...rest }): Page => {
    const page = { ...rest, steps: [...before.slice(0, sharedSteps), ...steps] };
    before = endOf(page).steps;
    return page;
  });
  writtenOut.set(stored, pages);
  return pages;
}

/** The inverse of `pagesOf`: each page keeps only the steps from where it parts from the one before. */
export function storedPages(pages: readonly Page[]): StoredPage[] {
  let before: readonly Step[] = [];
  return pages.map((page) => {
    const { steps, ...rest } = page;
    const sharedSteps = sharedLength(before, steps);
    const stored = {
      ...rest,
      ...(sharedSteps < before.length && { sharedSteps }),
      ...(sharedSteps < steps.length && { steps: steps.slice(sharedSteps) }),
    };
    before = endOf(page).steps;
    return stored;
  });
}

/** The shape of an exercise. A page after the task would show the teacher's way through it. */
export const endsWithOnlyTask = (pages: readonly Page[]): boolean =>
  pages.length > 0 && pages.findIndex(({ kind }) => kind === "task") === pages.length - 1;

export const pageNumberOf = ({ lesson }: Scenario): number => lesson?.page ?? 0;
export const openPageOf = (scenario: Scenario): Page | undefined => pagesOf(scenario)[pageNumberOf(scenario)];

export const withLesson = (scenario: Scenario, change: Lesson): Scenario => ({
  ...scenario,
  lesson: { ...scenario.lesson, ...change },
});
