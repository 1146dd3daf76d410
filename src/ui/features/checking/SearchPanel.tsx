import { useSelector } from "@xstate/react";
import type { ReactNode } from "react";
import { preVoteChecksChanged } from "../../../model/missingCheck";
import { modelRulesChanged } from "../../../model/missingRule";
import { incompatibleBootstraps } from "../../../properties/notions";
import { isOwnInvariant } from "../../../scenario/format/propertyNames";
import { invalidBounds, searchFormOf, startSearch } from "../../../store/search/form";
import { searchOf } from "../../../store/search/search";
import { app, useDocument } from "../../kit/app";
import { CommandButton } from "../../kit/CommandButton";
import { CheckField, SelectField } from "../../kit/fields";
import { Disclosure, Section } from "../../kit/Section";
import { BoundsFields } from "./BoundsFields";
import { Explore } from "./Explore";
import { GoalFields } from "./GoalFields";
import { PropertyFields } from "./PropertyFields";
import { SearchStatus } from "./SearchStatus";
import { useDamage } from "./useDamage";
import { useSearchForm } from "./useSearchForm";

function StartFields(): ReactNode {
  const { isFromHere, withinPeriod } = useSearchForm();
  const cursor = useDocument((state) => state.cursor);
  const isInPeriod = useDocument((state) => state.frame.period !== null);
  if (cursor === 0) return null;
  return (
    <>
      <SelectField
        label="Starting from"
        value={isFromHere}
        onChange={(value) => searchFormOf(app).setState({ isFromHere: value })}
        options={[
          [false, "The very beginning"],
          [true, `Here, after step ${cursor}`],
        ]}
      />
      {isFromHere && isInPeriod && (
        <CheckField
          label="Stay within the stable period"
          value={withinPeriod}
          onChange={(value) => searchFormOf(app).setState({ withinPeriod: value })}
        />
      )}
    </>
  );
}

function SearchForm({ isFirst }: { readonly isFirst: boolean }): ReactNode {
  const hasGoal = useSearchForm((state) => state.goal !== undefined);
  const isProved = useDocument(
    ({ run: { params } }) =>
      modelRulesChanged(params).length + preVoteChecksChanged(params).length === 0 &&
      params.strategy === "default" &&
      !incompatibleBootstraps(params),
  );
  const asksOwn = useSearchForm((state) => state.properties?.some(isOwnInvariant));
  const hasOwnBounds = useSearchForm((state) => state.bounds !== null);
  const problems = useSearchForm((state) => invalidBounds(state).join(" "));
  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        startSearch(app);
      }}
    >
      <GoalFields />
      <StartFields />
      <Disclosure title={hasOwnBounds ? "Bounds: set by hand" : "Bounds: automatic"}>
        <BoundsFields />
      </Disclosure>
      {problems && <p className="text-note/snug text-danger">{problems}</p>}
      {!hasGoal && <PropertyFields />}
      {!hasGoal && !asksOwn && isProved && (
        <p className="callout">
          With every rule on, the theorems are proved, so none will break. To see one break,{" "}
          <CommandButton id="rules" className="link">
            switch a rule off
          </CommandButton>
          .
        </p>
      )}
      <button type="submit" className={`btn ${isFirst ? "btn-primary" : ""}`}>
        {hasGoal ? "Can this happen?" : "Find a counterexample"}
      </button>
    </form>
  );
}

export default function SearchPanel(): ReactNode {
  const isIdle = useSelector(searchOf(app), (state) => state.matches("idle"));
  const isSearching = useSelector(searchOf(app), (state) => state.matches("searching"));
  const damage = useDamage();
  return (
    <>
      {!isIdle && <SearchStatus />}
      {isIdle && !damage && (
        <p className="text-muted">
          The search tries every order of steps, within bounds, and opens a short run that does what you ask.
        </p>
      )}
      {!isSearching && damage && <Explore damage={damage} />}
      {!isSearching && (
        <Section title={isIdle ? "Search" : "Search again"}>
          <SearchForm isFirst={isIdle} />
        </Section>
      )}
    </>
  );
}
