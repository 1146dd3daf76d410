import type { ReactNode } from "react";
import type { PropertyName } from "../../../properties/catalogue";
import { findCounterexample } from "../../../store/search/form";
import { app } from "../../kit/app";
import { showPanel } from "../../kit/surfaces";

/** For the places outside the search panel. By default it asks about every theorem that rests on a changed rule. */
export function FindButton({ properties }: { readonly properties?: readonly PropertyName[] }): ReactNode {
  const find = (): void => {
    showPanel("search");
    findCounterexample(app, properties);
  };
  return (
    <button type="button" className="btn btn-primary self-start" onClick={find}>
      Find a counterexample
    </button>
  );
}
