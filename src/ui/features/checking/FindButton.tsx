import type { ReactNode } from "react";
import { findCounterexample } from "../../../store/search/form";
import { app } from "../../kit/app";
import { showPanel } from "../../kit/surfaces";

function find(): void {
  showPanel("search");
  findCounterexample(app);
}

/** For the places outside the search panel. */
export function FindButton(): ReactNode {
  return (
    <button type="button" className="btn btn-primary self-start" onClick={find}>
      Find a counterexample
    </button>
  );
}
