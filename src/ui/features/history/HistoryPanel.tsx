import { type ReactNode, useState } from "react";
import type { NodeId } from "../../../model/nodeSet";
import { useDocument } from "../../kit/app";
import { CommandButton } from "../../kit/CommandButton";
import { useNodeOptions } from "../../kit/fields";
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
      <select
        aria-label="Whose steps"
        className="input max-lg:min-h-8"
        value={node ?? ""}
        onChange={({ target }) => setNode(Number(target.value) || null)}
      >
        <option value="">Every node’s steps</option>
        {nodes.map(([id, name]) => (
          <option key={id} value={id}>
            {name}’s steps
          </option>
        ))}
      </select>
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
