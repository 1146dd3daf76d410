import type { Frame } from "../engine/frame";
import type { PreVoteViolation } from "../engine/layerViolations";
import { idsOf } from "../model/nodeSet";
import type { PreVoteTheoremId } from "../properties/preVoteTheorems";
import type { ProgressTheoremId } from "../properties/progressTheorems";
import { keyName, type Names } from "./names";

interface TheoremText {
  /** What it promises, as a heading. */
  readonly promise: string;
  /** What went wrong, as a heading. */
  readonly failure: string;
}

export const LAYER_THEOREMS: Readonly<Record<PreVoteTheoremId | ProgressTheoremId, TheoremText>> = {
  round_starts_once: {
    promise: "A round starts at most one election, and none once closed",
    failure: "A finished round started an election",
  },
  round_start_quorum: {
    promise: "A round starts an election only with a quorum",
    failure: "An election started without a quorum of pre-votes",
  },
  round_entries: {
    promise: "A round keeps one real answer per node, and none that is fresher",
    failure: "A round kept an answer that it must ignore",
  },
  no_disruption: {
    promise: "No election starts while a quorum has another leader or is unhealthy",
    failure: "An election started against a quorum’s will",
  },
  preVote_then_election: {
    promise: "If no sender has changed, the pre-votes become votes that win",
    failure: "An election started that its pre-votes cannot win",
  },
  election_vote_accepted: { promise: "Every vote from Q is counted", failure: "A stable election lost a vote" },
  election_won: { promise: "All of Q’s votes win the election", failure: "All of Q’s votes did not win" },
  election_possible: { promise: "The election can be won", failure: "A stable election cannot be won" },
  publication_acks_accepted: {
    promise: "Q accepts the state, and every acknowledgement is counted",
    failure: "A stable publication was turned down",
  },
  publication_committed: {
    promise: "All of Q’s acknowledgements commit the state",
    failure: "All of Q’s acknowledgements did not commit",
  },
  publication_possible: { promise: "The state can be committed", failure: "A stable publication cannot commit" },
};

function preVoteDetail({ property, counting, culprits }: PreVoteViolation, names: Names): string {
  const { before, round, electionTerm } = counting;
  const requester = names.node(round.localNode);
  const started = `${requester} started an election for term ${electionTerm}`;
  const nodes = names.list(culprits);
  switch (property) {
    case "round_starts_once":
      return `${started} from a round that ${before.isClosed ? "was closed" : "had already started one"}.`;
    case "round_start_quorum":
      return `${started} with the pre-votes of ${nodes}, which is no election quorum.`;
    case "round_entries":
      return `${requester}’s round kept the answer of ${nodes}, which reports a fresher state than ${keyName(round.clusterState)}.`;
    case "no_disruption":
      return `${started}, although ${nodes}, a quorum, ${idsOf(culprits).length === 1 ? "was" : "were"} unhealthy or had another leader.`;
    case "preVote_then_election":
      return `${started}. Nobody has changed since answering, yet the votes of ${nodes} would not elect it.`;
  }
}

/** For a theorem of `brokenProperties(frame)` that is about a pre-voting round or a stable period. */
export function describeLayerTheorem(property: string, frame: Frame, names: Names): { title: string; detail: string } {
  const violation = frame.layerViolations.find((known) => known.property === property);
  if (!violation) throw new RangeError(`${property} is not broken at step ${frame.index}`);
  const title = LAYER_THEOREMS[violation.property].failure;
  if ("counting" in violation) return { title, detail: preVoteDetail(violation, names) };
  const { kind, c, t, Q, beganAt } = violation.period;
  const period = `the stable ${kind} of ${names.node(c)} in term ${t} with Q = ${names.set(Q)}`;
  return { title, detail: `Every hypothesis held when ${period} began at step ${beganAt}, yet the conclusion fails.` };
}
