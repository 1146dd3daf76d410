import { useEffect } from "react";
import { type NodeId, type NodeSet, toggled } from "../../model/nodeSet";
import { app } from "../kit/app";

/** While the caller is mounted, the picture tags the picked nodes, and a click on a node toggles it. */
export function usePicking(
  tag: string,
  picked: NodeSet,
  onChange: (picked: NodeSet) => void,
  c: NodeId | null = null,
): void {
  useEffect(() => {
    app.view.setState({ picking: { c, picked, tag, toggle: (node) => onChange(toggled(picked, node)) } });
    return () => app.view.setState({ picking: null });
  }, [c, picked, tag, onChange]);
}
