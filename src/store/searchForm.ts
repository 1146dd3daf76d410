import { create } from "zustand";
import type { PropertyId } from "../properties/catalogue";
import type { Goal } from "../scenario/goals";
import type { Settings } from "../search/question";
import { currentDocument, useDocument } from "./document";
import { alertUser } from "./notice";
import { search } from "./search";

export type Limits = Omit<Settings, "goal" | "properties">;

/** What the search panel is set to. It starts from the scenario's `search`, and is not saved. */
export interface SearchForm {
  /** Without one, the search is for a counterexample. */
  readonly goal: Goal | undefined;
  readonly properties: readonly PropertyId[] | undefined;
  /** The checker chooses what is left out. */
  readonly limits: Limits;
  readonly isFromHere: boolean;
  readonly withinPeriod: boolean;
  readonly isExhaustive: boolean;
  readonly megabytes: number;
}

/** Less than on the command line: a page shares the machine, and phones end one that takes too much. */
const MEGABYTES_IN_PAGE = 500;

function initialForm(): SearchForm {
  const { search: settings } = currentDocument().scenario;
  const { goal, properties, ...limits } = settings ?? {};
  const isFromHere = settings !== undefined;
  return {
    goal,
    properties,
    limits,
    isFromHere,
    withinPeriod: false,
    isExhaustive: false,
    megabytes: MEGABYTES_IN_PAGE,
  };
}

export const useSearchForm = create<SearchForm>(initialForm);

useDocument.subscribe((now, before) => {
  if (now.workId !== before.workId) useSearchForm.setState(initialForm());
  // A goal or a configuration may name a node that is gone.
  else if (now.run.params.nodes !== before.run.params.nodes) useSearchForm.setState({ goal: undefined, limits: {} });
});

export function startSearch(): void {
  const { goal, properties, limits, isFromHere, withinPeriod, isExhaustive, megabytes } = useSearchForm.getState();
  if (!goal && properties?.length === 0) {
    alertUser("Choose at least one property for the search to break.");
    return;
  }
  const { scenario, cursor } = currentDocument();
  const request = {
    cluster: scenario.cluster,
    steps: isFromHere ? scenario.steps.slice(0, cursor) : [],
    search: { ...limits, ...(goal ? { goal } : { properties }) },
    withinPeriod,
  };
  search.send({ type: "start", task: { request, method: isExhaustive ? "exhaustive" : "both", megabytes } });
}
