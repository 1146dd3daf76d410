import type { Input } from "../model/input";
import type { NodeId } from "../model/nodeSet";

/** An input at one node. A list of these is a run, however its steps would be written. */
export interface Event {
  readonly node: NodeId;
  readonly input: Input;
}
