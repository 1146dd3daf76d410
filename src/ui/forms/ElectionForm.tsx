import { type ReactNode, useState } from "react";
import { namesOf } from "../../explain/names";
import { has, idsOf, type NodeId } from "../../model/nodeSet";
import { leadersOf } from "../../scenario/run/roles";
import { elect, stand } from "../../scenario/shortcuts";
import { useDocument } from "../../store/document";
import { NodeField, NumberField, SelectField, useNodeOptions } from "../widgets/fields";
import { Disclosure } from "../widgets/Section";
import { StepForm } from "../widgets/StepForm";

export function ElectionForm({ node }: { readonly node?: NodeId }): ReactNode {
  const { run, frame } = useDocument();
  const { params } = run;
  const [leader] = leadersOf(params, frame);
  const challenger = idsOf(params.eligible).find((id) => id !== leader && !has(frame.network.stopped, id));
  const obvious = frame.period?.kind === "election" ? frame.period.c : challenger;
  const [candidate, setCandidate] = useState(node ?? obvious ?? (idsOf(params.nodes)[0] as NodeId));
  const [chosenTerm, setTerm] = useState<number | null>(null);
  const [voter, setVoter] = useState<NodeId | null>(null);
  const term = chosenTerm ?? stand(frame, candidate).term;
  const nodes = useNodeOptions();
  return (
    <StepForm
      title="Election"
      steps={[
        voter ? { kind: "startJoin", node: voter, candidate, term } : { kind: "requestVotes", node: candidate, term },
      ]}
      submitLabel={voter ? "Vote" : "Ask for votes"}
      shortcut={
        voter
          ? undefined
          : { label: `Elect ${namesOf(run.setup).node(candidate)}`, steps: () => elect(params, frame, candidate, term) }
      }
    >
      <div className="flex gap-2">
        <NodeField label="Candidate" value={candidate} onChange={setCandidate} />
        <NumberField label="Term" value={term} onChange={setTerm} />
      </div>
      <Disclosure title="More">
        <SelectField
          label="Who is asked"
          value={voter}
          onChange={setVoter}
          options={[[null, "every node"], ...nodes.map(([id, name]) => [id, `only ${name}, at once`] as const)]}
        />
      </Disclosure>
    </StepForm>
  );
}
