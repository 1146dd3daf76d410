import { type ReactNode, useState } from "react";
import { bootstrapAll } from "../../../analysis/shortcuts";
import { namesOf } from "../../../explain/names";
import { nodeOf } from "../../../model/cluster";
import type { StatePatch } from "../../../model/clusterState";
import { isBootstrapped } from "../../../model/coordinationState";
import { has, idsOf, type NodeId, type NodeSet, setOf } from "../../../model/nodeSet";
import { useDocument } from "../../kit/app";
import { IdsField, NodeField, SelectField, useNodeOptions } from "../../kit/fields";
import { Disclosure } from "../../kit/Section";
import { StateFields } from "../../views/StateFields";
import { StepForm } from "../../views/StepForm";

export function BootstrapForm({ node: given }: { readonly node?: NodeId }): ReactNode {
  const { run, frame } = useDocument();
  const { initConfs, nodes: all } = run.params;
  const blank = frame.cluster.nodes.find((other) => !isBootstrapped(other));
  const [node, setNode] = useState(given ?? blank?.localNode ?? (idsOf(all)[0] as NodeId));
  const [chosen, setVoters] = useState<NodeSet | null>(null);
  const [patch, setPatch] = useState<StatePatch>({});
  const voters = chosen ?? initConfs.find((set) => has(set, node)) ?? initConfs[0] ?? all;
  const step = {
    kind: "bootstrap",
    node,
    configuration: idsOf(voters),
    ...(Object.keys(patch).length > 0 && { state: patch }),
  } as const;
  const nodes = useNodeOptions();
  return (
    <StepForm
      title="Bootstrap"
      steps={[step]}
      submitLabel="Bootstrap"
      shortcut={{ label: "Bootstrap all", steps: bootstrapAll(run.params, frame) }}
    >
      <NodeField label="Node" value={node} onChange={setNode} />
      <SelectField
        label="First voters"
        value={voters}
        onChange={setVoters}
        options={[...new Set([...initConfs, voters])].map((set) => [set, namesOf(run.setup).list(set)])}
      />
      <Disclosure title="More">
        <IdsField label="Other voters, by id" value={idsOf(voters)} onChange={(ids) => setVoters(setOf(ids))} />
        <StateFields
          base={nodeOf(frame.cluster, node).lastAcceptedState}
          patch={patch}
          onChange={setPatch}
          nodes={nodes}
          omit={["lastAcceptedConfiguration", "lastCommittedConfiguration"]}
        />
      </Disclosure>
    </StepForm>
  );
}
