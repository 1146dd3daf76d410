import { type ReactNode, useState } from "react";
import { leadersOf } from "../../../analysis/roles";
import { freshValue } from "../../../analysis/values";
import { narratorOf } from "../../../explain/narrator";
import { replicationOffer } from "../../../explain/shortcuts";
import { nodeOf } from "../../../model/cluster";
import { patched, type StatePatch } from "../../../model/clusterState";
import { idsOf, type NodeId } from "../../../model/nodeSet";
import { stepOf } from "../../../model/stepOf";
import { nextState } from "../../../model/steps";
import { LIMITS } from "../../../scenario/limits";
import type { StepOf } from "../../../scenario/scenario";
import { useDocument } from "../../kit/app";
import { NodeField, NodeSetField, TextField, useNodeOptions } from "../../kit/fields";
import { Disclosure } from "../../kit/Section";
import { StateFields } from "../../views/StateFields";
import { StepForm } from "../../views/StepForm";

export function ValueForm({ node: given }: { readonly node?: NodeId }): ReactNode {
  const { run, frame } = useDocument();
  const { params } = run;
  const [node, setNode] = useState(given ?? leadersOf(params, frame)[0] ?? (idsOf(params.nodes)[0] as NodeId));
  const [patch, setPatch] = useState<StatePatch>(() => ({ value: freshValue(frame) }));
  const base = nextState(nodeOf(frame.cluster, node));
  const state = patched(base, patch);
  const step = stepOf(frame.cluster, node, { kind: "clientValue", state }) as StepOf<"clientValue">;
  const nodes = useNodeOptions();
  const isReconfiguring = state.lastAcceptedConfiguration !== base.lastAcceptedConfiguration;
  const voters = narratorOf(run).names.list(state.lastAcceptedConfiguration);
  return (
    <StepForm
      title="Publish"
      steps={[step]}
      submitLabel="Publish"
      shortcut={replicationOffer(narratorOf(run), frame, step)}
    >
      <div className="flex gap-2">
        <NodeField label="Publisher" value={node} onChange={setNode} />
        <TextField
          label="Value"
          value={state.value}
          maxLength={LIMITS.valueLength}
          onChange={(value) => setPatch({ ...patch, value })}
        />
      </div>
      <Disclosure title={isReconfiguring ? `New voters: ${voters}` : "Change the voters"}>
        <NodeSetField
          label="Voters"
          isConfiguration
          value={state.lastAcceptedConfiguration}
          onChange={(chosen) => setPatch({ ...patch, lastAcceptedConfiguration: idsOf(chosen) })}
        />
        <p className="text-note/snug text-muted">
          A node that has applied this state’s commit counts only their votes and acks. The state is still sent to every
          node.
        </p>
      </Disclosure>
      <Disclosure title="More">
        <StateFields base={base} patch={patch} onChange={setPatch} nodes={nodes} omit={["value"]} />
      </Disclosure>
    </StepForm>
  );
}
