import { create } from "zustand";
import type { NodeId } from "../../../model/nodeSet";
import { showPanel } from "../../kit/surfaces";

export const useInspected = create<{ node: NodeId | null }>(() => ({ node: null }));

export function inspect(node: NodeId | null): void {
  useInspected.setState({ node });
  showPanel("node");
}
