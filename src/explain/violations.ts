import { breaksProperty } from "../analysis/brokenProperties";
import { obeysEditedQuorum } from "../analysis/majorityAssertion";
import type { Frame } from "../engine/frame";
import type { Run } from "../engine/replay";
import { nodeOf } from "../model/cluster";
import { keyId } from "../model/clusterState";
import type { CoordinationState } from "../model/coordinationState";
import { difference } from "../model/nodeSet";
import { isBuiltIn, type PropertyName } from "../properties/catalogue";
import { joinVoters } from "../properties/notions";
import { brokenAssertion } from "../properties/theorems";
import type { Violation } from "../properties/violation";
import { listed } from "../scenario/text";
import { describeLayerTheorem } from "./liveness/layerViolations";
import { messageName, publishedName } from "./messages";
import { stateName } from "./names";
import { type Narrator, narratorOf } from "./narrator";
import { PROPERTY_MEANINGS } from "./propertyMeanings";
import { brokenHeadline, brokenTitle } from "./statusLine";
import { tallyText, voteTally } from "./tally";

const MESSAGES_NAMED = 3;

function assertionDetail({ names, params }: Narrator, node: CoordinationState): string {
  const who = names.node(node.localNode);
  switch (brokenAssertion(params, node)) {
    case "acceptedTerm":
      return `${who} holds ${stateName(node.lastAcceptedState)}, but is only in term ${node.currentTerm}.`;
    case "electionWon": {
      const fact = `${who} has ${tallyText(voteTally(node), "votes")}, yet ${node.electionWon ? "leads" : "does not lead"}.`;
      return obeysEditedQuorum(params, node)
        ? `${fact} That is what the edited quorum asks, but the assertion still counts majorities. It is not a core theorem, and alone does not make the edit unsafe.`
        : fact;
    }
    case "lastPublishedVersion":
      return node.electionWon
        ? `${who} leads, but holds version ${node.lastAcceptedState.version}, above its last published ${node.lastPublishedVersion}.`
        : `${who} does not lead, yet has published version ${node.lastPublishedVersion}.`;
    case "startedJoin":
      return `${who} leads a term that it entered before its restart.`;
    default:
      return `${who} holds acknowledgements, but does not lead.`;
  }
}

/** What is wrong, in one sentence with the real values. */
export function violationDetail(
  narrator: Narrator,
  { cluster, audit }: Frame,
  { property, witness }: Violation,
): string {
  const { names } = narrator;
  const [first, second] = witness.keys.map((key) => publishedName(cluster.sent, key));
  const messages = listed(witness.messages.map((message) => messageName(names, message)));
  if (!isBuiltIn(property)) {
    const named = witness.messages.slice(0, MESSAGES_NAMED);
    const culprits = listed([
      ...witness.nodes.filter((id) => named.every(({ from }) => from !== id)).map(names.node),
      ...named.map((message) => messageName(names, message)),
      ...(witness.messages.length > named.length ? ["more messages"] : []),
    ]);
    return culprits ? `This invariant is false, because of ${culprits}.` : "This invariant is false.";
  }
  const [culprit] = witness.nodes;
  if (culprit === undefined) return `${PROPERTY_MEANINGS[property]} That does not hold here.`;
  const node = nodeOf(cluster, culprit);
  switch (property) {
    case "election_safety":
      return `${names.list(witness.nodes)} ${witness.nodes.length > 2 ? "all" : "both"} lead term ${node.currentTerm}.`;
    case "one_master_per_term":
      return `${names.list(witness.nodes)} have both published in term ${witness.keys[0]?.term}.`;
    case "one_state_per_version":
      return `${witness.keys.map(keyId)[0]} names two different things: ${messages}.`;
    case "leader_completeness":
      return `${second} does not build on the committed ${first}, which can therefore be lost.`;
    case "committed_linear":
      return `${first} and ${second} are both committed, and neither builds on the other.`;
    case "committed_versions":
      return `${second} is committed in a later term than ${first}, with no higher version.`;
    case "committed_published":
      return `${first} is committed, but was never published.`;
    case "lastCommitted_committed":
      return `${names.node(node.localNode)} believes that the voters ${names.set(node.lastAcceptedState.lastCommittedConfiguration)} were committed, but they never were.`;
    case "javaInvariant":
      return assertionDetail(narrator, node);
    case "joinVotes_sent": {
      const sound = joinVoters(
        { params: narrator.params, facts: audit.facts },
        node.localNode,
        node.currentTerm,
        node.lastAcceptedState,
      );
      return `${names.node(node.localNode)} counts the vote of ${names.list(difference(node.joinVotes, sound))}, which is for another term, or from a node that is fresher or not eligible.`;
    }
    case "commit_has_committed_quorum":
      return `${first} is committed without a majority of its old voters.`;
    default:
      return `${PROPERTY_MEANINGS[property]} This does not hold for ${messages || names.list(witness.nodes)}.`;
  }
}

/** Anything that `brokenProperties` lists: a theorem of safety, pre-voting or progress, or an own invariant. */
export function describeBroken(narrator: Narrator, frame: Frame, property: string): { title: string; detail: string } {
  const violation = frame.audit.violations.find((known) => known.property === property);
  if (!violation) return describeLayerTheorem(property, frame, narrator.names);
  return { title: brokenTitle(narrator.params, frame, property), detail: violationDetail(narrator, frame, violation) };
}

/** The headline, with what is wrong with the property that it names. */
export function summariseBroken(
  run: Run,
  frame: Frame,
  studied?: PropertyName,
): { title: string; detail: string } | null {
  const headline = brokenHeadline(run, frame, studied);
  return (
    headline && { title: headline.title, detail: describeBroken(narratorOf(run), frame, headline.property).detail }
  );
}

/** For a frame that is all clear: what the run breaks next, named, since it need not be a safety theorem. */
export function describeNextBreak(run: Run, frame: Frame, studied?: PropertyName): string | null {
  const next = run.frames.find((other) => other.index > frame.index && breaksProperty(other));
  return next ? (brokenHeadline(run, next, studied, `Broken at step ${next.index}`)?.title ?? null) : null;
}
