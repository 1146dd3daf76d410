import { idsOf } from "../../model/nodeSet";
import { type Renaming, renamedAction } from "../renaming";
import { at, NONE } from "../tables/intList";
import { PairMemo } from "../tables/pairMemo";
import type { Dice } from "./dice";
import type { Phases } from "./phases";
import type { Repertoire } from "./repertoire";
import { actionOf, moveOf, type Path, slotOf, type Walk } from "./walk";
import type { Whims } from "./whims";

/** Walks a path with something changed, in the hope that it still meets the target and then shrinks further. */
export class Mutations {
  private readonly swapped: PairMemo;
  private readonly ids: readonly number[];

  constructor(
    private readonly walk: Walk,
    private readonly phases: Phases,
    private readonly whims: Whims,
    private readonly repertoire: Repertoire,
    private readonly dice: Dice,
  ) {
    this.swapped = new PairMemo(walk.machine.memory);
    this.ids = idsOf(walk.machine.params.nodes);
  }

  walkNear(original: Path): void {
    const { walk, dice, phases } = this;
    let path = original;
    while (dice.chance(0.55)) path = this.edited(path);
    walk.backTo(0);
    let position = 0;
    while (dice.chance(path === original && position === 0 ? 1 : 0.4)) {
      const cut = position + dice.below(path.length - position + 1);
      walk.follow(path, position, cut);
      const roll = dice.below(4);
      if (roll === 0) phases.stray();
      else if (roll === 1) phases.next();
      else if (roll === 2 && cut < path.length) this.vary(at(path, cut));
      position = Math.min(path.length, Math.max(1, cut + (roll === 2 ? 1 : dice.pick([0, 0, 1, 2, 4, 8, 16]))));
    }
    walk.follow(path, position);
    for (let count = dice.below(4); count > 0 && !walk.isOver; count--) phases.next();
  }

  /** Takes a step of the same kind at the same node. */
  private vary(move: number): void {
    const { walk } = this;
    const { actions } = walk.machine;
    const { kind } = actions.get(actionOf(move));
    for (let tries = 0; tries < 30; tries++) {
      const action = this.whims.anyAction(slotOf(move));
      if (action === NONE || action === actionOf(move) || actions.get(action).kind !== kind) continue;
      if (walk.take(slotOf(move), action)) return;
    }
  }

  private edited(path: Path): Path {
    const { dice } = this;
    const [one, other] = [dice.below(path.length), dice.below(path.length)];
    const [from, to] = [Math.min(one, other), Math.max(one, other)];
    const [a, b] = [dice.below(this.ids.length), dice.below(this.ids.length)];
    switch (dice.below(4)) {
      case 0:
        return path.toSpliced(one, 1).toSpliced(other, 0, at(path, one));
      case 1:
        return path.map((move, index) => (index >= from ? this.swap(move, a, b) : move));
      case 2:
        return path.map((move, index) => (index >= from && index <= to ? this.swap(move, a, b) : move));
      default:
        // Both nodes do what one did; shrinking then keeps whichever is needed.
        return path.flatMap((move, index) => {
          const twin = index >= from ? this.swap(move, a, b) : move;
          return twin === move ? move : [move, twin];
        });
    }
  }

  /** The move with two nodes in each other's roles; the move itself if that would leave the bounds. */
  private swap(move: number, a: number, b: number): number {
    const pair = a * this.ids.length + b;
    const known = this.swapped.get(move, pair);
    if (known !== NONE) return known;
    const { machine } = this.walk;
    const [first, second] = [at(this.ids, a), at(this.ids, b)];
    const renaming: Renaming = new Map([
      [first, second],
      [second, first],
    ]);
    const original = machine.actions.get(actionOf(move));
    const renamed = renamedAction(renaming, original);
    const slot = slotOf(move) === a ? b : slotOf(move) === b ? a : slotOf(move);
    return this.swapped.add(
      move,
      pair,
      moveOf(slot, machine.actionId(this.repertoire.allows(renamed) ? renamed : original)),
    );
  }
}
