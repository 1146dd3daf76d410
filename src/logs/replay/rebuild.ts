/** Takes every entry on the model, with what must be inferred before it, and notes where the model disagrees. */
import { compareKeys, type Key } from "../../model/clusterState";
import { isBootstrapped } from "../../model/coordinationState";
import { has, idsOf, intersection, NO_NODES, type NodeId, withId, withoutId } from "../../model/nodeSet";
import { isModelStep, type Step, type StepOf } from "../../scenario/scenario";
import type { Entry } from "./entries";
import { Inference } from "./inference";
import type { Knowledge } from "./knowledge";
import type { Call, Line } from "./line";
import { after, before, comparePlaces, PHASES, type Place, placeOf, placesOf } from "./logicalOrder";
import { Steps, type Taken } from "./steps";

export interface Rebuilt {
  /** Each after its causes. */
  readonly taken: readonly Taken[];
  readonly assumesVoters: boolean;
  /** Logged calls that are no step: their message is not named, is of a node that is left out, or cannot be inferred. */
  readonly callsLeftOut: number;
}

/** An entry to take, or something to infer. */
type Task = readonly [Place, Entry | (() => void)];

class Rebuilder {
  readonly steps: Steps;
  readonly inference: Inference;
  callsLeftOut = 0;

  constructor(
    private readonly knowledge: Knowledge,
    /** Without the logged voters, the model's answer to a call says nothing of the server. */
    private readonly canCompare: boolean,
  ) {
    this.steps = new Steps(knowledge.params);
    this.inference = new Inference(this.steps, knowledge);
  }

  take(entry: Entry): void {
    const { owner, step, line } = entry;
    const { inference, steps } = this;
    const wasTraced = has(inference.traced, owner);
    if (!line) {
      if (step) this.imply(owner, step);
      return;
    }
    if (line.kind === "call") this.call(entry, line);
    else if (step) this.event(owner, step, line);
    else steps.take(owner, null, line);
    // A new term or a start resets all that a node has in memory, so from there its log says everything.
    const isReset = line.kind === "started" ? line.term !== null : line.kind === "call" && line.leftTerm !== undefined;
    const isKnown = isBootstrapped(steps.node(owner)) || (line.kind === "started" && line.term === 0);
    const isTraced = this.canCompare && entry.isUnbroken && (wasTraced || (isReset && isKnown));
    inference.traced = (isTraced ? withId : withoutId)(inference.traced, owner);
    // After a disagreement the model no longer has the servers' state.
    if (steps.lastAt(owner)?.differs) inference.traced = NO_NODES;
  }

  private prepared(step: Step): Step {
    if (step.kind !== "clientValue") this.inference.prepare(step);
    return step.kind === "clientValue" ? this.inference.clientValue({ ...keyOfValue(step), leader: step.node }) : step;
  }

  private imply(owner: NodeId, step: Step): void {
    if (isModelStep(step)) this.inference.infer(this.prepared(step) as typeof step, true);
    else this.steps.take(owner, step, null);
  }

  private logged(owner: NodeId, given: Step, line: Line): Taken {
    const step = this.prepared(given);
    const taken = this.steps.take(owner, step, line);
    if (step.kind === "clientValue") taken.isCertain &&= this.hasVoters(owner, given);
    if (taken.rule) taken.differs = "accepted";
    else if (step.kind === "publish") this.inference.hold({ ...step, leader: step.from });
    return taken;
  }

  private hasVoters(leader: NodeId, step: Step): boolean {
    return (
      step.kind === "clientValue" && this.knowledge.publications.get(leader, keyOfValue(step))?.voters !== undefined
    );
  }

  private call({ owner, step, isUnbroken }: Entry, line: Line & Call): void {
    const isTraced = has(this.inference.traced, owner);
    if (step && !line.isRefused) {
      const taken = this.logged(owner, step, line);
      // The line that says “committed” may be the one that the log ends before.
      const isComparable = isTraced && isUnbroken && line.hasQuorum !== undefined;
      if (isComparable && taken.hasQuorum !== line.hasQuorum) taken.differs ??= line.hasQuorum ? "quorum" : "noQuorum";
      return;
    }
    const outcome = this.steps.outcomeOf(step);
    if (outcome?.type === "refused" && outcome.rule !== "message.sent") this.steps.take(owner, step, line, outcome);
    else if (outcome?.type === "accepted" && isTraced && step?.kind !== "clientValue")
      this.steps.take(owner, step, line, outcome).differs = "refused";
    else this.callsLeftOut++;
  }

  private event(owner: NodeId, step: Step, line: Line): void {
    const { steps, inference } = this;
    const node = steps.node(owner);
    if (line.kind === "publishing") this.publishing(owner, step, line);
    else if (line.kind === "started" && step.kind !== "replaceDisk") this.start(owner, step, line);
    // The applier's thread may write this when the node has voted again.
    else if (line.kind === "leaderLost") steps.take(owner, node.currentTerm > line.term ? null : step, line);
    else if (line.kind === "commitFailed") steps.take(owner, node.electionWon ? step : null, line);
    else if (line.kind !== "bootstrapped" || !isBootstrapped(node) || has(inference.traced, owner))
      this.logged(owner, step, line);
  }

  /** The line comes before the call, so where calls are logged it proves none. */
  private publishing(owner: NodeId, step: Step, line: Line & { kind: "publishing" }): void {
    if (has(this.inference.traced, owner)) return;
    this.inference.elect({ ...line, leader: owner });
    const last = this.steps.lastAt(owner);
    if (last?.isElection && line.change.hasNewLeader) last.line ??= line;
    if (!line.isAbandoned) this.logged(owner, step, line);
  }

  private start(owner: NodeId, step: Step, line: Line & { kind: "started" }): void {
    const { steps, inference, knowledge } = this;
    const { term, uuid } = line;
    if (term) {
      const [candidate = owner] = [...knowledge.publications.leadersOf(term), ...idsOf(knowledge.params.eligible)];
      inference.enter(owner, term, candidate);
    }
    if (!steps.lastAt(owner) && uuid === null) return;
    const hasLostTerm = term !== null && term < steps.node(owner).currentTerm;
    const isDetached = hasLostTerm && term === 0 && step.kind === "restart";
    if (isDetached) steps.take(owner, { kind: "detachCluster", node: owner }, null);
    const taken = steps.take(owner, hasLostTerm && step.kind === "restartAny" ? { ...step, term } : step, line);
    if (hasLostTerm && !isDetached && step.kind === "restart" && has(inference.traced, owner))
      taken.differs = "earlierTerm";
    if (has(steps.stopped, owner)) steps.take(owner, { kind: "start", node: owner }, line);
  }
}

const keyOfValue = ({ state: { term = 0, version = 0 } = {} }: StepOf<"clientValue">): Key => ({ term, version });

/** A node that starts without the UUID of a cluster has been in none. */
function termOf({ line }: Entry): number | null {
  if (line?.kind === "started") return line.term ?? (line.uuid === null ? 0 : null);
  return line?.kind === "leaderLost" ? line.term : null;
}

/** Lines at INFO come from other threads, and may be late. They go where their numbers say. */
function ownPlaceOf({ line, step }: Entry): Place | null {
  if (line?.kind === "applied") return [line.term, line.version, PHASES.commit];
  return line?.kind === "call" ? null : placeOf(step);
}

/** The line of a vote says which states the voter and the candidate had accepted, perhaps before their logs begin. */
function heldStates(entries: readonly Entry[], knowledge: Knowledge, inference: Inference): Task[] {
  const held = entries.flatMap(({ step, line }) =>
    step?.kind === "join" && line?.kind === "call"
      ? [
          { node: step.from, key: line.reported },
          { node: step.node, key: line.accepted },
        ].flatMap(({ node, key }) => (key?.term ? [{ node, ...key }] : []))
      : [],
  );
  // A term that no log shows is given to the eligible node with its last state.
  const holders = new Map<number, NodeId>();
  for (const { node, term } of held.sort(compareKeys))
    if (has(knowledge.params.eligible, node)) holders.set(term, node);
  return held.flatMap(({ node, term, version }): Task[] => {
    const peers = intersection(knowledge.clusterOf(node), knowledge.params.eligible);
    const known = knowledge.publications.leadersOf(term).find((id) => has(peers, id));
    const leader = known ?? holders.get(term) ?? idsOf(peers)[0] ?? node;
    return [
      [after(term, version, "publish"), () => inference.accept(node, { leader, term, version })],
      [after(term, version, "commit"), () => inference.settle(node, { leader, term, version })],
    ];
  });
}

/** After each committed state that the next logged one does not follow at once. */
function reconfigurations({ histories }: Knowledge, inference: Inference): Task[] {
  return histories.flatMap((history) =>
    history.flatMap((state, index): Task[] =>
      state.isCommitted && (history[index + 1]?.version ?? 0) > state.version + 1
        ? [[after(state.term, state.version, "commit"), () => inference.reconfigure(state)]]
        : [],
    ),
  );
}

/** `logs` has each node's entries in its own order. `messages` are steps that will come later, and need their messages. */
export function rebuild(
  logs: readonly (readonly Entry[])[],
  knowledge: Knowledge,
  { canCompare = false, messages = [] }: { canCompare?: boolean; messages?: readonly Step[] },
): Rebuilt {
  const rebuilder = new Rebuilder(knowledge, canCompare);
  const { inference, steps } = rebuilder;
  const entries = logs.flat();
  const own = logs.flatMap((log) => {
    const places = placesOf(log, termOf);
    return log.map((entry, index): Task => [ownPlaceOf(entry) ?? (places[index] as Place), entry]);
  });
  const refused = entries.flatMap(({ step, line }) => (step && line?.kind === "call" && line.isRefused ? [step] : []));
  const sends = [...refused, ...messages].flatMap((step): Task[] => {
    const place = placeOf(step);
    return place ? [[before(place), () => inference.send(step)]] : [];
  });
  const tasks = [
    ...own,
    ...sends,
    ...heldStates(entries, knowledge, inference),
    ...reconfigurations(knowledge, inference),
  ];
  tasks.sort((a, b) => comparePlaces(a[0], b[0]));
  for (const [, task] of tasks) {
    if (typeof task === "function") task();
    else rebuilder.take(task);
  }
  return { taken: steps.taken, assumesVoters: inference.assumesVoters, callsLeftOut: rebuilder.callsLeftOut };
}
