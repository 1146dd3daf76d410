import type { ReactNode } from "react";
import { startSearch, useSearchForm } from "../../store/searchForm";
import { showPanel } from "../shell/surfaces";

function findCounterexample(): void {
  useSearchForm.setState({ goal: undefined, isFromHere: false });
  showPanel("search");
  startSearch();
}

/** For the places outside the search panel: it searches from the start, whatever the panel last asked. */
export function FindButton(): ReactNode {
  return (
    <button type="button" className="btn btn-primary self-start" onClick={findCounterexample}>
      Find a counterexample
    </button>
  );
}
