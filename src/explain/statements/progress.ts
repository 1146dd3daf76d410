import type { OpenPeriod } from "../../engine/periods";
import { type Trial, trialFrom } from "../../engine/progress/trial";
import { deliver, tallyOf, type VoteCollection } from "../../engine/progress/voteCollection";
import { voteCollectionOf, witnessFrom } from "../../engine/progress/witness";
import type { Refused } from "../../model/attempt";
import { nodeOf } from "../../model/cluster";
import { has, idsOf, isSubset, type NodeId } from "../../model/nodeSet";
import { currentPublication, type HypothesisId } from "../../properties/hypotheses";
import {
  COMMON_HYPOTHESES,
  isExistenceTheorem,
  OWN_HYPOTHESES,
  type ProgressTheoremId,
} from "../../properties/progressTheorems";
import { counted } from "../../scenario/text";
import { describeHypothesis } from "../liveness/hypotheses";
import { type PeriodScene, termOf } from "../liveness/periodScene";
import { stateName } from "../names";
import { awaited, type Claim, type Clause, decided, execName, type Statement } from "./statement";

type Scene = PeriodScene & { readonly period: OpenPeriod };

/** A scene, with the votes that its period collects. */
interface Collecting extends Scene {
  readonly collection: VoteCollection | null;
  readonly trial: Trial;
}

const ELECTION_HYPOTHESES: Readonly<Record<HypothesisId, string>> = {
  hP: "any two eligible quorums of bootstrap configurations share a node",
  hes: "strategy = default",
  hW: "W is reached by the real rules",
  hQ: "every q ∈ Q is eligible",
  hc: "c is eligible",
  hterm: "term(q) < t, for c and every q ∈ Q",
  hfresh: "state(q) ≤ state(c), for every q ∈ Q",
  hconf: "c’s accepted configuration is not empty",
  hquorum: "Q is a quorum of both configurations of c",
  hwon: "won(c), and term(c) = t",
  hs: "c has sent s, of term t and of its last published version",
  hpv: "acks(c) = {}",
};

const HYPOTHESES = {
  election: ELECTION_HYPOTHESES,
  publication: {
    ...ELECTION_HYPOTHESES,
    hterm: "term(q) ≤ t, for every q ∈ Q",
    hquorum: "Q is a quorum of both configurations of c, and both of s",
  },
};

/** A publication period takes t and s from the cluster, so these hypotheses of the Lean hold along with another. */
const LEAN_NAMES: Partial<Record<HypothesisId, string>> = { hwon: "hwon hct", hs: "hs hst hsv" };

/** The four that every theorem shares nearly always hold, and then take one line. */
const SOUND: Claim = {
  name: COMMON_HYPOTHESES.join(" "),
  says: "Q is eligible, bootstrap quorums overlap, the strategy is the default, and the real rules reach W",
  value: "all four hold",
  state: "holds",
};

const NOTATION =
  "term, state, votes, acks and won are a node’s currentTerm, lastAcceptedState, joinVotes, publishVotes and electionWon.";

const OUTSIDERS = "This W′ may need nodes outside Q. A search asks for the proof’s own run, which does not.";

function atStart(theorem: ProgressTheoremId, scene: Scene): Clause {
  const { period } = scene;
  const isSound = period.hypotheses.every(({ id, holds }) => holds || !COMMON_HYPOTHESES.includes(id));
  const claims = [...OWN_HYPOTHESES[theorem], ...(isSound ? [] : COMMON_HYPOTHESES)]
    .flatMap((id) => period.hypotheses.filter((hypothesis) => hypothesis.id === id))
    .map((hypothesis) => ({
      name: LEAN_NAMES[hypothesis.id] ?? hypothesis.id,
      says: HYPOTHESES[period.kind][hypothesis.id],
      value: describeHypothesis(hypothesis, { ...scene, cluster: period.start }),
      state: decided(hypothesis.holds),
    }));
  const opening = `If, in the cluster W at step ${period.beganAt},`;
  return { opening, claims: isSound ? [...claims, SOUND] : claims };
}

function later({ period }: Scene, ...claims: Claim[]): Clause {
  const says = `W leads to W′ by some ${execName(period)}`;
  const hE: Claim = { name: "hE", says, value: "the period’s steps so far", state: "holds" };
  return { opening: "and, in a later cluster W′ (the present one),", claims: [hE, ...claims] };
}

function inTerm(scene: Scene): Claim {
  const { cluster, period } = scene;
  const state = awaited(nodeOf(cluster, period.c).currentTerm === period.t);
  return { says: "term(c) = t", value: termOf(scene, period.c), state };
}

function allCounted({ period, cluster, names }: Scene): Claim {
  const { joinVotes, publishVotes } = nodeOf(cluster, period.c);
  const [name, field, set] =
    period.kind === "election" ? ["hvotes", "votes", joinVotes] : ["hacks", "acks", publishVotes];
  const value = `Q = ${names.set(period.Q)}, ${field}(${names.node(period.c)}) = ${names.set(set)}`;
  return { name, says: `Q ⊆ ${field}(c)`, value, state: awaited(isSubset(period.Q, set)) };
}

function goal({ period, cluster, names, collection }: Collecting): Claim {
  if (period.kind === "election") {
    const { electionWon } = nodeOf(cluster, period.c);
    return { says: "won(c)", value: `won(${names.node(period.c)}) = ${electionWon}`, state: awaited(electionWon) };
  }
  const s = currentPublication(period.start, period.c);
  const isCommitted = collection?.isDecided(cluster) ?? false;
  const value = s ? `${isCommitted ? "a" : "no"} commit of ${stateName(s.state)} was sent` : "there is no s";
  return { says: "s is committed", value, state: s ? awaited(isCommitted) : "fails" };
}

const refusalName = (rule: Refused["rule"] | "heldBack"): string => `refused by ${rule}`;

/** A claim about each of some members of Q, from what is found for each. */
function forEach(says: string, none: string, findings: readonly (readonly [text: string, holds: boolean])[]): Claim {
  if (findings.length === 0) return { says, value: none, state: "waiting" };
  return { says, value: findings.map(([text]) => text).join("; "), state: decided(findings.every(([, ok]) => ok)) };
}

const votersIn = ({ period, cluster, collection }: Collecting): NodeId[] =>
  idsOf(period.Q).filter((q) => collection && collection.votesSent(cluster, q).length > 0);

function eachCounted(says: string, scene: Collecting): Claim {
  const { period, cluster, names, collection, trial } = scene;
  if (!collection) return { says, value: "there is no s", state: "fails" };
  const field = period.kind === "election" ? "votes" : "acks";
  const findings = idsOf(period.Q)
    .flatMap((q) => collection.votesSent(cluster, q))
    .map((vote) => {
      const { refusal, cluster: after } = deliver(trial, vote);
      const tally = tallyOf(collection, after);
      const result = refusal ? refusalName(refusal) : `${field}(c′) = ${names.set(tally)}`;
      return [`q = ${names.node(vote.from)}: ${result}`, !refusal && has(tally, vote.from)] as const;
    });
  return forEach(says, "no member of Q has sent one yet", findings);
}

function eachAccepts({ period, cluster, names, collection, trial }: Collecting): Claim {
  const says = "if term(q) = t: q has acknowledged s, or there exists a state q′ that q reaches by accepting s";
  if (!collection) return { says, value: "there is no s", state: "fails" };
  const findings = idsOf(period.Q)
    .filter((q) => nodeOf(cluster, q).currentTerm === period.t)
    .map((q) => {
      if (collection.votesSent(cluster, q).length > 0) return [`${names.node(q)} has acknowledged`, true] as const;
      const { refusal } = collection.cast(trial, q);
      return [`${names.node(q)}${refusal ? `: ${refusalName(refusal)}` : " would accept"}`, !refusal] as const;
    });
  return forEach(says, "no member of Q is in term t yet", findings);
}

function execution({ period, trial }: Collecting): Claim {
  const says = `W leads to W′ by some ${execName(period)}`;
  const onward = witnessFrom(trial, period.start);
  if (onward.type === "witness") {
    const { length } = onward.steps;
    const value = length === 0 ? "W′ is the present cluster" : `one W′ is ${counted(length, "step")} from here`;
    return { says, value, state: "holds" };
  }
  const whole = witnessFrom({ ...trial, cluster: period.start }, period.start);
  return whole.type === "witness"
    ? { says, value: `one W′ is ${counted(whole.steps.length, "step")} from W, by other steps`, state: "holds" }
    : { says, value: "no votes and deliveries reach such a W′", state: "fails" };
}

const presently = (claim: Claim): Claim => ({ ...claim, value: `at present, ${claim.value}` });

/** A conclusion is due, and can fail, only once what the theorem assumes of W′ is so. */
function dueAfter(premises: Clause, opening: string, claim: Claim): Pick<Statement, "conclusion"> & { later: Clause } {
  const isDue = premises.claims.every(({ state }) => state === "holds");
  const state = claim.state === "holds" ? "holds" : isDue ? "fails" : "waiting";
  return { later: premises, conclusion: { opening, claims: [{ ...claim, state }] } };
}

const EXISTS = "then there exists a cluster W′ where";

const PARTS: Readonly<Record<ProgressTheoremId, (scene: Collecting) => { later?: Clause; conclusion: Clause }>> = {
  election_vote_accepted(scene) {
    const voters = votersIn(scene);
    const hj: Claim = {
      name: "hj hsrc htgt hjt",
      says: "j is any vote for c in term t that some q ∈ Q has sent",
      value: `sent by ${scene.names.list(voters)}`,
      state: awaited(voters.length > 0),
    };
    return dueAfter(
      later(scene, { name: "hct", ...inTerm(scene) }, hj),
      "then there exists a state c′ where",
      eachCounted("c reaches c′ by handling j, and q ∈ votes(c′)", scene),
    );
  },
  election_won: (scene) =>
    dueAfter(later(scene, { name: "hct", ...inTerm(scene) }, allCounted(scene)), "then, in W′,", goal(scene)),
  election_possible: (scene) => ({
    conclusion: { opening: EXISTS, claims: [execution(scene), presently(inTerm(scene)), presently(goal(scene))] },
  }),
  publication_acks_accepted: (scene) => ({
    later: later(scene),
    conclusion: {
      opening: "then, for every q ∈ Q,",
      claims: [
        eachAccepts(scene),
        eachCounted(
          "if q has acknowledged s: there exists a state c′ that c reaches by handling that, and q ∈ acks(c′)",
          scene,
        ),
      ],
    },
  }),
  publication_committed(scene) {
    const due = dueAfter(later(scene, allCounted(scene)), "then, in W′,", goal(scene));
    return scene.collection ? due : { ...due, conclusion: { ...due.conclusion, claims: [goal(scene)] } };
  },
  publication_possible: (scene) => ({
    conclusion: { opening: EXISTS, claims: [execution(scene), presently(goal(scene))] },
  }),
};

export function progressStatement(theorem: ProgressTheoremId, scene: Scene): Statement {
  const { params, period, cluster } = scene;
  const { later: ofLater, conclusion } = PARTS[theorem]({
    ...scene,
    collection: voteCollectionOf(period, period.start),
    trial: trialFrom(params, period, cluster),
  });
  const note = isExistenceTheorem(theorem) ? `${NOTATION} ${OUTSIDERS}` : NOTATION;
  return { hypotheses: [atStart(theorem, scene), ...(ofLater ? [ofLater] : [])], conclusion, note };
}
