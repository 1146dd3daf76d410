import { type ReactNode, useState } from "react";
import type { NodeId } from "../../../model/nodeSet";
import { useDocument } from "../../kit/app";
import { CommandButton } from "../../kit/CommandButton";
import { useNodeOptions } from "../../kit/fields";
import { Select } from "../../kit/Select";
import { StepActions } from "./StepActions";
import { StepList } from "./StepList";

const JUMPS = ["election", "commit", "refusal", "violation"];

export default function HistoryPanel(): ReactNode {
  const workId = useDocument((state) => state.workId);
  const nodes = useNodeOptions();
  const [chosen, setNode] = useState<NodeId | null>(null);
  const node = nodes.some(([id]) => id === chosen) ? chosen : null;
  return (
    <div className="-my-2 flex flex-1 flex-col gap-1 lg:gap-2">
      <Select
        label="Whose steps"
        value={node}
        options={[[null, "Every node’s steps"], ...nodes.map(([id, name]) => [id, `${name}’s steps`] as const)]}
        onChange={setNode}
      />
      <fieldset aria-label="Jump to the next" className="flex flex-wrap items-center gap-x-2.5 text-note">
        <span className="text-muted">Next</span>
        {JUMPS.map((what) => (
          <CommandButton key={what} id={`next ${what}`} className="link min-h-6">
            {what}
          </CommandButton>
        ))}
      </fieldset>
      <StepList key={`${workId} ${node}`} node={node} />
      <StepActions />
    </div>
  );
}
