import { idsOf } from "../../model/nodeSet";
import { type Renaming, renamedId, renamedMessage, renamedNode } from "../renaming";
import { mix } from "../tables/hash";
import { at, IntList, intAt, NONE } from "../tables/intList";
import { PairMemo } from "../tables/pairMemo";
import { Sequences } from "../tables/sequences";
import type { TransitionCache } from "../transitionCache";

const ascending = (a: number, b: number): number => a - b;

/**
 * Symmetry reduction. Invariant: two clusters get the same representative only if a symmetry maps one to the other.
 *
 * A cluster is a row: each node's state, then its set of new messages. The set decides first, once for all clusters that
 * share it, and the nodes break the ties.
 */
export class Canonicalizer {
  /** Sets of messages, as ascending sequences. */
  readonly sets: Sequences;
  private readonly width: number;
  /** By symmetry: the slot that each slot is sent to. */
  private readonly slots: readonly Int32Array[];
  private readonly nodeImages: PairMemo;
  private readonly messageImages: Int32Array[] = [];
  /** A set and a message make an extension: the representative of their union, and the symmetries that lead to it. */
  private readonly extensions: PairMemo;
  private readonly extensionSets: IntList;
  private readonly extensionTies: IntList;
  private readonly ties: Sequences;
  private readonly candidate: Int32Array;
  private readonly hashes: Int32Array;

  constructor(
    private readonly transitions: TransitionCache,
    private readonly symmetries: readonly Renaming[],
  ) {
    const { memory, params } = transitions;
    const ids = idsOf(params.nodes);
    this.width = ids.length;
    this.slots = symmetries.map((renaming) => Int32Array.from(ids, (id) => ids.indexOf(renamedId(renaming, id))));
    this.sets = new Sequences(memory);
    this.ties = new Sequences(memory);
    this.nodeImages = new PairMemo(memory);
    this.extensions = new PairMemo(memory);
    this.extensionSets = new IntList(memory);
    this.extensionTies = new IntList(memory);
    this.candidate = new Int32Array(ids.length);
    this.hashes = new Int32Array(symmetries.length);
  }

  /** Writes the representative of the nodes in `row`, with `set` and `message` sent, and returns the number of the symmetry that gives it. */
  write(row: Int32Array, set: number, message: number, into: Int32Array): number {
    const { width, candidate, ties } = this;
    const extension = this.extension(set, message);
    into[width] = this.extensionSets.get(extension);
    let chosen = NONE;
    for (let rest = this.extensionTies.get(extension); rest > 0; rest = ties.prefixes.get(rest)) {
      const symmetry = ties.lastItems.get(rest);
      const slots = at(this.slots, symmetry);
      for (let slot = 0; slot < width; slot++)
        candidate[intAt(slots, slot)] = this.nodeImage(intAt(row, slot), symmetry);
      let slot = 0;
      while (slot < width - 1 && candidate[slot] === into[slot]) slot++;
      if (chosen !== NONE && intAt(candidate, slot) >= intAt(into, slot)) continue;
      chosen = symmetry;
      for (; slot < width; slot++) into[slot] = intAt(candidate, slot);
    }
    return chosen;
  }

  private nodeImage(node: number, symmetry: number): number {
    if (symmetry === 0) return node;
    const known = this.nodeImages.get(node, symmetry);
    if (known !== NONE) return known;
    const image = renamedNode(at(this.symmetries, symmetry), this.transitions.node(node));
    return this.nodeImages.add(node, symmetry, this.transitions.nodeId(image));
  }

  private imagesOf(id: number): Int32Array {
    const known = this.messageImages[id];
    if (known) return known;
    const { messages, memory } = this.transitions;
    memory.charge(200 + 4 * this.symmetries.length);
    const images = Int32Array.from(this.symmetries, (it) => messages.intern(renamedMessage(it, messages.get(id))));
    this.messageImages[id] = images;
    return images;
  }

  private extension(set: number, message: number): number {
    const known = this.extensions.get(set, message + 1);
    return known === NONE ? this.extensions.add(set, message + 1, this.extend(set, message)) : known;
  }

  private extend(set: number, message: number): number {
    const members = this.sets.itemsOf(set);
    if (message !== NONE && !members.includes(message)) members.push(message);
    const images = members.map((member) => this.imagesOf(member));
    const hashes = this.hashes.fill(0);
    for (const image of images) {
      for (let symmetry = 0; symmetry < hashes.length; symmetry++) {
        hashes[symmetry] = intAt(hashes, symmetry) + mix(1, intAt(image, symmetry));
      }
    }
    let first = 0;
    for (let symmetry = 1; symmetry < hashes.length; symmetry++) {
      if (intAt(hashes, symmetry) < intAt(hashes, first)) first = symmetry;
    }
    const chosen = images.map((image) => intAt(image, first)).sort(ascending);
    const ties = [first];
    for (let symmetry = first + 1; symmetry < hashes.length; symmetry++) {
      // Equal hashes only suggest equal sets.
      if (hashes[symmetry] === hashes[first] && images.every((image) => chosen.includes(intAt(image, symmetry)))) {
        ties.push(symmetry);
      }
    }
    this.extensionTies.push(this.ties.intern(ties));
    return this.extensionSets.push(this.sets.intern(chosen));
  }
}
