import { addresseeOf, type Message, termOf } from "../../model/messages";
import { idsOf } from "../../model/nodeSet";
import { type Renaming, renamedId, renamedMessage, renamedNode } from "../renaming";
import { mix } from "../tables/hash";
import { at, IntList, intAt, NONE } from "../tables/intList";
import { PairMemo } from "../tables/pairMemo";
import { Sequences } from "../tables/sequences";
import type { TransitionCache } from "../transitionCache";

const ascending = (a: number, b: number): number => a - b;

/** By symmetry: what a message is renamed to, and that one's weight. */
interface Images {
  readonly ids: Int32Array;
  readonly weights: Float64Array;
}

/**
 * The lightest renaming of a set stands for it. Any weights are sound. These give the latest leader the lowest id, so
 * that the many states of a leader are met at one node only.
 */
function weightOf(message: Message, id: number): number {
  const leader = addresseeOf(message) ?? message.from;
  const lateness = 8 ** Math.min(termOf(message), 4);
  return (leader * 16 + message.from) * lateness * 2 ** 20 + (mix(1, id) >>> 16);
}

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
  private readonly messageImages: Images[] = [];
  /** A set and a message make an extension: the representative of their union, and the symmetries that lead to it. */
  private readonly extensions: PairMemo;
  private readonly extensionSets: IntList;
  private readonly extensionTies: IntList;
  private readonly ties: Sequences;
  private readonly candidate: Int32Array;
  private readonly sums: Float64Array;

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
    this.sums = new Float64Array(symmetries.length);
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

  private imagesOf(id: number): Images {
    const known = this.messageImages[id];
    if (known) return known;
    const { messages, memory } = this.transitions;
    memory.charge(300 + 12 * this.symmetries.length);
    const images = { ids: new Int32Array(this.sums.length), weights: new Float64Array(this.sums.length) };
    for (const [symmetry, renaming] of this.symmetries.entries()) {
      const image = renamedMessage(renaming, messages.get(id));
      images.ids[symmetry] = messages.intern(image);
      images.weights[symmetry] = weightOf(image, intAt(images.ids, symmetry));
    }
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
    const sums = this.sums.fill(0);
    for (const { weights } of images) {
      for (let symmetry = 0; symmetry < sums.length; symmetry++)
        (sums[symmetry] as number) += weights[symmetry] as number;
    }
    const first = sums.indexOf(Math.min(...sums));
    const chosen = images.map(({ ids }) => intAt(ids, first)).sort(ascending);
    const ties = [first];
    for (let symmetry = first + 1; symmetry < sums.length; symmetry++) {
      // Equal sums only suggest equal sets.
      if (sums[symmetry] === sums[first] && images.every(({ ids }) => chosen.includes(intAt(ids, symmetry)))) {
        ties.push(symmetry);
      }
    }
    this.extensionTies.push(this.ties.intern(ties));
    return this.extensionSets.push(this.sets.intern(chosen));
  }
}
