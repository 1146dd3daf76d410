import type { OpenPeriod } from "../../engine/periods";
import { type Cluster, nodeOf } from "../../model/cluster";
import { handle } from "../../model/handle";
import { type Params, withRulesOff } from "../../model/params";
import type { RuleId } from "../../model/ruleIds";
import { REAL_RULES } from "../../model/rules";
import { joinsOfTerm } from "../../model/sent";
import type { HypothesisId } from "../../properties/hypotheses";
import type { Slices } from "./explore";
import type { Move, StateGraph } from "./graph";

/** The rules that would let a move pass, had the period's hypotheses held. */
function rulesInTheWay({ hypotheses, c, t, kind }: OpenPeriod, cluster: Cluster, { node, input }: Move): RuleId[] {
  const unless = (id: HypothesisId, culprit: number | null, ...rules: RuleId[]): RuleId[] =>
    hypotheses.some((it) => it.id === id && !it.holds && (culprit === null || it.culprits.includes(culprit)))
      ? rules
      : [];
  if (kind === "publication") {
    if (input.kind === "publish") return unless("hterm", node, "publish.sameTerm");
    return input.kind === "respond" ? unless("hwon", null, "respond.elected") : [];
  }
  if (input.kind === "join") return unless("hfresh", input.message.from, "join.acceptedTerm", "join.acceptedVersion");
  if (input.kind !== "startJoin" || input.term !== t) return [];
  const hasVoted = joinsOfTerm(cluster.sent, t).some(({ from, to }) => from === node && to === c);
  return hasVoted
    ? []
    : [...unless("hterm", node, "startJoin.higherTerm"), ...unless("hc", null, "startJoin.eligibleCandidate")];
}

/**
 * Adds to a whole graph what a failed hypothesis or a changed rule takes from it: the steps that are refused on that
 * account, and the states behind them. Returns whether they all found room.
 */
export function* addLosses(graph: StateGraph, period: OpenPeriod, mostStates: number): Slices<boolean> {
  if (period.hypotheses.every(({ holds }) => holds)) return true;
  const { params, movesAt, isGoal } = graph.space;
  const real: Params = { ...params, rules: REAL_RULES };
  for (let depth = 0; ; depth++) {
    const layer = graph.states.filter((state) => state.depth === depth);
    if (layer.length === 0) return true;
    for (const state of layer) {
      for (const move of movesAt(state.cluster)) {
        const ideal = graph.successor(state, move, withRulesOff(real, rulesInTheWay(period, state.cluster, move)));
        if (!ideal) continue;
        const actual = state.isLost ? null : graph.successor(state, move);
        // A step that is accepted and changes nothing, such as a vote counted again, is not lost.
        if (
          !actual &&
          !state.isLost &&
          typeof handle(params, nodeOf(state.cluster, move.node), move.input) !== "string"
        )
          continue;
        const reached = graph.find((actual ?? ideal).key);
        if (actual && reached) reached.missesGoal ||= !reached.isGoal && isGoal(ideal.cluster);
        else if (!reached && graph.states.length >= mostStates) return false;
        else graph.connect(ideal, true);
      }
      yield;
    }
  }
}
