import type { Random } from "../../random/random";
import { at, NONE } from "../tables/intList";
import type { Memory } from "../tables/memory";
import { PairMemo } from "../tables/pairMemo";
import { commits, hasOneVoter, skipsRule } from "./coverageFeatures";
import type { Execution, Path } from "./execution";

interface CorpusEntry {
  path: Path;
  /** How often a run had this feature, or began with this entry. */
  visits: number;
}

/**
 * The corpus of coverage-guided fuzzing. Invariant: it has one short run to each coverage feature seen so far.
 * Extending the runs to rare features reaches states that random runs from the start seldom do.
 */
export class Corpus {
  private readonly known: PairMemo;
  private readonly all: CorpusEntry[] = [];
  private readonly afterSkippedRule: CorpusEntry[] = [];
  /** Every quorum is cheap from there on, so the shortest runs of a large cluster often go through one of these. */
  private readonly withOneVoter: CorpusEntry[] = [];

  constructor(
    private readonly memory: Memory,
    private readonly random: Random,
  ) {
    this.known = new PairMemo(memory);
  }

  /** Records the features from step `from` on, each paired with the commits and skipped rules up to it. */
  note({ moves, features }: Execution, from: number): void {
    let hasSkippedRule = false;
    let commitCount = 0;
    for (let index = 0; index < moves.length; index++) {
      const feature = at(features, index);
      hasSkippedRule ||= skipsRule(feature);
      if (commits(feature)) commitCount++;
      if (index < from) continue;
      const context = Math.min(commitCount, 2) * 2 + Number(hasSkippedRule);
      const id = this.known.get(context, feature);
      if (id === NONE) {
        const entry = { path: moves.slice(0, index + 1), visits: 1 };
        this.memory.charge(100 + 8 * index);
        this.known.add(context, feature, this.all.push(entry) - 1);
        if (hasSkippedRule) this.afterSkippedRule.push(entry);
        if (hasOneVoter(feature)) this.withOneVoter.push(entry);
      } else {
        const entry = at(this.all, id);
        entry.visits++;
        // The stored run may be a dead end, so one as long, and sometimes one a step longer, replaces it.
        const excess = index + 1 - entry.path.length;
        if (excess <= 0 || (excess === 1 && this.random.chance(0.1))) entry.path = moves.slice(0, index + 1);
      }
    }
  }

  /** The run to a rare feature, and if possible with fewer than `limit` steps. */
  pick(limit: number): Path {
    const { random } = this;
    const isChosen = (entries: readonly CorpusEntry[], probability: number): boolean =>
      entries.length > 0 && random.chance(probability);
    const usual = isChosen(this.afterSkippedRule, 0.8) ? this.afterSkippedRule : this.all;
    const among = isChosen(this.withOneVoter, 0.5) ? this.withOneVoter : usual;
    if (among.length === 0) return [];
    const draw = (): CorpusEntry => {
      let drawn = random.pick(among);
      for (let tries = 0; tries < 8 && drawn.path.length >= limit; tries++) drawn = random.pick(among);
      return drawn;
    };
    const [one, other] = [draw(), draw()];
    const rarer = other.visits < one.visits ? other : one;
    rarer.visits++;
    return rarer.path;
  }
}
