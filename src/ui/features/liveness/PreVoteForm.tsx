import { type ReactNode, useState } from "react";
import { roleOf } from "../../../analysis/roles";
import { modeOf } from "../../../engine/modes";
import { namesOf } from "../../../explain/names";
import { has, idsOf, type NodeId } from "../../../model/nodeSet";
import type { Step } from "../../../scenario/scenario";
import type { DocumentState } from "../../../store/document";
import { useDocument } from "../../kit/app";
import { CheckField, NodeField } from "../../kit/fields";
import { Disclosure } from "../../kit/Section";
import { StepForm } from "../../views/StepForm";
import { Stances } from "./Stances";

/** A running node without a leader; failing that, a follower. */
function obviousRequester({ run: { params }, frame }: DocumentState): NodeId {
  const running = idsOf(params.eligible).filter((id) => !has(frame.network.stopped, id));
  const withRole = (role: string): NodeId | undefined => running.find((id) => roleOf(params, frame, id).name === role);
  return withRole("candidate") ?? withRole("follower") ?? withRole("voted") ?? (idsOf(params.nodes)[0] as NodeId);
}

export default function PreVoteForm(): ReactNode {
  const state = useDocument();
  const [node, setNode] = useState(() => obviousRequester(state));
  const [losesLeader, setLosesLeader] = useState(true);
  const mode = modeOf(state.frame.modes, node).name;
  // A real node opens a round only as a candidate.
  const earlier: Step[] = mode !== "candidate" && losesLeader ? [{ kind: "becomeCandidate", node }] : [];
  return (
    <StepForm title="Pre-vote" steps={[...earlier, { kind: "openRound", node }]} submitLabel="Open a round">
      <NodeField label="Requester" value={node} onChange={setNode} />
      {mode !== "candidate" && (
        <CheckField
          label={`${namesOf(state.run.setup).node(node)} first ${mode === "leader" ? "steps down" : "loses its leader"}`}
          value={losesLeader}
          onChange={setLosesLeader}
        />
      )}
      <Disclosure title="Health and leaders">
        <Stances />
      </Disclosure>
    </StepForm>
  );
}
