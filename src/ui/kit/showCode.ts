import { create } from "zustand";
import type { QuorumId } from "../../model/quorum";
import type { RuleId } from "../../model/ruleIds";
import { showPanel } from "./surfaces";

/** A new object for each request, so that asking twice for one rule shows it twice. */
export interface CodeRequest {
  readonly rule: RuleId | QuorumId | null;
}

export const useCodeRequest = create<CodeRequest>(() => ({ rule: null }));

/** Opens the Code panel at a rule; without one, at the current step. */
export function showCode(rule: CodeRequest["rule"] = null): void {
  useCodeRequest.setState({ rule });
  showPanel("code");
}
