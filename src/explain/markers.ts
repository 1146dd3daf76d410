import { kindBrokenBy } from "../analysis/brokenProperties";
import { choosesSafely } from "../analysis/chosen";
import { disagreementAt } from "../analysis/conformance";
import { doesDamage } from "../analysis/majorityAssertion";
import type { Frame } from "../engine/frame";
import { nodeOf } from "../model/cluster";
import { keyId } from "../model/clusterState";
import { isEditedRule } from "../model/missingRule";
import type { Step, StepOf } from "../scenario/scenario";
import type { Names } from "./names";
import type { Narrator } from "./narrator";

/** The most important first. */
export const MARKER_KINDS = [
  "violation",
  "ruleOff",
  "election",
  "fault",
  "membership",
  "period",
  "commit",
  "chosen",
  "mishap",
  "inferred",
] as const;

/** A step worth a few words on the timeline. */
export interface Marker {
  readonly kind: (typeof MARKER_KINDS)[number];
  readonly words: string;
  readonly term?: number;
}

function cutWords(names: Names, { senders, receivers, oneWay }: StepOf<"cut">): string {
  const [few, many] = senders.length <= receivers.length ? [senders, receivers] : [receivers, senders];
  if (oneWay) return "one-way cut";
  if (many.length === 1) return `${names.list(few)}–${names.list(many)} cut`;
  return few.length === 1 ? `${names.list(few)} cut off` : "network split";
}

/** The autopilot takes these steps too, but so often that they would crowd its timeline. */
function loggedMarker(names: Names, step: Step): Marker | null {
  switch (step.kind) {
    case "addMembers":
      return { kind: "membership", words: `${names.list(step.nodes)} ${step.nodes.length === 1 ? "joins" : "join"}` };
    case "removeMember":
      return { kind: "membership", words: `${names.node(step.from)} leaves` };
    case "loseLeader":
      return { kind: "membership", words: `${names.node(step.node)} loses its leader` };
    // At the level INFO, the step that commits is inferred, and only its application is logged.
    case "commit":
      return { kind: "commit", words: `${keyId(step)} committed`, term: step.term };
    case "becomeCandidate":
      return { kind: "mishap", words: `${names.node(step.node)} has no leader` };
    case "failPublication":
      return { kind: "fault", words: "publication fails" };
    default:
      return null;
  }
}

export function markerOf(narrator: Narrator, frame: Frame): Marker | null {
  const { step } = frame;
  if (disagreementAt(frame)) return { kind: "violation", words: "✕ server and model disagree" };
  const marker = ownMarker(narrator, frame);
  if (step?.inferred)
    return marker?.kind === "election" ? { kind: "inferred", words: `${marker.words} (inferred)` } : null;
  return marker ?? (step?.line ? loggedMarker(narrator.names, step) : null);
}

function ownMarker({ names, params }: Narrator, frame: Frame): Marker | null {
  const { step, outcome, milestone, period } = frame;
  if (!step) return null;
  const broken = kindBrokenBy(frame);
  if (broken && doesDamage(params, frame)) return { kind: "violation", words: `✕ ${broken} broken` };
  if (broken && !milestone) return { kind: "ruleOff", words: "edited quorum decides" };
  if (frame.firstSkip?.step === frame.index) {
    return {
      kind: "ruleOff",
      words: isEditedRule(params, frame.firstSkip.rule) ? "edit takes effect" : "rule skipped",
    };
  }
  if (outcome.type === "refused") return { kind: "mishap", words: "refused" };
  if (milestone && "node" in step) {
    const term = nodeOf(frame.cluster, step.node).currentTerm;
    return milestone === "committed" && "version" in step
      ? { kind: "commit", words: `${keyId(step)} committed`, term: step.term }
      : { kind: "election", words: `${names.node(step.node)} leads term ${term}`, term };
  }
  if (step.kind === "publish" && choosesSafely(params, frame))
    return { kind: "chosen", words: `${keyId(step)} chosen`, term: step.term };
  switch (step.kind) {
    case "stop":
      return { kind: "fault", words: `${names.node(step.node)} ${step.frozen ? "freezes" : "stops"}` };
    case "start":
      return { kind: "fault", words: `${names.node(step.node)} starts` };
    case "restart":
    case "restartAny":
      return { kind: "mishap", words: `${names.node(step.node)} restarts` };
    case "cut":
      return { kind: "fault", words: cutWords(names, step) };
    case "heal":
      return { kind: "fault", words: "healed" };
    case "replaceDisk":
      return { kind: "fault", words: `${names.node(step.node)} wiped` };
    case "unsafeBootstrap":
      return { kind: "fault", words: "unsafe-bootstrap" };
    case "detachCluster":
      return { kind: "fault", words: `${names.node(step.node)} detached` };
    case "refuseJoin":
      return { kind: "mishap", words: "join refused" };
    case "drop":
      return { kind: "mishap", words: "message lost" };
    case "beginElection":
    case "beginPublication":
      return { kind: "period", words: "stable period", term: period?.t };
    default:
      return null;
  }
}
