-- A run from ZenScope. Wn is the cluster after step n. Refused steps and steps outside the model are left out.

import Definitions.Def_OpenSearchProgress

open OpenSearchCoordination OpenSearchSafety OpenSearchProgress

namespace ZenScope

-- Looking a node up unfolds every cluster since it last acted.
set_option maxRecDepth 1000000

instance (cs : CoordinationState String) (s : ClusterState String) : Decidable (cs.initialStateContract s) := by
  unfold CoordinationState.initialStateContract; infer_instance

instance (s s' : ClusterState String) : Decidable (RestartState s s') := by
  unfold RestartState; infer_instance

def config_1 : VotingConfiguration := ⟨[1], by decide⟩

def state1 : ClusterState String :=
  { term := 0, version := 0, metadataVersion := 0, lastCommittedConfiguration := .EMPTY_CONFIG,
    lastAcceptedConfiguration := .EMPTY_CONFIG, clusterManagerNode := none, clusterUUIDKnown := false,
    clusterUUIDCommitted := false, value := "" }

def P : Params where
  eligible n := [1].contains n
  initConfs X := X ∈ ([config_1] : List VotingConfiguration)
  strategy := .DEFAULT_INSTANCE

instance (X : VotingConfiguration) : Decidable (P.initConfs X) := by
  unfold P; infer_instance

-- The Lean's clusters have a node for every number. Those that the run lacks stay blank.
def initialState : NodeId → ClusterState String
  | _ => state1

def W0 : Cluster String := { node := fun n => .init (P.dn n) 0 (initialState n), sent := fun _ => False }

theorem reachable0 : Reachable P W0 := by
  refine .init W0 ⟨fun n => ⟨initialState n, ?_, ?_, ?_, rfl⟩, fun _ => id⟩
  all_goals unfold initialState; rfl

theorem run_reachable : Reachable P W0 := reachable0

end ZenScope
