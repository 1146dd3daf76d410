import { CORE_THEOREM_IDS, type PropertyId } from "../properties/catalogue";
import { counted, listed } from "../scenario/text";
import type { Bounds } from "../search/bounds";
import type { Progress, Result } from "../search/check";
import { propertiesToBreak, type Settings } from "../search/question";
import { describeGoal } from "./goals";
import { type Names, quotedValue } from "./names";

/** “terms up to 2, versions up to 2, the value “a”, restarts and no change of voters”. */
export function describeBounds(bounds: Bounds, names: Names): string {
  const { maxTerm, maxVersion, values, configurations, restarts, maxMessages } = bounds;
  const voters =
    configurations.length > 2
      ? `${configurations.length} sets of voters`
      : `the voters ${configurations.map((ids) => `{${ids.map(names.node).join(", ")}}`).join(" or ")}`;
  return listed([
    `terms up to ${maxTerm}`,
    `versions up to ${maxVersion}`,
    values.length === 1 ? `the value ${quotedValue(values.join(), 20)}` : counted(values.length, "value"),
    restarts ? "restarts" : "no restarts",
    configurations.length === 0 ? "no change of voters" : `changes to ${voters}`,
    ...(maxMessages === undefined ? [] : [`at most ${counted(maxMessages, "message")}`]),
  ]);
}

function describeWork({ states, depth, runs }: Progress): string {
  return listed([
    ...(states > 0 ? [`${counted(states, "state")} to depth ${depth}`] : []),
    ...(runs > 0 ? [counted(runs, "random run")] : []),
  ]);
}

/** How the page and the terminal differ. */
interface Wording {
  readonly names: Names;
  readonly property: (id: PropertyId) => string;
  /** Completes “the search …” for one that was ended from outside. */
  readonly stoppedBy: string;
}

function describeSafety(settings: Settings, { property }: Wording): string {
  const properties = propertiesToBreak(settings);
  if (properties.join() === CORE_THEOREM_IDS.join()) return "The five core theorems hold";
  return properties.length > 3
    ? `All ${properties.length} properties hold`
    : `${listed(properties.map(property))} ${properties.length === 1 ? "holds" : "hold"}`;
}

export interface Verdict {
  readonly headline: string;
  readonly details: readonly string[];
}

export function describeResult(result: Result, settings: Settings, wording: Wording): Verdict {
  const { names, stoppedBy } = wording;
  const goal = settings.goal && describeGoal(settings.goal, names);
  const within = (bounds: Bounds): string => `with ${describeBounds(bounds, names)}`;
  switch (result.verdict) {
    case "found": {
      const { length } = result.finding;
      const property = result.finding.property && wording.property(result.finding.property);
      if (length === 0) {
        const headline = goal ? `It is so already: ${goal}.` : `${property} is already broken.`;
        return { headline, details: ["No further step is needed."] };
      }
      const steps = counted(length, "step");
      return {
        headline: goal ? `Yes, in ${steps}: ${goal}.` : `A run of ${steps} breaks ${property}.`,
        details: [
          result.shortest
            ? `It is the shortest ${within(result.bounds)}.`
            : "It is the shortest that the search found, which is no proof.",
        ],
      };
    }
    case "none": {
      const { bounds, states } = result.covered;
      const claim = goal
        ? `No run within the bounds ends where ${goal}.`
        : `${describeSafety(settings, wording)} within the bounds.`;
      return {
        headline: claim,
        details: [
          `Every run ${within(bounds)} was covered, in ${counted(states, "state")}.`,
          "That says nothing of runs beyond these bounds.",
        ],
      };
    }
    case "unknown":
      return {
        headline: `Unknown: the search ${result.reason === "memory" ? "reached its memory limit" : stoppedBy}.`,
        details: [
          ...(result.states + result.runs > 0 ? [`It found nothing in ${describeWork(result)}.`] : []),
          ...(result.covered ? [`There is no such run ${within(result.covered.bounds)}.`] : []),
        ],
      };
  }
}

export function describeShortening(before: number, { finding }: Result): Verdict {
  if (!finding) return { headline: "Shortening ended before it had a run.", details: [] };
  return finding.length < before
    ? {
        headline: `Shortened from ${counted(before, "step")} to ${finding.length}.`,
        details: ["The longer run is kept as a branch."],
      }
    : { headline: "No shorter run was found.", details: ["Not one step of this run can be left out."] };
}
