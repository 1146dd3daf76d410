import { idsOf, type NodeId, type NodeSet, only } from "../../model/nodeSet";
import { areSymmetric } from "../../model/rules";
import type { Bounds } from "../bounds";
import { keepsSetting } from "../keepsSetting";
import type { Question } from "../question";
import { at } from "../tables/intList";

/** All that matters of one node: `text` names no node, and `sets` are the nodes that it refers to. */
export interface Outline {
  readonly text: string;
  readonly sets: readonly NodeSet[];
}

/** By slot, the first slot of the nodes that it can trade places with, changing nothing of what may happen. */
export function classesOf(question: Question, bounds: Bounds): number[] {
  const { params } = question;
  const ids = idsOf(params.nodes);
  const keepsTheSetting = keepsSetting(question, bounds);
  const canSwap = (a: NodeId, b: NodeId): boolean => {
    const swap = new Map([
      [a, b],
      [b, a],
    ]);
    return keepsTheSetting(swap);
  };
  return ids.map((id, slot) => (areSymmetric(params.rules) ? ids.findIndex((other) => canSwap(id, other)) : slot));
}

/**
 * Symmetry reduction by sorting. Two lists of outlines get one key only if a renaming within the classes turns one into
 * the other. The sort decides only how often that is noticed.
 */
export class StateKeys {
  private readonly texts = new Map<string, number>();
  private readonly bits: readonly number[];

  constructor(
    private readonly nodes: NodeSet,
    private readonly classes: readonly number[],
  ) {
    this.bits = idsOf(nodes).map(only);
  }

  keyOf(outlines: readonly Outline[]): string {
    const { nodes, bits, classes } = this;
    const texts = outlines.map(({ text }) => this.numberOf(text));
    const mentions = bits.map((bit, slot) => {
      let hash = 0;
      outlines.forEach(({ sets }, other) => {
        const weight = Math.imul(at(texts, other) + (other === slot ? 7919 : 1), 0x9e3779b1);
        for (let position = 0; position < sets.length; position++) {
          if (at(sets, position) & bit) hash = (hash + (Math.imul(weight + position, 0x85ebca6b) >>> 7)) | 0;
        }
      });
      return hash;
    });
    const order = [...bits.keys()].sort(
      (a, b) => at(classes, a) - at(classes, b) || at(texts, a) - at(texts, b) || at(mentions, a) - at(mentions, b),
    );
    const numbers: number[] = [];
    for (const slot of order) {
      numbers.push(at(texts, slot));
      for (const set of at(outlines, slot).sets) {
        // Voters that are no nodes keep their ids.
        let renamed = set & ~nodes;
        for (let place = 0; set !== 0 && place < order.length; place++) {
          if (set & at(bits, at(order, place))) renamed |= at(bits, place);
        }
        numbers.push(renamed);
      }
    }
    return numbers.join();
  }

  private numberOf(text: string): number {
    const known = this.texts.get(text);
    if (known !== undefined) return known;
    return this.texts.set(text, this.texts.size).size - 1;
  }
}
