import type { MessageKind } from "../../model/messages";
import { idsOf, only } from "../../model/nodeSet";
import type { Random } from "../../random/random";
import type { Action } from "../actions";
import { type Renaming, renamedAction } from "../renaming";
import { at, NONE } from "../tables/intList";
import { PairMemo } from "../tables/pairMemo";
import type { ActionSampler } from "./actionSampler";
import { type ActionSpace, OWN } from "./actionSpace";
import { actionOf, type Execution, moveOf, type Path, slotOf } from "./execution";
import type { PhaseSampler } from "./phaseSampler";

/** A change often makes a delivery come too soon to count, so after it each node that acts gets these at once. */
const EAGER_KINDS: readonly (readonly MessageKind[])[] = [
  ["applyCommit", "publishResponse"],
  ["applyCommit", "publishResponse", "join"],
];

interface Publication {
  readonly index: number;
  readonly slot: number;
  readonly action: Extract<Action, { fields: unknown }>;
}

/** The fuzzer's mutations: replays a run with something changed, which may still meet the target and shrink further. */
export class Mutator {
  private readonly renamedMoves: PairMemo;
  private readonly ids: readonly number[];

  constructor(
    private readonly execution: Execution,
    private readonly phases: PhaseSampler,
    private readonly sampler: ActionSampler,
    private readonly space: ActionSpace,
    private readonly random: Random,
  ) {
    this.renamedMoves = new PairMemo(execution.transitions.memory);
    this.ids = idsOf(execution.transitions.params.nodes);
  }

  mutate(original: Path): void {
    const { execution, random, phases } = this;
    let path = original;
    const a = slotOf(random.pick(path));
    const b = this.otherSlot(path, a);
    if (random.chance(0.25)) path = this.withOtherVoters(path, b);
    while (random.chance(0.55)) path = random.chance(0.3) ? this.edited(path, b, a) : this.edited(path, a, b);
    execution.rewindTo(0);
    const eagerKinds = random.chance(0.85) ? random.pick(EAGER_KINDS) : [];
    let hasDiverged = false;
    const follow = (from: number, to: number): void => {
      for (let index = from; index < to && !execution.isOver; index++) {
        execution.follow(path, index, index + 1);
        hasDiverged ||= execution.moves.at(-1) !== original[execution.moves.length - 1];
        if (hasDiverged) for (const kind of eagerKinds) phases.deliverAll(slotOf(at(path, index)), kind);
      }
    };
    let position = 0;
    while (random.chance(path === original && position === 0 ? 1 : 0.4)) {
      const cut = position + random.below(path.length - position + 1);
      follow(position, cut);
      const roll = random.below(4);
      if (roll === 0) phases.randomStep();
      else if (roll === 1) phases.next();
      else if (roll === 2 && cut < path.length) this.vary(at(path, cut));
      position = Math.min(path.length, Math.max(1, cut + (roll === 2 ? 1 : random.pick([0, 0, 1, 2, 4, 8, 16]))));
    }
    follow(position, path.length);
    for (let count = random.below(4); count > 0 && !execution.isOver; count--) phases.next();
  }

  /** Mostly one that is busy in the run, since the others only fill quorums. */
  private otherSlot(path: Path, slot: number): number {
    const { random, ids } = this;
    const busy = random.chance(0.7) ? random.pickIfAny(path.filter((move) => slotOf(move) !== slot)) : undefined;
    return busy === undefined ? random.below(ids.length) : slotOf(busy);
  }

  /** Takes a step of the same kind at the same node. */
  private vary(move: number): void {
    const { execution } = this;
    const { actions } = execution.transitions;
    const { kind } = actions.get(actionOf(move));
    for (let tries = 0; tries < 30; tries++) {
      const action = this.sampler.anyAction(slotOf(move));
      if (action === NONE || action === actionOf(move) || actions.get(action).kind !== kind) continue;
      if (execution.take(slotOf(move), action)) return;
    }
  }

  private publicationsIn(path: Path): Publication[] {
    return path.flatMap((move, index) => {
      const action = this.execution.transitions.actions.get(actionOf(move));
      return action.kind === "clientValue" ? [{ index, slot: slotOf(move), action }] : [];
    });
  }

  /** One publication proposes other voters, and the later ones follow it. Fewer voters make every later quorum cheaper. */
  private withOtherVoters(path: Path, soleVoter: number): Path {
    const { transitions } = this.execution;
    const publications = this.publicationsIn(path);
    const alone = this.space.configurations.indexOf(only(at(this.ids, soleVoter)));
    const voters = alone >= 0 && this.random.chance(0.6) ? alone : this.sampler.anyConfiguration(1);
    if (publications.length === 0) return path;
    const { index, slot, action } = this.random.pick(publications);
    const { lastAcceptedConfiguration: _, ...own } = action.fields;
    const fields = voters === OWN ? own : { ...own, lastAcceptedConfiguration: at(this.space.configurations, voters) };
    return path.with(index, moveOf(slot, transitions.actionId({ ...action, fields })));
  }

  /** Moves one step, or gives node `b` the role of node `a` in a part of the run. */
  private edited(path: Path, a: number, b: number): Path {
    const { random } = this;
    const [one, other] = [random.below(path.length), random.below(path.length)];
    if (random.chance(0.25)) return path.toSpliced(one, 1).toSpliced(other, 0, at(path, one));
    // The role passes with a publication: its node stays, and its voters are renamed.
    const handover = random.chance(0.25) ? random.pickIfAny(this.publicationsIn(path)) : undefined;
    const from = handover?.index ?? Math.min(one, other);
    const to = !handover && random.chance(0.3) ? Math.max(one, other) : path.length;
    // Without a swap `b` has both roles, which often saves steps.
    const isSwap = random.chance(0.5);
    // If both nodes do what one did, shrinking keeps whichever is needed.
    const keepsOriginals = random.chance(0.35);
    const result: number[] = [];
    for (let index = 0; index < path.length; index++) {
      const move = at(path, index);
      const renamed = index >= from && index <= to ? this.renamed(move, a, b, isSwap) : move;
      if (keepsOriginals && renamed !== move) result.push(move);
      result.push(index === handover?.index ? moveOf(slotOf(move), actionOf(renamed)) : renamed);
    }
    return result;
  }

  /** The move with `b` for `a`, and in a swap `a` for `b`. It keeps its action if the new one would leave the bounds. */
  private renamed(move: number, a: number, b: number, isSwap: boolean): number {
    const key = 2 * (a * this.ids.length + b) + Number(isSwap);
    const known = this.renamedMoves.get(move, key);
    if (known !== NONE) return known;
    const { transitions } = this.execution;
    const [first, second] = [at(this.ids, a), at(this.ids, b)];
    const renaming: Renaming = new Map([
      [first, second],
      [second, isSwap ? first : second],
    ]);
    const original = transitions.actions.get(actionOf(move));
    const renamed = renamedAction(renaming, original);
    const slot = slotOf(move) === a ? b : isSwap && slotOf(move) === b ? a : slotOf(move);
    return this.renamedMoves.add(
      move,
      key,
      moveOf(slot, transitions.actionId(this.space.allows(renamed) ? renamed : original)),
    );
  }
}
