import { nodeOf } from "../../model/cluster";
import { keyId } from "../../model/clusterState";
import { type CoordinationState, sameNode } from "../../model/coordinationState";
import { type Formula, isComparison, isTrue } from "../../model/formula";
import { handle, passes } from "../../model/handle";
import type { Input, ModelKind } from "../../model/input";
import type { NodeSet } from "../../model/nodeSet";
import { isEligible, type Params, withAllRealRules } from "../../model/params";
import { type PeriodVariable, premiseName, RESTRICTIONS, valuesOf } from "../../model/periods";
import { GUARD_IDS_OF, type GuardId } from "../../model/ruleIds";
import { inputOf, type ModelStep } from "../../model/steps";
import { listed } from "../../scenario/text";
import type { PeriodScene } from "../liveness/periodScene";
import { type Names, stateName } from "../names";
import { quotedRule, RESTRICTION_TEXTS } from "../rules/titles";
import { type Claim, decided, execName, stepName } from "./statement";

/** A step, as a constructor of `ElectionStep` or `PublicationStep`. */
export interface ConstructorUse {
  /** “ElectionStep.startJoin”. Null where the Lean has no constructor for this kind of step. */
  readonly name: string | null;
  /** Each variable of the period and of the step, with its value. */
  readonly variables: readonly (readonly [name: string, value: string])[];
  /** In the Lean's order. They are the Lean's, so the real rules decide them, whatever the scenario's are. */
  readonly premises: readonly Claim[];
  readonly verdict: string;
}

interface StepScene {
  readonly real: Params;
  readonly names: Names;
  readonly node: CoordinationState;
  readonly input: Input;
}

/** A premise that the constructor shares with the Lean's `Step`. One with a `guard` is that guard of the handler. */
interface SharedPremise {
  readonly name: string;
  readonly says: string;
  readonly guard?: GuardId;
}

const OWN = "own";
const SENT: SharedPremise = { name: "hsent", says: "the message was sent" };
const handled = (handler: string): SharedPremise => ({ name: "h", says: `${handler} succeeds at n` });

/** `OWN` is where a period's own premise goes, if it has one. */
const PREMISES: Readonly<Record<ModelKind, readonly (SharedPremise | typeof OWN)[]>> = {
  bootstrap: [
    { name: "hX", says: "X is a bootstrap configuration", guard: "bootstrap.allowedConfiguration" },
    OWN,
    { name: "hcontract", says: "initialStateContract holds of n and s", guard: "bootstrap.contract" },
    { name: "hconf", says: "both configurations of s are X" },
    handled("setInitialState"),
  ],
  startJoin: [
    { name: "hsrc", says: "src is eligible", guard: "startJoin.eligibleCandidate" },
    OWN,
    handled("handleStartJoin"),
  ],
  join: [SENT, { name: "hdest", says: "the vote is addressed to n" }, handled("handleJoin")],
  clientValue: [
    OWN,
    { name: "hcontract", says: "s keeps n’s committed configuration", guard: "clientValue.contract" },
    handled("handleClientValue"),
  ],
  publish: [SENT, OWN, handled("handlePublishRequest")],
  respond: [SENT, handled("handlePublishResponse")],
  commit: [SENT, handled("handleCommit")],
  restart: [
    { name: "hn", says: "n is eligible", guard: "restart.eligible" },
    OWN,
    { name: "hs", says: "RestartState allows the state that n comes back with", guard: "restart.keepsState" },
  ],
  restartAny: [{ name: "hn", says: "n is not eligible", guard: "restartAny.notEligible" }],
};

function printed(formula: Formula<PeriodVariable>, word: (name: PeriodVariable) => string, isInner = false): string {
  // A comparison stays on one line.
  if (isComparison(formula)) return [word(formula[0]), formula[1], word(formula[2])].join("\u00a0");
  const text = `${printed(formula[0], word, true)} ${formula[1]} ${printed(formula[2], word, true)}`;
  return isInner ? `(${text})` : text;
}

function valueName(names: Names, variable: PeriodVariable, value: number | undefined): string {
  if (value === undefined) return variable;
  if (variable === "Q") return names.set(value as NodeSet);
  return ["c", "n", "src"].includes(variable) ? names.node(value) : String(value);
}

function messageValue({ names, input }: StepScene): string {
  if (!("message" in input)) return "";
  const { message } = input;
  const from = names.node(message.from);
  if (message.kind === "join") return `${from}’s vote for term ${message.term}, to ${names.node(message.to)}`;
  if (message.kind === "publishRequest") return `${from}’s publication of s = ${stateName(message.state)}`;
  return `${from}’s ${message.kind === "applyCommit" ? "commit" : "acknowledgement"} of ${keyId(message)}`;
}

function guardValue({ real, names, node, input }: StepScene, guard: GuardId): string {
  const n = names.node(node.localNode);
  const accepted = node.lastAcceptedState;
  const subject = input.kind === "startJoin" ? input.candidate : node.localNode;
  if (!("state" in input) || /eligible/i.test(guard))
    return `${names.node(subject)} is ${isEligible(real, subject) ? "" : "not "}eligible`;
  if (guard === "bootstrap.allowedConfiguration")
    return `X = ${names.set(input.state.lastAcceptedConfiguration)}; allowed: ${real.initConfs.map(names.set).join(", ") || "none"}`;
  const [held, given] = [accepted, input.state].map(
    (state) => `${stateName(state)} with committed voters ${names.set(state.lastCommittedConfiguration)}`,
  );
  return `${n} holds ${held}; the new state is ${given}`;
}

/** `h`: the handler's guards that are no premise of their own. */
function handlerClaim({ real, node, input }: StepScene): Pick<Claim, "value" | "state"> {
  const guards: readonly GuardId[] = GUARD_IDS_OF[input.kind];
  const refusing = guards
    .filter((guard) => !PREMISES[input.kind].some((premise) => premise !== OWN && premise.guard === guard))
    .find((guard) => !passes(real, guard, node, input));
  return {
    value: refusing ? `refused by the real rule ${quotedRule(refusing)}` : `every real guard passes`,
    state: decided(!refusing),
  };
}

function sharedClaim({ name, says, guard }: SharedPremise, scene: StepScene | null): Claim {
  const claim = (value: string, holds: boolean): Claim => ({ name, says, value, state: decided(holds) });
  if (!scene && name === SENT.name) return claim("no such message has been sent", false);
  if (!scene) return { name, says, value: "there is no message to speak of", state: "waiting" };
  const { real, names, node, input } = scene;
  if (guard) return claim(guardValue(scene, guard), passes(real, guard, node, input));
  if (name === "h") return { name, says, ...handlerClaim(scene) };
  if (name === "hdest" && input.kind === "join")
    return claim(
      `${names.node(input.message.to)} = ${names.node(node.localNode)}`,
      input.message.to === node.localNode,
    );
  if (input.kind !== "bootstrap") return claim(messageValue(scene), true);
  const { lastCommittedConfiguration: committed, lastAcceptedConfiguration: accepted } = input.state;
  return claim(`committed ${names.set(committed)}, accepted ${names.set(accepted)}`, committed === accepted);
}

function verdictOf({ params, period }: PeriodScene, scene: StepScene | null, premises: readonly Claim[]): string {
  const failed = premises.flatMap(({ name, state }) => (name && state === "fails" ? name : []));
  const own = scene && handle(params, scene.node, scene.input);
  if (failed.length > 0) {
    const isTaken =
      own && typeof own !== "string" && !failed.includes(premiseName(period.kind, scene.input.kind) ?? "");
    const fails = `${listed(failed)} ${failed.length === 1 ? "fails" : "fail"}, so this is no ${stepName(period)}.`;
    return isTaken ? `${fails} Only a changed rule lets it through.` : fails;
  }
  const real = scene && handle(scene.real, scene.node, scene.input);
  if (!own || !real || typeof own === "string" || typeof real === "string")
    return "Every premise holds, but an edited rule refuses the step.";
  return sameNode(own.node, real.node) && !own.sent === !real.sent
    ? `Every premise holds, so the step extends the ${execName(period)}.`
    : `Every premise holds, but a changed rule gives the step another effect than the ${stepName(period)} has.`;
}

/** The scene's cluster is the one before the step. */
export function constructorUse(periodScene: PeriodScene, step: ModelStep): ConstructorUse {
  const { params, period, cluster, names } = periodScene;
  const input = inputOf(cluster, step);
  const values = valuesOf(period, step.node, input);
  const word = (variable: PeriodVariable): string => valueName(names, variable, values[variable]);
  const unread = period.kind === "election" ? [] : ["kt", "kv", "s.term", "s.version"];
  const variables = (Object.keys(values) as PeriodVariable[])
    .filter((variable) => !unread.includes(variable))
    .map((variable) => [variable, word(variable)] as const);
  const restriction = RESTRICTIONS[period.kind][step.kind];
  if (restriction && !restriction.premise) {
    const verdict = `${stepName(period)} has no constructor ${step.kind}. ${RESTRICTION_TEXTS[restriction.id]}`;
    return { name: null, variables, premises: [], verdict };
  }
  const real = withAllRealRules(params);
  const scene = input && { real, names, node: nodeOf(cluster, step.node), input };
  const premises = PREMISES[step.kind].flatMap((premise): Claim | [] => {
    if (premise !== OWN) return sharedClaim(premise, scene);
    if (!restriction?.premise) return [];
    const [name, formula] = restriction.premise;
    const state = input ? decided(isTrue(formula, values)) : "waiting";
    return { name, says: printed(formula, String), value: printed(formula, word), state };
  });
  return {
    name: `${stepName(period)}.${step.kind}`,
    variables,
    premises,
    verdict: verdictOf(periodScene, scene, premises),
  };
}
