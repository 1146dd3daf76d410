import { idsOf } from "../../model/nodeSet";
import type { Random } from "../../random/random";
import { type Renaming, renamedAction } from "../renaming";
import { at, NONE } from "../tables/intList";
import { PairMemo } from "../tables/pairMemo";
import type { ActionSampler } from "./actionSampler";
import { type ActionSpace, OWN } from "./actionSpace";
import { actionOf, type Execution, moveOf, type Path, slotOf } from "./execution";
import type { PhaseSampler } from "./phaseSampler";

/** The fuzzer's mutations: replays a run with something changed, which may still meet the target and shrink further. */
export class Mutator {
  private readonly swapped: PairMemo;
  private readonly ids: readonly number[];

  constructor(
    private readonly execution: Execution,
    private readonly phases: PhaseSampler,
    private readonly sampler: ActionSampler,
    private readonly space: ActionSpace,
    private readonly random: Random,
  ) {
    this.swapped = new PairMemo(execution.transitions.memory);
    this.ids = idsOf(execution.transitions.params.nodes);
  }

  mutate(original: Path): void {
    const { execution, random, phases } = this;
    let path = original;
    if (random.chance(0.25)) path = this.withOtherVoters(path);
    while (random.chance(0.55)) path = this.edited(path);
    execution.rewindTo(0);
    let position = 0;
    while (random.chance(path === original && position === 0 ? 1 : 0.4)) {
      const cut = position + random.below(path.length - position + 1);
      execution.follow(path, position, cut);
      const roll = random.below(4);
      if (roll === 0) phases.randomStep();
      else if (roll === 1) phases.next();
      else if (roll === 2 && cut < path.length) this.vary(at(path, cut));
      position = Math.min(path.length, Math.max(1, cut + (roll === 2 ? 1 : random.pick([0, 0, 1, 2, 4, 8, 16]))));
    }
    execution.follow(path, position);
    for (let count = random.below(4); count > 0 && !execution.isOver; count--) phases.next();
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

  /** One publication proposes other voters, and the later ones follow it. Fewer voters make every later quorum cheaper. */
  private withOtherVoters(path: Path): Path {
    const { transitions } = this.execution;
    const publications = path.flatMap((move, index) => {
      const action = transitions.actions.get(actionOf(move));
      return action.kind === "clientValue" ? [{ index, slot: slotOf(move), action }] : [];
    });
    const voters = this.sampler.anyConfiguration(1);
    if (voters === OWN || publications.length === 0) return path;
    const { index, slot, action } = this.random.pick(publications);
    const fields = { ...action.fields, lastAcceptedConfiguration: at(this.space.configurations, voters) };
    return path.with(index, moveOf(slot, transitions.actionId({ ...action, fields })));
  }

  private edited(path: Path): Path {
    const { random } = this;
    const [one, other] = [random.below(path.length), random.below(path.length)];
    const [from, to] = [Math.min(one, other), Math.max(one, other)];
    const [a, b] = [random.below(this.ids.length), random.below(this.ids.length)];
    switch (random.below(4)) {
      case 0:
        return path.toSpliced(one, 1).toSpliced(other, 0, at(path, one));
      case 1:
        return path.map((move, index) => (index >= from ? this.swap(move, a, b) : move));
      case 2:
        return path.map((move, index) => (index >= from && index <= to ? this.swap(move, a, b) : move));
      default:
        // Both nodes do what one did; shrinking then keeps whichever is needed.
        return path.flatMap((move, index) => {
          const swapped = index >= from ? this.swap(move, a, b) : move;
          return swapped === move ? move : [move, swapped];
        });
    }
  }

  /** The move with two nodes in each other's roles; the move itself if that would leave the bounds. */
  private swap(move: number, a: number, b: number): number {
    const pair = a * this.ids.length + b;
    const known = this.swapped.get(move, pair);
    if (known !== NONE) return known;
    const { transitions } = this.execution;
    const [first, second] = [at(this.ids, a), at(this.ids, b)];
    const renaming: Renaming = new Map([
      [first, second],
      [second, first],
    ]);
    const original = transitions.actions.get(actionOf(move));
    const renamed = renamedAction(renaming, original);
    const slot = slotOf(move) === a ? b : slotOf(move) === b ? a : slotOf(move);
    return this.swapped.add(
      move,
      pair,
      moveOf(slot, transitions.actionId(this.space.allows(renamed) ? renamed : original)),
    );
  }
}
