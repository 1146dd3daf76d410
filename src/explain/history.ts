import type { Parting } from "../scenario/run/differences";
import type { Fate } from "../scenario/run/fates";
import { counted, listed } from "../scenario/text";

export const FATE_TEXTS: Readonly<Record<Fate, { readonly word: string; readonly meaning: string }>> = {
  committed: { word: "committed", meaning: "A quorum accepted it, or a state that builds on it" },
  pending: { word: "pending", meaning: "Not committed yet; it still may be" },
  lost: { word: "lost", meaning: "Never committed, and history has gone another way. No promise is broken" },
  lostCommit: {
    word: "committed, then lost",
    meaning: "A later state does not build on it, although it was committed",
  },
};

const LISTED_STEPS = 6;

export function describeRefusals(steps: readonly number[]): string {
  if (steps.length === 0) return "No step is refused as a result.";
  if (steps.length === 1) return `Step ${steps[0]} is now refused.`;
  const others = steps.length - LISTED_STEPS;
  const words = [...steps.slice(0, LISTED_STEPS).map(String), ...(others > 0 ? [counted(others, "other")] : [])];
  return `Steps ${listed(words)} are now refused.`;
}

const PARTINGS: Readonly<Record<Parting["by"], string>> = {
  step: "they take different steps",
  outcome: "the same step ends differently",
  end: "only one of them goes on",
};

export const describeParting = (parting: Parting | null): string =>
  parting
    ? `They part at step ${parting.step}: ${PARTINGS[parting.by]}.`
    : "They do not part: both take the same steps, with the same outcomes.";
