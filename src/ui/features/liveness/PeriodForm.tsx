import { type ReactNode, useState } from "react";
import { beginStep, openingElection, openingPublication, startingPeriod } from "../../../analysis/periods/proposal";
import { leadersOf } from "../../../analysis/roles";
import { freshValue } from "../../../analysis/values";
import { advanceAll } from "../../../engine/advance";
import { namesOf, quotedValue } from "../../../explain/names";
import { execName } from "../../../explain/statements/statement";
import type { NodeId, NodeSet } from "../../../model/nodeSet";
import type { Period } from "../../../model/periods";
import { hypothesesOf } from "../../../properties/hypotheses";
import { isToolAllowed } from "../../../scenario/tools";
import { take, useDocument } from "../../kit/app";
import { CheckField, NodeField, NodeSetField, NumberField } from "../../kit/fields";
import { closeForm, showPicture } from "../../kit/surfaces";
import { FormFrame } from "../../views/StepForm";
import { usePicking } from "../../views/usePicking";
import { Hypotheses } from "./Hypotheses";

const KINDS = [
  ["election", "Election"],
  ["publication", "Publication"],
] as const;

/** Whatever the user has not chosen follows the proposal, which follows the run. */
export default function PeriodForm({ kind: asked }: { readonly kind?: Period["kind"] }): ReactNode {
  const { run, frame, scenario } = useDocument();
  const { params } = run;
  const [leader] = leadersOf(params, frame);
  const [kind, setKind] = useState<Period["kind"]>(asked ?? (leader ? "publication" : "election"));
  const [chosenC, setC] = useState<NodeId | null>(null);
  const [chosenT, setT] = useState<number | null>(null);
  const [chosenQ, setQ] = useState<NodeSet | null>(null);
  const [mayPublish, setMayPublish] = useState(true);

  const c =
    chosenC ?? (kind === "publication" && leader ? leader : startingPeriod(scenario, params, frame, "election").c);
  const value = freshValue(frame);
  const mayElect = kind === "publication" && !leader && isToolAllowed(scenario, "shortcuts");
  const election = mayElect ? openingElection(params, frame, c) : [];
  const opening =
    kind === "publication"
      ? [...election, ...openingPublication(params, advanceAll(params, frame, election), c, value)]
      : [];
  const earlier = mayPublish ? opening : [];
  const start = advanceAll(params, frame, earlier);
  const proposal = startingPeriod(scenario, params, start, kind, c);
  const period = { ...proposal, t: (kind === "election" ? chosenT : null) ?? proposal.t, Q: chosenQ ?? proposal.Q };
  const hypotheses = hypothesesOf(params, start, period);
  const isMet = hypotheses.every(({ holds }) => holds);
  const names = namesOf(run.setup);
  usePicking("in Q", period.Q, setQ, c);

  function choose(nextKind: Period["kind"], nextC: NodeId | null): void {
    setKind(nextKind);
    setC(nextC);
    setQ(null);
  }

  function begin(): void {
    if (!take([...earlier, beginStep(period)])) return;
    closeForm();
    showPicture();
  }

  return (
    <FormFrame title="Stable period" onSubmit={begin}>
      {/* With room for hypotheses that come to fail, so that the form stays whole without moving. */}
      <div className="flex flex-col gap-2 lg:min-h-120">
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
        <p className="text-note/snug text-muted">
          {kind === "election" ? "An" : "A"} <b className="font-medium text-ink">{execName({ kind })}</b> is any run of
          steps that leaves c and Q in peace.
        </p>
        <div className="flex items-end gap-2">
          <NodeField
            label={kind === "election" ? "Candidate c" : "Leader c"}
            value={c}
            onChange={(id) => choose(kind, id)}
          />
          {kind === "election" && <NumberField label="Term t" value={period.t} onChange={setT} />}
          {opening.length > 0 && (
            <div className="flex min-h-8 max-w-3/5 items-center text-note/tight max-lg:min-h-10">
              <CheckField
                label={`First ${election.length > 0 ? "elect it and " : ""}publish ${quotedValue(value)}`}
                value={mayPublish}
                onChange={setMayPublish}
              />
            </div>
          )}
        </div>
        {/* Seven nodes fit in one row. */}
        <div className="lg:[&_button]:min-w-7 lg:[&_button]:px-1 lg:[&_button]:text-xs">
          <NodeSetField label="Nodes Q (or click them in the picture)" value={period.Q} onChange={setQ} />
        </div>
        <button type="submit" className={isMet ? "btn btn-primary" : "btn"}>
          {isMet ? "Begin" : "Begin anyway"}
        </button>
        <Hypotheses hypotheses={hypotheses} scene={{ params, period, cluster: start.cluster, names }} />
      </div>
    </FormFrame>
  );
}
