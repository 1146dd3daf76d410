import { type ReactNode, useState } from "react";
import { beginStep, openingPublication, proposeFor, proposePeriod } from "../../../analysis/periods/proposal";
import { leadersOf } from "../../../analysis/roles";
import { freshValue } from "../../../analysis/values";
import { advanceAll } from "../../../engine/advance";
import { namesOf, quotedValue } from "../../../explain/names";
import type { NodeId, NodeSet } from "../../../model/nodeSet";
import type { Period } from "../../../model/periods";
import { hypothesesOf } from "../../../properties/hypotheses";
import { take, useDocument } from "../../kit/app";
import { CheckField, NodeField, NodeSetField, NumberField } from "../../kit/fields";
import { closeForm } from "../../kit/surfaces";
import { FormFrame } from "../../views/StepForm";
import { usePicking } from "../../views/usePicking";
import { Hypotheses } from "./Hypotheses";

const KINDS = [
  ["election", "Election"],
  ["publication", "Publication"],
] as const;

/** Whatever the user has not chosen follows the proposal, which follows the run. */
export default function PeriodForm({ kind: asked }: { readonly kind?: Period["kind"] }): ReactNode {
  const { run, frame } = useDocument();
  const { params } = run;
  const [leader] = leadersOf(params, frame);
  const [kind, setKind] = useState<Period["kind"]>(asked ?? (leader ? "publication" : "election"));
  const [chosenC, setC] = useState<NodeId | null>(null);
  const [chosenT, setT] = useState<number | null>(null);
  const [chosenQ, setQ] = useState<NodeSet | null>(null);
  const [mayPublish, setMayPublish] = useState(true);

  const c = chosenC ?? (kind === "publication" && leader ? leader : proposePeriod(params, frame, kind).c);
  const value = freshValue(frame);
  const opening = kind === "publication" ? openingPublication(params, frame, c, value) : [];
  const earlier = mayPublish ? opening : [];
  const start = advanceAll(params, frame, earlier);
  const proposal = proposeFor(params, start, kind, c);
  const period = { ...proposal, t: (kind === "election" ? chosenT : null) ?? proposal.t, Q: chosenQ ?? proposal.Q };
  const hypotheses = hypothesesOf(params, start.cluster, period);
  const isMet = hypotheses.every(({ holds }) => holds);
  const names = namesOf(run.setup);
  usePicking("in Q", period.Q, setQ, c);

  function choose(nextKind: Period["kind"], nextC: NodeId | null): void {
    setKind(nextKind);
    setC(nextC);
    setQ(null);
  }

  return (
    <FormFrame title="Stable period" onSubmit={() => take([...earlier, beginStep(period)]) && closeForm()}>
      <p className="text-note/snug text-muted">
        While one node c and a quorum Q are left in peace, the theorems promise progress.
      </p>
      <fieldset aria-label="Kind" className="flex gap-1">
        {KINDS.map(([option, title]) => (
          <button
            key={option}
            type="button"
            className="btn flex-1 px-2"
            aria-pressed={option === kind}
            onClick={() => choose(option, null)}
          >
            {title}
          </button>
        ))}
      </fieldset>
      <div className="flex gap-2">
        <NodeField
          label={kind === "election" ? "Candidate c" : "Leader c"}
          value={c}
          onChange={(id) => choose(kind, id)}
        />
        {kind === "election" && <NumberField label="Term t" value={period.t} onChange={setT} />}
      </div>
      {opening.length > 0 && (
        <CheckField label={`First publish ${quotedValue(value)}`} value={mayPublish} onChange={setMayPublish} />
      )}
      <NodeSetField label="Nodes Q (or click them in the picture)" value={period.Q} onChange={setQ} />
      <button type="submit" className={isMet ? "btn btn-primary" : "btn"}>
        {isMet ? "Begin" : "Begin anyway"}
      </button>
      <Hypotheses hypotheses={hypotheses} scene={{ params, period, cluster: start.cluster, names }} />
    </FormFrame>
  );
}
