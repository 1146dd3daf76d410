import { frameAt, type Run } from "../../engine/replay";
import { BLANK_STATE, sameState } from "../../model/clusterState";
import { idsOf } from "../../model/nodeSet";
import type { ElectionStrategy } from "../../model/quorum";
import type { Definitions } from "./definitions";
import { list } from "./syntax";

export const PREAMBLE = `import Definitions.Def_OpenSearchProgress

open OpenSearchCoordination OpenSearchSafety OpenSearchProgress

namespace ZenScope

-- Looking a node up unfolds every cluster since it last acted.
set_option maxRecDepth 1000000

instance (cs : CoordinationState String) (s : ClusterState String) : Decidable (cs.initialStateContract s) := by
  unfold CoordinationState.initialStateContract; infer_instance

instance (s s' : ClusterState String) : Decidable (RestartState s s') := by
  unfold RestartState; infer_instance`;

function strategyTerm(strategy: ElectionStrategy): string {
  if (strategy === "default") return ".DEFAULT_INSTANCE";
  const test = "needsVoteOf" in strategy ? `contains ${strategy.needsVoteOf}` : `length != ${strategy.notExactlyVotes}`;
  return `⟨fun _ _ _ _ _ _ votes => votes.nodes.${test}⟩`;
}

/** The parameters, and the first cluster with the proof that it is `Initial`. */
export function firstCluster(definitions: Definitions, run: Run): string {
  const { eligible, initConfs, strategy } = run.params;
  const configurations = list(initConfs.map((set) => definitions.configuration(set)));
  const nonBlank = frameAt(run, 0)
    .cluster.nodes.filter((node) => !sameState(node.lastAcceptedState, BLANK_STATE))
    .map((node) => `  | ${node.localNode} => ${definitions.state(node.lastAcceptedState)}`);
  const cases = [...nonBlank, `  | _ => ${definitions.state(BLANK_STATE)}`];
  return `def P : Params where
  eligible n := ${list(idsOf(eligible))}.contains n
  initConfs X := X ∈ (${configurations} : List VotingConfiguration)
  strategy := ${strategyTerm(strategy)}

instance (X : VotingConfiguration) : Decidable (P.initConfs X) := by
  unfold P; infer_instance

-- The Lean's clusters have a node for every number. Those that the run lacks stay blank.
def initialState : NodeId → ClusterState String
${cases.join("\n")}

def W0 : Cluster String := { node := fun n => .init (P.dn n) 0 (initialState n), sent := fun _ => False }

theorem reachable0 : Reachable P W0 := by
  refine .init W0 ⟨fun n => ⟨initialState n, ?_, ?_, ?_, rfl⟩, fun _ => id⟩
  all_goals unfold initialState; ${nonBlank.length > 0 ? "split <;> rfl" : "rfl"}`;
}
