// What the Code panel shows of a step. Results come from interpreting the very text that is shown.
import { getOrCompute } from "../../collections/maps";
import type { Frame } from "../../engine/frame";
import { knownLeader, modeOf } from "../../engine/modes";
import { collectorOf, roundOf } from "../../engine/preVoting/collector";
import { REAL_RULE_TEXTS } from "../../expressions/realRules";
import { type CompiledRule, compileRule, editOf } from "../../expressions/rules";
import { COMMIT, JOIN, NODE, PRE_VOTE_RESPONSE, PUBLICATION, RESPONSE } from "../../expressions/types";
import { nodeOf } from "../../model/cluster";
import type { ClusterState } from "../../model/clusterState";
import type { CoordinationState } from "../../model/coordinationState";
import type { Input } from "../../model/input";
import { has, type NodeId, type NodeSet } from "../../model/nodeSet";
import { isOff, type Params } from "../../model/params";
import { type PreVotingRound, roundVotes, sendersOf } from "../../model/preVote";
import { type CountingRuleId, isQuorum, type QuorumId, satisfiesAdditionalQuorumConstraints } from "../../model/quorum";
import type { EditableRuleId, RuleId } from "../../model/ruleIds";
import type { Rules } from "../../model/rules";
import { isModelStep } from "../../scenario/scenario";
import type { Narrator } from "../narrator";
import type { MESSAGE_COUNTERPARTS } from "./counterparts";
import { type HandlerId, rulesOf } from "./handlers";
import { type Field, fieldsOf, type ShownValue, valuesIn } from "./values";

/** One test of a rule's text. */
export interface Test {
  readonly values: readonly ShownValue[];
  readonly isTrue: boolean;
  /** False as it is, a rule that is off lets it pass. */
  readonly passes: boolean;
}

/** A quorum is tested on each configuration. */
export interface QuorumTest extends Test {
  readonly voters: string;
}

export interface Change extends Field {
  readonly was: string;
}

export interface StepCode {
  readonly handler: HandlerId;
  readonly actor: NodeId;
  /** In order, up to the first that does not pass. */
  readonly tests: ReadonlyMap<EditableRuleId, Test>;
  /** Empty where the handler did not get as far as its quorum. */
  readonly quorumTests: readonly QuorumTest[];
  /** What else decided the count. */
  readonly remarks: readonly string[];
  readonly changes: readonly Change[];
  readonly sent: { readonly kind: keyof typeof MESSAGE_COUNTERPARTS; readonly fields: readonly Field[] } | null;
}

const realRules = new Map<EditableRuleId, CompiledRule>();

/** The scenario's own text for a rule, or else the model's. */
export function expressionOf(params: Params, rule: EditableRuleId): CompiledRule {
  return editOf(params.rules, rule) ?? getOrCompute(realRules, rule, () => compileRule(rule, REAL_RULE_TEXTS[rule]));
}

function test({ names, params }: Narrator, rule: EditableRuleId, args: readonly unknown[]): Test {
  const expression = expressionOf(params, rule);
  const environment = expression.environmentOf(...(args as Parameters<Rules[EditableRuleId]>));
  const isTrue = expression.root.compute(environment) as boolean;
  return { values: valuesIn(names, expression, environment), isTrue, passes: isTrue || isOff(params, rule as RuleId) };
}

function testsOf(
  narrator: Narrator,
  handler: HandlerId,
  argsOf: (rule: EditableRuleId) => unknown[],
): StepCode["tests"] {
  const tests = new Map<EditableRuleId, Test>();
  for (const rule of rulesOf(handler)) {
    const result = test(narrator, rule, argsOf(rule));
    tests.set(rule, result);
    if (!result.passes) break;
  }
  return tests;
}

type Configuration = readonly [name: string, voters: NodeSet, rule?: CountingRuleId];

function quorumTestsOf(
  narrator: Narrator,
  rule: QuorumId,
  votes: NodeSet,
  ...configurations: Configuration[]
): QuorumTest[] {
  const { params } = narrator;
  const tests = configurations.map(([voters, configuration, switchedBy]) => ({
    ...test(narrator, rule, [configuration, votes]),
    voters,
    passes: isQuorum(params, rule, configuration, votes) || (switchedBy !== undefined && isOff(params, switchedBy)),
  }));
  const [first, second] = tests;
  const areAlike = configurations[0]?.[1] === configurations[1]?.[1] && first?.passes === second?.passes;
  return first && areAlike ? [{ ...first, voters: "Old and new voters" }] : tests;
}

type Counting = Pick<StepCode, "quorumTests" | "remarks">;

const NO_COUNTING: Counting = { quorumTests: [], remarks: [] };

const uncounted = ({ names }: Narrator, votes: NodeSet, sender: NodeId): string[] =>
  has(votes, sender) ? [] : [`${names.node(sender)} is not eligible, so it is not counted.`];

function electionCounting(narrator: Narrator, state: ClusterState, votes: NodeSet, sender: NodeId): Counting {
  const isVetoed = !satisfiesAdditionalQuorumConstraints(narrator.params.strategy, votes);
  return {
    quorumTests: quorumTestsOf(
      narrator,
      "electionQuorum",
      votes,
      ["Old voters", state.lastCommittedConfiguration, "electionQuorum.committed"],
      ["New voters", state.lastAcceptedConfiguration, "electionQuorum.accepted"],
    ),
    remarks: [
      ...uncounted(narrator, votes, sender),
      ...(isVetoed ? ["The cluster’s election strategy is not met."] : []),
    ],
  };
}

/** `node` has counted the input's vote or acknowledgement. */
function countingOf(narrator: Narrator, node: CoordinationState, input: Input): Counting {
  const { lastAcceptedState: state, joinVotes, publishVotes } = node;
  if (input.kind === "join") return electionCounting(narrator, state, joinVotes, input.message.from);
  if (input.kind !== "respond") return NO_COUNTING;
  return {
    quorumTests: quorumTestsOf(
      narrator,
      "publishQuorum",
      publishVotes,
      ["Old voters", state.lastCommittedConfiguration, "publishQuorum.committed"],
      ["New voters", node.lastPublishedConfiguration, "publishQuorum.published"],
    ),
    remarks: uncounted(narrator, publishVotes, input.message.from),
  };
}

const changesBetween = (before: readonly Field[], after: readonly Field[]): Change[] =>
  after.flatMap((field, at) => {
    const was = before[at]?.text ?? "";
    return was === field.text ? [] : { ...field, was };
  });

const MESSAGE_TYPES = { join: JOIN, publishRequest: PUBLICATION, publishResponse: RESPONSE, applyCommit: COMMIT };

function modelCode(narrator: Narrator, before: Frame, { outcome }: Frame, actor: NodeId): StepCode | null {
  const input = "input" in outcome ? outcome.input : null;
  if (!input) return null;
  const { names, params } = narrator;
  const node = nodeOf(before.cluster, actor);
  const tests = testsOf(narrator, input.kind, () => [node, input, params]);
  const { node: after, sent } = outcome.type === "accepted" ? outcome : { node, sent: null };
  const isCovering = input.kind === "clientValue" && tests.has("clientValue.votesCoverConfiguration");
  return {
    handler: input.kind,
    actor,
    tests,
    ...(outcome.type === "accepted" ? countingOf(narrator, after, input) : NO_COUNTING),
    ...(isCovering && {
      quorumTests: quorumTestsOf(narrator, "electionQuorum", node.joinVotes, [
        "New voters",
        input.state.lastAcceptedConfiguration,
      ]),
    }),
    changes: changesBetween(fieldsOf(names, NODE, node), fieldsOf(names, NODE, after)),
    sent: sent && {
      kind: sent.kind,
      fields: fieldsOf(names, MESSAGE_TYPES[sent.kind], sent).filter(({ name }) => name !== "kind"),
    },
  };
}

function collectorFields({ names }: Narrator, frame: Frame, node: NodeId, round?: PreVotingRound): Field[] {
  const maxTermSeen = { name: "maxTermSeen", text: String(collectorOf(frame.collectors, node).maxTermSeen) };
  if (!round) return [maxTermSeen];
  return [
    maxTermSeen,
    { name: "round.preVotesReceived", text: names.set(sendersOf(round)) },
    { name: "round.electionStarted", text: String(round.electionStarted) },
  ];
}

/** Null for a step that runs no handler, or whose message was never sent. */
export function codeOfStep(narrator: Narrator, before: Frame, after: Frame): StepCode | null {
  const { step, outcome } = after;
  const { names, params } = narrator;
  if (step && isModelStep(step)) return modelCode(narrator, before, after, step.node);
  if (step?.kind === "preVoteRequest" && outcome.type === "asked") {
    const { node, from } = step;
    const { healthy } = collectorOf(before.collectors, node);
    const request = { healthy, leader: knownLeader(modeOf(before.modes, node)), requester: from };
    return {
      handler: "preVote",
      actor: node,
      tests: testsOf(narrator, "preVote", () => [request, params]),
      ...NO_COUNTING,
      changes: changesBetween(collectorFields(narrator, before, node), collectorFields(narrator, after, node)),
      sent: outcome.refusal
        ? null
        : { kind: "preVoteResponse", fields: fieldsOf(names, PRE_VOTE_RESPONSE, outcome.response) },
    };
  }
  if (step?.kind !== "preVoteResponse" || outcome.type !== "answered") return null;
  const { node, from } = step;
  const [was, now] = [before, after].map(
    ({ collectors }) => roundOf(collectorOf(collectors, node), outcome.round)?.round,
  );
  if (!was || !now) return null;
  const recorded = { ...was, preVotesReceived: now.preVotesReceived };
  const tests = testsOf(narrator, "round", (rule) => [
    {
      sender: from,
      response: outcome.response,
      round: rule === "round.open" || rule === "round.notFresher" ? was : recorded,
    },
    params,
  ]);
  const request = [
    { name: "candidate", text: names.node(node) },
    { name: "term", text: String(outcome.electionTerm) },
  ];
  return {
    handler: "round",
    actor: node,
    tests,
    ...(tests.has("round.quorum")
      ? electionCounting(narrator, was.clusterState, roundVotes(params, recorded), from)
      : NO_COUNTING),
    changes: changesBetween(collectorFields(narrator, before, node, was), collectorFields(narrator, after, node, now)),
    sent: outcome.electionTerm === null ? null : { kind: "startJoin", fields: request },
  };
}
