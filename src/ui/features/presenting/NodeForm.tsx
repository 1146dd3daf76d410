import type { ReactNode } from "react";
import { namesOf } from "../../../explain/names";
import type { NodeId } from "../../../model/nodeSet";
import { useRun } from "../../kit/app";
import { closeForm } from "../../kit/surfaces";
import { FormFrame } from "../../views/StepForm";
import { NodeActions } from "../stepping/NodeActions";

/** What a node can do, for a screen that has no inspector. */
export function NodeForm({ node }: { readonly node: NodeId }): ReactNode {
  return (
    <FormFrame title={namesOf(useRun().setup).node(node)} onSubmit={closeForm}>
      <NodeActions node={node} />
    </FormFrame>
  );
}
