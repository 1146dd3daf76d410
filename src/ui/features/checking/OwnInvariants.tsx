import { Pencil, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Invariant } from "../../../model/params";
import { deleteInvariant } from "../../../scenario/invariantEdits";
import { isToolAllowed } from "../../../scenario/tools";
import { findViolationOf } from "../../../store/search/form";
import { app, useDocument } from "../../kit/app";
import { CommandButton } from "../../kit/CommandButton";
import { discard } from "../../kit/discard";
import { IconButton } from "../../kit/IconButton";
import { Section } from "../../kit/Section";
import { showPanel } from "../../kit/surfaces";
import { Tick } from "../../kit/Tick";
import { Highlighted } from "../../views/expression/Highlighted";
import { StepLink } from "../../views/StepLink";
import { showInvariantDialog } from "./showInvariantDialog";
import { useViolation } from "./useViolation";
import { WitnessButton } from "./WitnessButton";

function tryToBreak(name: string): void {
  showPanel("search");
  findViolationOf(app, name);
}

function Actions({ invariant }: { readonly invariant: Invariant }): ReactNode {
  const { name } = invariant;
  const maySearch = useDocument(({ scenario }) => isToolAllowed(scenario, "search"));
  const mayEdit = useDocument(({ scenario }) => isToolAllowed(scenario, "rules"));
  return (
    <div className="flex items-center empty:hidden">
      {maySearch && (
        <button type="button" className="link mr-2 min-h-6 text-note" onClick={() => tryToBreak(name)}>
          Try to break it
        </button>
      )}
      {mayEdit && (
        <>
          <IconButton icon={Pencil} title={`Edit or rename “${name}”`} onClick={() => showInvariantDialog(invariant)} />
          <IconButton
            icon={Trash2}
            title={`Delete “${name}”`}
            onClick={() => discard(`The invariant “${name}”`, (scenario) => deleteInvariant(scenario, name))}
          />
        </>
      )}
    </div>
  );
}

function InvariantRow({ invariant }: { readonly invariant: Invariant }): ReactNode {
  const { name, holds } = invariant;
  const violation = useViolation(name);
  const uncheckedSince = useDocument(({ frame }) => frame.audit.unchecked?.find((it) => it.property === name)?.since);
  const brokeAt = useDocument(({ frame }) => frame.firstViolations.find((it) => it.property === name)?.since);
  const state = violation ? "violated" : uncheckedSince === undefined ? "holds" : "unknown";
  return (
    <Tick id={name} state={state}>
      <WitnessButton violation={violation} className={`wrap-anywhere ${violation ? "font-semibold text-danger" : ""}`}>
        {name}
      </WitnessButton>
      <p className="expression line-clamp-3 wrap-anywhere" title={holds}>
        <Highlighted text={holds} />
      </p>
      {!violation && brokeAt !== undefined && (
        <p className="text-note/snug text-muted">
          It broke at <StepLink step={brokeAt} />.
        </p>
      )}
      {uncheckedSince !== undefined && (
        <p className="text-note/snug text-muted">
          Not checked from <StepLink step={uncheckedSince} /> on: it takes too much work.
        </p>
      )}
      <Actions invariant={invariant} />
    </Tick>
  );
}

export default function OwnInvariants(): ReactNode {
  const invariants = useDocument(({ run }) => run.params.invariants);
  return (
    <Section title="Own invariants">
      <ul className="flex flex-col gap-2">
        {invariants?.map((invariant) => (
          <InvariantRow key={invariant.name} invariant={invariant} />
        ))}
      </ul>
      <CommandButton id="writeInvariant" className="btn self-start" />
    </Section>
  );
}
