import type { RoundAt } from "../../analysis/roundAt";
import { nodeOf } from "../../model/cluster";
import { votersOf } from "../../model/clusterState";
import { reportedKey } from "../../model/messages";
import { intersection, NO_NODES, type NodeSet } from "../../model/nodeSet";
import { isEligible } from "../../model/params";
import { type PreVotingRound, sendersOf } from "../../model/preVote";
import {
  changedSenders,
  electionHypotheses,
  hasQuorumOfEither,
  holdsQuorum,
  opponentsOf,
  type PreVoteTheoremId,
  trialElection,
  wrongEntries,
} from "../../properties/preVoteTheorems";
import { keyName, type Names, stateName } from "../names";
import { freshnessName } from "../refusals";
import { share } from "../tally";
import { awaited, type Claim, type Clause, decided, type Statement } from "./statement";

type RoundScene = RoundAt & { readonly names: Names };

const flagsOf = ({ electionStarted, isClosed }: PreVotingRound): string =>
  `electionStarted = ${electionStarted}, isClosed = ${isClosed}`;

function startValue({ counting: { electionTerm }, isAnswering }: RoundScene): string {
  if (!isAnswering) return "r handles no answer at this step";
  return electionTerm === null ? "this answer starts none" : `this answer starts one for term ${electionTerm}`;
}

const startsNone = (scene: RoundScene): Claim => ({
  says: "an answer to r starts no election",
  value: startValue(scene),
  state: decided(scene.counting.electionTerm === null),
});

const configurationsOf = ({ clusterState }: PreVotingRound): NodeSet[] => [
  clusterState.lastCommittedConfiguration,
  clusterState.lastAcceptedConfiguration,
];

const shareOf = ({ counting: { round }, names }: RoundScene, nodes: NodeSet): string =>
  votersOf(round.clusterState) === NO_NODES
    ? "r knows no voters"
    : [...new Set(configurationsOf(round))].map((set) => `${share(nodes, set)} in ${names.set(set)}`).join(", ");

/** A conclusion that is false does not fail while a hypothesis is not met. */
function statement(hypotheses: readonly Claim[], opening: string, claims: readonly Claim[], note?: string): Statement {
  const isDue = hypotheses.every(({ state }) => state === "holds");
  const conclusion: Clause = {
    opening,
    claims: claims.map((claim) => (isDue || claim.state === "holds" ? claim : { ...claim, state: "waiting" })),
  };
  return { hypotheses: [{ opening: "If", claims: hypotheses }], conclusion, ...(note && { note }) };
}

function round_starts_once(scene: RoundScene): Statement {
  const { before, round } = scene.counting;
  const finished = (of: PreVotingRound, when: string): Claim => ({
    says: `electionStarted(r) or isClosed(r), ${when}`,
    value: flagsOf(of),
    state: decided(of.electionStarted || of.isClosed),
  });
  const h = finished(before, "before an answer");
  return statement([{ ...h, name: "h", state: awaited(h.state === "holds") }], "then", [
    startsNone(scene),
    finished(round, "after it"),
  ]);
}

function round_start_quorum(scene: RoundScene): Statement {
  const { counting, names } = scene;
  const votes = intersection(sendersOf(counting.round), counting.params.eligible);
  const state = awaited(counting.electionTerm !== null);
  return statement(
    [{ name: "h", says: "an answer to r starts an election", value: startValue(scene), state }],
    "then",
    [
      {
        says: "r’s eligible senders are a quorum of both its configurations, and satisfy the strategy",
        value: `${names.set(votes)}: ${shareOf(scene, votes)}`,
        state: decided(holdsQuorum(counting)),
      },
    ],
    "The Lean adds that r was open and had started none, and that the answer is no fresher. Here round_starts_once and round_entries check that.",
  );
}

function round_entries({ counting, names }: RoundScene): Statement {
  const { round } = counting;
  const { fresher, unsent, repeated } = wrongEntries(counting);
  const senders = sendersOf(round);
  const reported = round.preVotesReceived
    .toSorted((a, b) => a.sender - b.sender)
    .map(({ sender, response }) => `${names.node(sender)} reports ${freshnessName(reportedKey(response))}`);
  const nobody = (says: string, wrong: NodeSet, fault: string, value: string): Claim => ({
    says,
    value:
      senders === NO_NODES ? "r holds no answer yet" : wrong === NO_NODES ? value : `${fault}: ${names.list(wrong)}`,
    state: decided(wrong === NO_NODES),
  });
  const opened = `${names.node(round.localNode)} opened it, holding ${keyName(round.clusterState)}`;
  return statement(
    [{ name: "hr", says: "r comes from a new round by answers and closing", value: opened, state: "holds" }],
    "then every answer that r holds",
    [
      nobody("is no fresher than state(r)", fresher, "fresher", reported.join("; ")),
      nobody("was really sent", unsent, "not sent", `sent by ${names.list(senders)}`),
      nobody("is the only one of its sender", repeated, "twice", `one each from ${names.list(senders)}`),
    ],
  );
}

function no_disruption(scene: RoundScene): Statement {
  const { counting, names } = scene;
  const L = opponentsOf(counting);
  return statement(
    [
      {
        name: "hfollow",
        says: "every n ∈ L is unhealthy, or there exists a leader of n other than the requester",
        value: `the largest such L is ${names.set(L)}`,
        state: "holds",
      },
      {
        name: "hL",
        says: "L is a quorum of either configuration of r",
        value: shareOf(scene, L),
        state: awaited(hasQuorumOfEither(counting.round.clusterState, L)),
      },
    ],
    "then",
    [startsNone(scene)],
    "In the Lean, health and leaders stay fixed for all of r (hr, hs). Here a sender counts as it was when it answered.",
  );
}

function sendersValue({ counting, names }: RoundScene): string {
  const { params, round } = counting;
  if (params.strategy !== "default") return "the strategy is not the default";
  if (!isEligible(params, round.localNode)) return `${names.node(round.localNode)} is not eligible`;
  const changed = changedSenders(counting);
  return changed !== NO_NODES ? `changed: ${names.list(changed)}` : `unchanged: ${names.list(sendersOf(round))}`;
}

function preVote_then_election(scene: RoundScene): Statement {
  const { counting, term, names } = scene;
  const { round, nodes } = counting;
  const { hr, hstate, hseen } = electionHypotheses(counting, term);
  const { refusers, candidate } = trialElection(counting, term);
  const c = names.node(round.localNode);
  const terms = round.preVotesReceived.map(({ response }) => response.currentTerm);
  return statement(
    [
      { name: "hstarted", says: "electionStarted(r)", value: flagsOf(round), state: awaited(round.electionStarted) },
      {
        name: "hr",
        says: "every sender would still answer as it did, to an eligible requester c under the default strategy",
        value: sendersValue(scene),
        state: decided(hr),
      },
      {
        name: "hstate hlocal",
        says: "state(c) = state(r)",
        value: `${c} holds ${stateName(nodeOf({ nodes }, round.localNode).lastAcceptedState)}, r ${stateName(round.clusterState)}`,
        state: decided(hstate),
      },
      {
        name: "hseen",
        says: "every answer’s term is below t = max(term(c), maxTermSeen) + 1",
        value: `t = ${term}${terms.length > 0 ? `; the highest is ${Math.max(...terms)}` : ""}`,
        state: decided(hseen),
      },
    ],
    "then",
    [
      {
        says: "for c and every sender, there exists a vote that it sends on c’s request for t",
        value: refusers === NO_NODES ? "none would refuse" : `${names.list(refusers)} would refuse`,
        state: decided(refusers === NO_NODES),
      },
      {
        says: "won(c), once c has entered t and handled those votes",
        value: candidate
          ? `votes(${c}) would be ${names.set(candidate.joinVotes)}, and won(${c}) ${candidate.electionWon}`
          : `${c} cannot enter term ${term}`,
        state: decided(candidate?.electionWon ?? false),
      },
    ],
    "The Lean calls c’s entering t hsj, and lets c also handle any other votes of terms up to t (hjs).",
  );
}

export const PRE_VOTE_STATEMENTS: Readonly<Record<PreVoteTheoremId, (scene: RoundScene) => Statement>> = {
  round_starts_once,
  round_start_quorum,
  round_entries,
  no_disruption,
  preVote_then_election,
};
