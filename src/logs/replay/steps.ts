/** Takes steps on the model, and keeps what each one follows from. */

import { type Disagreement, reachesQuorum } from "../../analysis/conformance";
import { getOrCompute } from "../../collections/maps";
import { afterTool, isToolStep } from "../../engine/nodeTool";
import { type Accepted, attempt, type Refused } from "../../model/attempt";
import { BLANK_STATE, type ClusterState, type Key } from "../../model/clusterState";
import { type CoordinationState, init } from "../../model/coordinationState";
import { keyOf, type Message } from "../../model/messages";
import { idsOf, NO_NODES, type NodeId, type NodeSet, setOf, withId, withoutId } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import { NOTHING_SENT, send } from "../../model/sent";
import type { ModelStep } from "../../model/steps";
import { InputError } from "../../scenario/inputError";
import { isModelStep, type Step } from "../../scenario/scenario";
import { formatCount } from "../../scenario/text";
import { LOG_LIMITS } from "../reader/limits";
import type { Line } from "./line";

export interface Taken {
  readonly owner: NodeId;
  readonly step: Step | null;
  /** The line that shows it. Null if it is inferred. */
  line: Line | null;
  /** The step before it at its node, and the one that sent its message. */
  previous: Taken | null;
  readonly sender: Taken | null;
  /** The rule that refused it. */
  readonly rule: Refused["rule"] | null;
  /** The node leads after a vote, or commits on an acknowledgement. */
  readonly hasQuorum: boolean;
  readonly isElection: boolean;
  /** All that led to it is logged, and the model agreed with it. */
  isCertain: boolean;
  readonly sent: Message | null;
  /** The node before an inferred step that may yet turn out to be spare. */
  optionalFrom: CoordinationState | null;
  /** How the server and the model part ways here. */
  differs: Disagreement | null;
  /** Milliseconds since the first line, on the corrected clocks. Null until it has its place in the run. */
  at: number | null;
}

export const publishedBy = (taken: Taken | null | undefined): ClusterState | null =>
  taken?.sent?.kind === "publishRequest" ? taken.sent.state : null;

/** Whether a step handles the message of an earlier one, given that both have one term and version. */
function handles(step: Step, { step: earlier, sent }: Taken): boolean {
  switch (step.kind) {
    case "startJoin":
      return earlier?.kind === "requestVotes" && (earlier.candidate ?? earlier.node) === step.candidate;
    case "join":
      return sent?.kind === "join" && sent.from === step.from && sent.to === step.node;
    case "publish":
      return sent?.kind === "publishRequest" && sent.from === step.from;
    case "respond":
      return sent?.kind === "publishResponse" && sent.from === step.from && sent.to === step.node;
    default:
      return step.kind === "commit" && sent?.kind === "applyCommit" && sent.from === step.from;
  }
}

/** The steps that sent a message, by its term and version. Votes and the requests for them have the version 0. */
class Senders {
  private readonly byTerm = new Map<number, Map<number, readonly Taken[]>>();

  add(taken: Taken): void {
    const { step, sent } = taken;
    if (sent) this.file(sent.kind === "join" ? { term: sent.term, version: 0 } : keyOf(sent), taken);
    else if (step?.kind === "requestVotes") this.file({ term: step.term, version: 0 }, taken);
  }

  /** The first that sent the message which a step handles. */
  of(step: Step | null): Taken | undefined {
    if (!step || !("term" in step) || step.term === undefined) return undefined;
    const senders = this.byTerm.get(step.term)?.get(("version" in step && step.version) || 0);
    return senders?.find((sender) => handles(step, sender));
  }

  private file({ term, version }: Key, taken: Taken): void {
    const byVersion = getOrCompute(this.byTerm, term, () => new Map<number, readonly Taken[]>());
    // A list that is pushed to keeps room for 16 more.
    byVersion.set(version, (byVersion.get(version) ?? []).concat(taken));
  }
}

/** A step needs only its own message, and an index of them all would be most of the memory. */
export function outcomeAt(
  params: Params,
  node: CoordinationState,
  step: ModelStep,
  sender?: Taken | null,
): Accepted | Refused {
  // The run's bootstrap configurations are those that its nodes turn out to use.
  const own = step.kind === "bootstrap" ? { ...params, initConfs: [setOf(step.configuration)] } : params;
  return attempt(
    own,
    { nodes: [node], sent: sender?.sent ? send(NOTHING_SENT, sender.sent) : NOTHING_SENT },
    null,
    step,
  );
}

export class Steps {
  readonly taken: Taken[] = [];
  stopped: NodeSet = NO_NODES;
  private readonly nodes: Map<NodeId, CoordinationState>;
  private readonly latest = new Map<NodeId, Taken>();
  private readonly senders = new Senders();

  constructor(
    private readonly params: Params,
    private readonly limit: number = LOG_LIMITS.replayedSteps,
  ) {
    this.nodes = new Map(idsOf(params.nodes).map((id) => [id, init(id, 0, BLANK_STATE)]));
  }

  node(id: NodeId): CoordinationState {
    return this.nodes.get(id) as CoordinationState;
  }

  lastAt(id: NodeId): Taken | undefined {
    return this.latest.get(id);
  }

  /** Whether the message that a step handles has been sent. */
  isSent(step: Step): boolean {
    return this.senders.of(step) !== undefined;
  }

  /** Null for a step beside the model. */
  outcomeOf(step: Step | null): Accepted | Refused | null {
    return step && isModelStep(step) ? outcomeAt(this.params, this.node(step.node), step, this.senders.of(step)) : null;
  }

  take(owner: NodeId, step: Step | null, line: Line | null, outcome = this.outcomeOf(step)): Taken {
    const accepted = outcome?.type === "accepted" ? outcome : null;
    const [previous = null, sender = null] = [this.latest.get(owner), this.senders.of(step)];
    const hasQuorum = accepted !== null && reachesQuorum(accepted);
    const taken: Taken = {
      owner,
      step,
      line,
      previous,
      sender,
      rule: outcome?.type === "refused" ? outcome.rule : null,
      hasQuorum,
      isElection: hasQuorum && step?.kind === "join" && !this.node(owner).electionWon,
      sent: accepted?.sent ?? null,
      optionalFrom: null,
      differs: null,
      at: null,
      isCertain: line !== null && [previous, sender].every((cause) => !cause || (cause.isCertain && !cause.differs)),
    };
    if (this.taken.push(taken) > this.limit) {
      throw new InputError(
        `These logs make over ${formatCount(this.limit)} steps, the most that a replay holds. Give fewer files, or a part of one.`,
      );
    }
    this.latest.set(owner, taken);
    const effect = isToolStep(step) ? { node: afterTool(this.params, this.node(owner), step), sent: null } : accepted;
    if (effect) this.nodes.set(owner, effect.node);
    this.senders.add(taken);
    if (step?.kind === "stop" || step?.kind === "replaceDisk") this.stopped = withId(this.stopped, owner);
    if (step?.kind === "start") this.stopped = withoutId(this.stopped, owner);
    return taken;
  }
}
