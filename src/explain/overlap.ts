import { counted } from "../scenario/text";

/** What any two sets of these sizes have in common, among so many voters. It follows their names as a subject. */
export function describeOverlap(voters: number, first: number, second: number): string {
  const shared = first + second - voters;
  return shared > 0 ? `share at least ${counted(shared, "node")}` : "can miss each other";
}
