import { type ClusterSetup, newScenario, plainCluster, type Scenario, type Step } from "../../scenario/scenario";
import type { Tool } from "../../scenario/tools";
import { endOf, type Page, storedPages } from "../pages";
import { type Part, stepsOf } from "../parts";
import { fromTheStart } from "../shown";

type Scripted<Written> = Written extends unknown
  ? Omit<Written, "steps" | "outcome"> & {
      /** Its part of the page's address, so it never changes. In lower case with hyphens, and unique in the lesson. */
      readonly id: string;
      /** Begins a new run. Without it, the page carries on from where the one before ends. */
      readonly scene?: readonly Part[];
      readonly steps?: readonly Part[];
      readonly outcome?: readonly Part[];
    }
  : never;

export interface LessonScript {
  /** Progress is kept under it, and it is the lesson's address, so it never changes. */
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  /** Three nodes unless given. */
  readonly cluster?: ClusterSetup;
  readonly hiddenTools?: readonly Tool[];
  readonly pages: readonly Scripted<Page>[];
}

export function buildLesson({ title, cluster = plainCluster(3), pages, ...about }: LessonScript): Scenario {
  let before: readonly Step[] = [];
  const written = pages.map(({ id: _, scene, steps: parts = [], outcome, ...rest }): Page => {
    const setup = { ...cluster, rulesOff: rest.rulesOff, rules: rest.rules };
    const steps = stepsOf(setup, [...(scene ?? []), ...parts], scene ? [] : before);
    const page = { ...rest, steps, ...(outcome && { outcome: stepsOf(setup, outcome, steps).slice(steps.length) }) };
    before = endOf(page).steps;
    return page;
  });
  return fromTheStart({ ...newScenario(cluster, [], title), lesson: { ...about, pages: storedPages(written) } });
}
