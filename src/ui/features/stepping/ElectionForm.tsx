import { type ReactNode, useState } from "react";
import { leadersOf } from "../../../analysis/roles";
import { stand } from "../../../analysis/shortcuts";
import { narratorOf } from "../../../explain/narrator";
import { electionOffer } from "../../../explain/shortcuts";
import { has, idsOf, type NodeId } from "../../../model/nodeSet";
import { useDocument } from "../../kit/app";
import { NodeField, NumberField, SelectField, useNodeOptions } from "../../kit/fields";
import { Disclosure } from "../../kit/Section";
import { StepForm } from "../../views/StepForm";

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
  const request = { kind: "requestVotes", node: candidate, term } as const;
  const nodes = useNodeOptions();
  return (
    <StepForm
      title="Election"
      steps={[voter ? { kind: "startJoin", node: voter, candidate, term } : request]}
      submitLabel={voter ? "Vote" : "Ask for votes"}
      shortcut={voter ? undefined : electionOffer(narratorOf(run), frame, request)}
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
