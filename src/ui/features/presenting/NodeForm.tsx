import type { ReactNode } from "react";
import { namesOf } from "../../../explain/names";
import type { NodeId } from "../../../model/nodeSet";
import { useRun } from "../../kit/app";
import { Slot } from "../../kit/Slot";
import { closeForm } from "../../kit/surfaces";
import { FormFrame } from "../../views/StepForm";

/** What a node can do, for a screen that has no inspector. */
export function NodeForm({ node }: { readonly node: NodeId }): ReactNode {
  return (
    <FormFrame title={namesOf(useRun().setup).node(node)} onSubmit={closeForm}>
      <div className="flex flex-wrap gap-1.5">
        <Slot name="nodeActions" props={{ node }} />
      </div>
    </FormFrame>
  );
}
