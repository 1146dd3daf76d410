import { group } from "d3";
import { safelyChosen } from "../analysis/chosen";
import type { Prospect, Refusal } from "../analysis/winners";
import type { Frame } from "../engine/frame";
import { areInTouch } from "../engine/network";
import { nodeOf } from "../model/cluster";
import { compareKeys, keyId, votersOf } from "../model/clusterState";
import { reportedKey } from "../model/messages";
import { has, type NodeId, sizeOf } from "../model/nodeSet";
import { isEdited, isEligible } from "../model/params";
import { counted } from "../scenario/text";
import { stateName } from "./names";
import type { Narrator } from "./narrator";
import { freshnessName } from "./refusals";
import { quotedRule } from "./rules/titles";
import { tallyText, voteTally } from "./tally";

export const VERDICT_WORDS: Readonly<Record<Prospect["verdict"], string>> = {
  wins: "could win",
  afterRepair: "could win later",
  loses: "cannot win",
  unknown: "not known",
};

const isForFreshness = ({ params }: Narrator, { rule }: Refusal): boolean =>
  (rule === "join.acceptedTerm" || rule === "join.acceptedVersion") && !isEdited(params, rule);

/** The refusals that cost the candidate a vote that would have counted. */
export function costlyRefusals({ params }: Narrator, frame: Frame, { candidate, refusals }: Prospect): Refusal[] {
  const voters = votersOf(nodeOf(frame.cluster, candidate).lastAcceptedState);
  return isEdited(params, "electionQuorum") ? [...refusals] : refusals.filter(({ voter }) => has(voters, voter));
}

/** What keeps a node from winning whoever votes for it. */
function disqualification({ params }: Narrator, { network }: Frame, { candidate, refusals }: Prospect): string | null {
  if (candidate in network.successors) return "disk replaced";
  const fails = (id: Refusal["rule"]): boolean => refusals.some(({ rule }) => rule === id) && !isEdited(params, id);
  if (!isEligible(params, candidate) && fails("startJoin.eligibleCandidate")) return "not eligible";
  return fails("join.bootstrapped") ? "not bootstrapped" : null;
}

const missingNodes = ({ network }: Frame, { candidate, quorum }: Prospect): NodeId[] =>
  quorum.filter((voter) => !areInTouch(network, candidate, voter));

/** The few words under a node's verdict, the longest first. */
export function shortReasons(narrator: Narrator, frame: Frame, prospect: Prospect): string[] {
  const { names, params } = narrator;
  const { candidate, verdict, quorum } = prospect;
  const row = (ids: readonly NodeId[]): string =>
    ids
      .toSorted((a, b) => a - b)
      .map(names.node)
      .join(", ");
  if (verdict === "unknown") return ["too many sets to try", "too many sets"];
  if (verdict === "afterRepair") {
    if (has(frame.network.stopped, candidate)) return ["once it runs again", "once back"];
    return [`once it reaches ${row(missingNodes(frame, prospect))}`, "after a repair"];
  }
  if (verdict === "wins") return [`with ${row(quorum)}`, `with ${quorum.length} of ${sizeOf(params.nodes)}`];
  const flaw = disqualification(narrator, frame, prospect);
  if (flaw) return [flaw];
  const refusals = costlyRefusals(narrator, frame, prospect);
  const voters = refusals.map(({ voter }) => voter);
  if (voters.length === 0) return ["no quorum"];
  if (!refusals.every((refusal) => isForFreshness(narrator, refusal)))
    return [`no vote of ${row(voters)}`, `${voters.length} refused`];
  return [
    `${row(voters)} ${voters.length > 1 ? "are" : "is"} fresher`,
    counted(voters.length, "fresher node"),
    `${voters.length} fresher`,
  ];
}

function describeRefusals(narrator: Narrator, refusals: readonly Refusal[]): string {
  const { names, params } = narrator;
  const groups = group(refusals, (refusal) =>
    refusal.vote && isForFreshness(narrator, refusal)
      ? `the fresher ${freshnessName(reportedKey(refusal.vote))}`
      : `the ${isEdited(params, refusal.rule) ? "edited " : ""}rule ${quotedRule(refusal.rule)}`,
  );
  return [...groups]
    .map(([reason, alike]) => {
      const who = names.list(alike.map(({ voter }) => voter));
      if (!alike.every((refusal) => isForFreshness(narrator, refusal))) return `${who}, by ${reason}`;
      return `${who}, which ${alike.length > 1 ? "hold" : "holds"} ${reason}`;
    })
    .join(", or of ");
}

/** Why a node cannot win. It follows the node's name. */
function whyLoses(narrator: Narrator, frame: Frame, prospect: Prospect): string {
  const flaw = disqualification(narrator, frame, prospect);
  if (flaw) return `cannot win: ${flaw}.`;
  const refusals = costlyRefusals(narrator, frame, prospect);
  const tally = tallyText(
    voteTally({ ...nodeOf(frame.cluster, prospect.candidate), joinVotes: prospect.counted }),
    "votes",
  );
  if (refusals.length === 0) return `cannot win: even ${tally} make no quorum.`;
  return `cannot count the ${refusals.length > 1 ? "votes" : "vote"} of ${describeRefusals(narrator, refusals)}. That leaves ${tally}.`;
}

/** Names the newest chosen state on a disk, which every winner must hold or build on. */
function keptStateSentence({ params }: Narrator, frame: Frame): string {
  const chosen = safelyChosen(params, frame);
  const newest = frame.cluster.nodes
    .filter(({ localNode, lastAcceptedState }) => isEligible(params, localNode) && chosen.has(keyId(lastAcceptedState)))
    .map((node) => node.lastAcceptedState)
    .sort(compareKeys)
    .at(-1);
  return newest ? ` Whoever wins keeps the chosen ${stateName(newest)}.` : "";
}

/** Who could win, and then a line for each reason why others cannot. */
export function describeProspects(
  narrator: Narrator,
  frame: Frame,
  prospects: readonly Prospect[],
): { headline: string; reasons: string[] } {
  const { names } = narrator;
  const withVerdict = (verdict: Prospect["verdict"]): NodeId[] =>
    prospects.filter((prospect) => prospect.verdict === verdict).map(({ candidate }) => candidate);
  const [now, later, unknown] = [withVerdict("wins"), withVerdict("afterRepair"), withVerdict("unknown")];
  const term = `term ${prospects[0]?.term}`;
  const sentences = [
    now.length > 0 && `${names.list(now)} could win ${term}.`,
    now.length + unknown.length === 0 && `Nobody could win ${term} now.`,
    later.length > 0 && `${names.list(later)} could once the faults are repaired.`,
    unknown.length > 0 &&
      `For ${names.list(unknown)} it is not known: these rules leave too many sets of votes to try.`,
  ];
  const losers = group(
    prospects.filter(({ verdict }) => verdict === "loses"),
    (prospect) => whyLoses(narrator, frame, prospect),
  );
  return {
    headline:
      sentences.filter(Boolean).join(" ") + (now.length + later.length > 0 ? keptStateSentence(narrator, frame) : ""),
    reasons: [...losers].map(([why, alike]) => `${names.list(alike.map(({ candidate }) => candidate))} ${why}`),
  };
}
