-- Every step -/ of the model\u000a#eval 1
-- A run from ZenScope. Wn is the cluster after step n. Refused steps and steps outside the model are left out.
-- Node 1 is α.

import Definitions.Def_OpenSearchProgress

open OpenSearchCoordination OpenSearchSafety OpenSearchProgress

namespace ZenScope

-- Looking a node up unfolds every cluster since it last acted.
set_option maxRecDepth 1000000

instance (cs : CoordinationState String) (s : ClusterState String) : Decidable (cs.initialStateContract s) := by
  unfold CoordinationState.initialStateContract; infer_instance

instance (s s' : ClusterState String) : Decidable (RestartState s s') := by
  unfold RestartState; infer_instance

def config_1_2_9 : VotingConfiguration := ⟨[1, 2, 9], by decide⟩

def state1 : ClusterState String :=
  { term := 0, version := -2, metadataVersion := 4, lastCommittedConfiguration := .EMPTY_CONFIG,
    lastAcceptedConfiguration := .EMPTY_CONFIG, clusterManagerNode := none, clusterUUIDKnown := false,
    clusterUUIDCommitted := false, value := "" }

def state2 : ClusterState String :=
  { term := 0, version := 0, metadataVersion := 0, lastCommittedConfiguration := .EMPTY_CONFIG,
    lastAcceptedConfiguration := .EMPTY_CONFIG, clusterManagerNode := none, clusterUUIDKnown := false,
    clusterUUIDCommitted := false, value := "" }

def P : Params where
  eligible n := [1, 2].contains n
  initConfs X := X ∈ ([config_1_2_9] : List VotingConfiguration)
  strategy := ⟨fun _ _ _ _ _ _ votes => votes.nodes.contains 2⟩

instance (X : VotingConfiguration) : Decidable (P.initConfs X) := by
  unfold P; infer_instance

-- The Lean's clusters have a node for every number. Those that the run lacks stay blank.
def initialState : NodeId → ClusterState String
  | 1 => state1
  | _ => state2

def W0 : Cluster String := { node := fun n => .init (P.dn n) 0 (initialState n), sent := fun _ => False }

theorem reachable0 : Reachable P W0 := by
  refine .init W0 ⟨fun n => ⟨initialState n, ?_, ?_, ?_, rfl⟩, fun _ => id⟩
  all_goals unfold initialState; split <;> rfl

-- Step 1. bootstrap
def state3 : ClusterState String :=
  { term := 0, version := -2, metadataVersion := 4, lastCommittedConfiguration := config_1_2_9,
    lastAcceptedConfiguration := config_1_2_9, clusterManagerNode := none, clusterUUIDKnown := true,
    clusterUUIDCommitted := false, value := "" }
def node1_1 : CoordinationState String :=
  { localNode := P.dn 1, currentTerm := 0, lastAcceptedState := state3, joinVotes := ⟨[]⟩,
    startedJoinSinceLastReboot := false, electionWon := false, lastPublishedVersion := 0,
    lastPublishedConfiguration := .EMPTY_CONFIG, publishVotes := ⟨[]⟩ }
def W1 := W0.set 1 node1_1
theorem step1 : Step P W0 W1 :=
  .bootstrap W0 1 config_1_2_9 state3 node1_1 (hX := by decide) (hcontract := by decide) (hconf := ⟨rfl, rfl⟩)
    (h := rfl)
theorem reachable1 : Reachable P W1 := .step _ _ reachable0 step1

-- Step 2. A stable election begins.
theorem period2_start : (W1.node 1).lastAcceptedTerm = 0 ∧ (W1.node 1).lastAcceptedVersion = -2 := ⟨rfl, rfl⟩
theorem stable2 : ElectionExec P 1 1000000000000000 [1] 0 (-2) W1 W1 := .refl W1

-- Step 3. bootstrap
def state4 : ClusterState String :=
  { term := 0, version := 0, metadataVersion := 0, lastCommittedConfiguration := config_1_2_9,
    lastAcceptedConfiguration := config_1_2_9, clusterManagerNode := none, clusterUUIDKnown := false,
    clusterUUIDCommitted := false, value := "" }
def node2_1 : CoordinationState String :=
  { localNode := P.dn 2, currentTerm := 0, lastAcceptedState := state4, joinVotes := ⟨[]⟩,
    startedJoinSinceLastReboot := false, electionWon := false, lastPublishedVersion := 0,
    lastPublishedConfiguration := .EMPTY_CONFIG, publishVotes := ⟨[]⟩ }
def W3 := W1.set 2 node2_1
theorem step3 : Step P W1 W3 :=
  .bootstrap W1 2 config_1_2_9 state4 node2_1 (hX := by decide) (hcontract := by decide) (hconf := ⟨rfl, rfl⟩)
    (h := rfl)
theorem reachable3 : Reachable P W3 := .step _ _ reachable1 step3
theorem stable3 : ElectionExec P 1 1000000000000000 [1] 0 (-2) W1 W3 := .step _ W1 W3 stable2 <|
  .bootstrap W1 2 config_1_2_9 state4 node2_1 (hX := by decide) (hcontract := by decide) (hconf := ⟨rfl, rfl⟩)
    (h := rfl) (hnq := by decide)

-- Step 4. restart
def node2_2 : CoordinationState String :=
  { localNode := P.dn 2, currentTerm := 0, lastAcceptedState := state4, joinVotes := ⟨[]⟩,
    startedJoinSinceLastReboot := false, electionWon := false, lastPublishedVersion := 0,
    lastPublishedConfiguration := config_1_2_9, publishVotes := ⟨[]⟩ }
def W4 := W3.set 2 node2_2
theorem step4 : Step P W3 W4 :=
  .restart W3 2 state4 (hn := rfl) (hs := by decide)
theorem reachable4 : Reachable P W4 := .step _ _ reachable3 step4
theorem stable4 : ElectionExec P 1 1000000000000000 [1] 0 (-2) W1 W4 := .step _ W3 W4 stable3 <|
  .restart W3 2 state4 (hn := rfl) (hs := by decide) (hnq := by decide)

-- The whole stable election that began at step 2.
theorem period2 : ElectionExec P 1 1000000000000000 [1] 0 (-2) W1 W4 := stable4
theorem period2_not_elected : ¬((W4.node 1).currentTerm = 1000000000000000 ∧ (W4.node 1).electionWon = true) := by decide

-- Step 5. A stable election begins.
theorem period5_start : (W4.node 1).lastAcceptedTerm = 0 ∧ (W4.node 1).lastAcceptedVersion = -2 := ⟨rfl, rfl⟩
theorem stable5 : ElectionExec P 1 1 [1, 2] 0 (-2) W4 W4 := .refl W4

-- Step 6. startJoin
def node1_2 : CoordinationState String :=
  { localNode := P.dn 1, currentTerm := 1, lastAcceptedState := state3, joinVotes := ⟨[]⟩,
    startedJoinSinceLastReboot := true, electionWon := false, lastPublishedVersion := 0,
    lastPublishedConfiguration := config_1_2_9, publishVotes := ⟨[]⟩ }
def join1 : Join :=
  { sourceNode := P.dn 1, targetNode := P.dn 1, term := 1, lastAcceptedTerm := 0, lastAcceptedVersion := 4 }
def W6 := (W4.set 1 node1_2).send (.join join1)
theorem step6 : Step P W4 W6 :=
  .startJoin W4 1 1 1 node1_2 join1 (hsrc := rfl) (h := rfl)
theorem reachable6 : Reachable P W6 := .step _ _ reachable4 step6
theorem stable6 : ElectionExec P 1 1 [1, 2] 0 (-2) W4 W6 := .step _ W4 W6 stable5 <|
  .startJoin W4 1 1 1 node1_2 join1 (hsrc := rfl) (h := rfl) (hstable := by decide)

-- Step 7. startJoin
def node2_3 : CoordinationState String :=
  { localNode := P.dn 2, currentTerm := 1, lastAcceptedState := state4, joinVotes := ⟨[]⟩,
    startedJoinSinceLastReboot := true, electionWon := false, lastPublishedVersion := 0,
    lastPublishedConfiguration := config_1_2_9, publishVotes := ⟨[]⟩ }
def join2 : Join :=
  { sourceNode := P.dn 2, targetNode := P.dn 1, term := 1, lastAcceptedTerm := 0, lastAcceptedVersion := 0 }
def W7 := (W6.set 2 node2_3).send (.join join2)
theorem step7 : Step P W6 W7 :=
  .startJoin W6 2 1 1 node2_3 join2 (hsrc := rfl) (h := rfl)
theorem reachable7 : Reachable P W7 := .step _ _ reachable6 step7
theorem stable7 : ElectionExec P 1 1 [1, 2] 0 (-2) W4 W7 := .step _ W6 W7 stable6 <|
  .startJoin W6 2 1 1 node2_3 join2 (hsrc := rfl) (h := rfl) (hstable := by decide)

-- Step 9. join
def node1_3 : CoordinationState String :=
  { localNode := P.dn 1, currentTerm := 1, lastAcceptedState := state3, joinVotes := ⟨[2]⟩,
    startedJoinSinceLastReboot := true, electionWon := false, lastPublishedVersion := 0,
    lastPublishedConfiguration := config_1_2_9, publishVotes := ⟨[]⟩ }
def W9 := W7.set 1 node1_3
theorem step9 : Step P W7 W9 :=
  .join W7 1 join2 node1_3 true (hsent := .inr rfl) (hdest := rfl) (h := rfl)
theorem reachable9 : Reachable P W9 := .step _ _ reachable7 step9
theorem stable9 : ElectionExec P 1 1 [1, 2] 0 (-2) W4 W9 := .step _ W7 W9 stable7 <|
  .join W7 1 join2 node1_3 true (hsent := .inr rfl) (hdest := rfl) (h := rfl)

-- Step 10. join
def W10 := W9.set 1 node1_3
theorem step10 : Step P W9 W10 :=
  .join W9 1 join2 node1_3 false (hsent := .inr rfl) (hdest := rfl) (h := rfl)
theorem reachable10 : Reachable P W10 := .step _ _ reachable9 step10
theorem stable10 : ElectionExec P 1 1 [1, 2] 0 (-2) W4 W10 := .step _ W9 W10 stable9 <|
  .join W9 1 join2 node1_3 false (hsent := .inr rfl) (hdest := rfl) (h := rfl)

-- Step 11. join
def node1_4 : CoordinationState String :=
  { localNode := P.dn 1, currentTerm := 1, lastAcceptedState := state3, joinVotes := ⟨[1, 2]⟩,
    startedJoinSinceLastReboot := true, electionWon := true, lastPublishedVersion := -2,
    lastPublishedConfiguration := config_1_2_9, publishVotes := ⟨[]⟩ }
def W11 := W10.set 1 node1_4
theorem step11 : Step P W10 W11 :=
  .join W10 1 join1 node1_4 true (hsent := .inl <| .inr rfl) (hdest := rfl) (h := rfl)
theorem reachable11 : Reachable P W11 := .step _ _ reachable10 step11
theorem stable11 : ElectionExec P 1 1 [1, 2] 0 (-2) W4 W11 := .step _ W10 W11 stable10 <|
  .join W10 1 join1 node1_4 true (hsent := .inl <| .inr rfl) (hdest := rfl) (h := rfl)
theorem elected11 : (W11.node 1).currentTerm = 1 ∧ (W11.node 1).electionWon = true := ⟨rfl, rfl⟩

-- The whole stable election that began at step 5.
theorem period5 : ElectionExec P 1 1 [1, 2] 0 (-2) W4 W11 := stable11
theorem period5_elected : (W11.node 1).currentTerm = 1 ∧ (W11.node 1).electionWon = true := ⟨rfl, rfl⟩

-- Step 13. clientValue
def config_1_2 : VotingConfiguration := ⟨[1, 2], by decide⟩
def node1_5 : CoordinationState String :=
  { localNode := P.dn 1, currentTerm := 1, lastAcceptedState := state3, joinVotes := ⟨[1, 2]⟩,
    startedJoinSinceLastReboot := true, electionWon := true, lastPublishedVersion := -1,
    lastPublishedConfiguration := config_1_2, publishVotes := ⟨[]⟩ }
def state5 : ClusterState String :=
  { term := 1, version := -1, metadataVersion := 4, lastCommittedConfiguration := config_1_2_9,
    lastAcceptedConfiguration := config_1_2, clusterManagerNode := none, clusterUUIDKnown := true,
    clusterUUIDCommitted := false, value := "\"a\\\u000a😀 -/" }
def W13 := (W11.set 1 node1_5).send (.publishRequest 1 state5 0 (-2))
theorem step13 : Step P W11 W13 :=
  .clientValue W11 1 state5 node1_5 ⟨state5⟩ (hcontract := rfl) (h := rfl)
theorem reachable13 : Reachable P W13 := .step _ _ reachable11 step13

-- Step 14. A stable publication begins.
theorem period14_start : (W13.node 1).currentTerm = 1 := rfl
theorem stable14 : PublicationExec P 1 1 [1, 2] W13 W13 := .refl W13

-- Step 15. publish
def node2_4 : CoordinationState String :=
  { localNode := P.dn 2, currentTerm := 1, lastAcceptedState := state5, joinVotes := ⟨[]⟩,
    startedJoinSinceLastReboot := true, electionWon := false, lastPublishedVersion := 0,
    lastPublishedConfiguration := config_1_2_9, publishVotes := ⟨[]⟩ }
def response1 : PublishResponse :=
  { term := 1, version := -1 }
def W15 := (W13.set 2 node2_4).send (.publishResponse 2 1 response1)
theorem step15 : Step P W13 W15 :=
  .publish W13 2 1 state5 0 (-2) node2_4 response1 (hsent := .inr rfl) (h := rfl)
theorem reachable15 : Reachable P W15 := .step _ _ reachable13 step15
theorem stable15 : PublicationExec P 1 1 [1, 2] W13 W15 := .step _ W13 W15 stable14 <|
  .publish W13 2 1 state5 0 (-2) node2_4 response1 (hsent := .inr rfl) (h := rfl)

-- Step 16. publish
def node1_6 : CoordinationState String :=
  { localNode := P.dn 1, currentTerm := 1, lastAcceptedState := state5, joinVotes := ⟨[1, 2]⟩,
    startedJoinSinceLastReboot := true, electionWon := true, lastPublishedVersion := -1,
    lastPublishedConfiguration := config_1_2, publishVotes := ⟨[]⟩ }
def W16 := (W15.set 1 node1_6).send (.publishResponse 1 1 response1)
theorem step16 : Step P W15 W16 :=
  .publish W15 1 1 state5 0 (-2) node1_6 response1 (hsent := .inl <| .inr rfl) (h := rfl)
theorem reachable16 : Reachable P W16 := .step _ _ reachable15 step16
theorem stable16 : PublicationExec P 1 1 [1, 2] W13 W16 := .step _ W15 W16 stable15 <|
  .publish W15 1 1 state5 0 (-2) node1_6 response1 (hsent := .inl <| .inr rfl) (h := rfl)

-- Step 18. respond
def node1_7 : CoordinationState String :=
  { localNode := P.dn 1, currentTerm := 1, lastAcceptedState := state5, joinVotes := ⟨[1, 2]⟩,
    startedJoinSinceLastReboot := true, electionWon := true, lastPublishedVersion := -1,
    lastPublishedConfiguration := config_1_2, publishVotes := ⟨[1]⟩ }
def W18 := W16.set 1 node1_7
theorem step18 : Step P W16 W18 :=
  .respond W16 1 1 response1 node1_7 none (hsent := .inr rfl) (h := rfl)
theorem reachable18 : Reachable P W18 := .step _ _ reachable16 step18
theorem stable18 : PublicationExec P 1 1 [1, 2] W13 W18 := .step _ W16 W18 stable16 <|
  .respond W16 1 1 response1 node1_7 none (hsent := .inr rfl) (h := rfl)

-- Step 19. respond
def node1_8 : CoordinationState String :=
  { localNode := P.dn 1, currentTerm := 1, lastAcceptedState := state5, joinVotes := ⟨[1, 2]⟩,
    startedJoinSinceLastReboot := true, electionWon := true, lastPublishedVersion := -1,
    lastPublishedConfiguration := config_1_2, publishVotes := ⟨[2, 1]⟩ }
def commit1 : ApplyCommitRequest :=
  { sourceNode := P.dn 1, term := 1, version := -1 }
def W19 := (W18.set 1 node1_8).send (.applyCommit commit1)
theorem step19 : Step P W18 W19 :=
  .respond W18 1 2 response1 node1_8 (some commit1) (hsent := .inl <| .inr rfl) (h := rfl)
theorem reachable19 : Reachable P W19 := .step _ _ reachable18 step19
theorem stable19 : PublicationExec P 1 1 [1, 2] W13 W19 := .step _ W18 W19 stable18 <|
  .respond W18 1 2 response1 node1_8 (some commit1) (hsent := .inl <| .inr rfl) (h := rfl)
theorem committed19 : Committed W19 1 (-1) := ⟨P.dn 1, .inr rfl⟩

-- Step 20. commit
def state6 : ClusterState String :=
  { term := 1, version := -1, metadataVersion := 4, lastCommittedConfiguration := config_1_2,
    lastAcceptedConfiguration := config_1_2, clusterManagerNode := none, clusterUUIDKnown := true,
    clusterUUIDCommitted := true, value := "\"a\\\u000a😀 -/" }
def node2_5 : CoordinationState String :=
  { localNode := P.dn 2, currentTerm := 1, lastAcceptedState := state6, joinVotes := ⟨[]⟩,
    startedJoinSinceLastReboot := true, electionWon := false, lastPublishedVersion := 0,
    lastPublishedConfiguration := config_1_2_9, publishVotes := ⟨[]⟩ }
def W20 := W19.set 2 node2_5
theorem step20 : Step P W19 W20 :=
  .commit W19 2 commit1 node2_5 (hsent := .inr rfl) (h := rfl)
theorem reachable20 : Reachable P W20 := .step _ _ reachable19 step20
theorem stable20 : PublicationExec P 1 1 [1, 2] W13 W20 := .step _ W19 W20 stable19 <|
  .commit W19 2 commit1 node2_5 (hsent := .inr rfl) (h := rfl)

-- Step 21. startJoin
def node3_1 : CoordinationState String :=
  { localNode := P.dn 3, currentTerm := 1, lastAcceptedState := state2, joinVotes := ⟨[]⟩,
    startedJoinSinceLastReboot := true, electionWon := false, lastPublishedVersion := 0,
    lastPublishedConfiguration := .EMPTY_CONFIG, publishVotes := ⟨[]⟩ }
def join3 : Join :=
  { sourceNode := P.dn 3, targetNode := P.dn 1, term := 1, lastAcceptedTerm := 0, lastAcceptedVersion := 0 }
def W21 := (W20.set 3 node3_1).send (.join join3)
theorem step21 : Step P W20 W21 :=
  .startJoin W20 3 1 1 node3_1 join3 (hsrc := rfl) (h := rfl)
theorem reachable21 : Reachable P W21 := .step _ _ reachable20 step21
theorem stable21 : PublicationExec P 1 1 [1, 2] W13 W21 := .step _ W20 W21 stable20 <|
  .startJoin W20 3 1 1 node3_1 join3 (hsrc := rfl) (h := rfl) (hstable := by decide)

-- Step 22. restartAny
def node3_2 : CoordinationState String :=
  { localNode := P.dn 3, currentTerm := 0, lastAcceptedState := state2, joinVotes := ⟨[]⟩,
    startedJoinSinceLastReboot := false, electionWon := false, lastPublishedVersion := 0,
    lastPublishedConfiguration := .EMPTY_CONFIG, publishVotes := ⟨[]⟩ }
def W22 := W21.set 3 node3_2
theorem step22 : Step P W21 W22 :=
  .restartAny W21 3 0 state2 (hn := rfl)
theorem reachable22 : Reachable P W22 := .step _ _ reachable21 step22
theorem stable22 : PublicationExec P 1 1 [1, 2] W13 W22 := .step _ W21 W22 stable21 <|
  .restartAny W21 3 0 state2 (hn := rfl)

-- Step 23. startJoin
def W23 := (W22.set 3 node3_1).send (.join join3)
theorem step23 : Step P W22 W23 :=
  .startJoin W22 3 1 1 node3_1 join3 (hsrc := rfl) (h := rfl)
theorem reachable23 : Reachable P W23 := .step _ _ reachable22 step23
theorem stable23 : PublicationExec P 1 1 [1, 2] W13 W23 := .step _ W22 W23 stable22 <|
  .startJoin W22 3 1 1 node3_1 join3 (hsrc := rfl) (h := rfl) (hstable := by decide)

-- Step 24. join
def W24 := W23.set 1 node1_8
theorem step24 : Step P W23 W24 :=
  .join W23 1 join3 node1_8 false (hsent := .inr rfl) (hdest := rfl) (h := rfl)
theorem reachable24 : Reachable P W24 := .step _ _ reachable23 step24
theorem stable24 : PublicationExec P 1 1 [1, 2] W13 W24 := .step _ W23 W24 stable23 <|
  .join W23 1 join3 node1_8 false (hsent := .inr rfl) (hdest := rfl) (h := rfl)

-- Step 25. restart
def state7 : ClusterState String :=
  { term := 1, version := -1, metadataVersion := 4, lastCommittedConfiguration := config_1_2,
    lastAcceptedConfiguration := config_1_2, clusterManagerNode := some 1, clusterUUIDKnown := true,
    clusterUUIDCommitted := true, value := "\"a\\\u000a😀 -/" }
def node2_6 : CoordinationState String :=
  { localNode := P.dn 2, currentTerm := 1, lastAcceptedState := state7, joinVotes := ⟨[]⟩,
    startedJoinSinceLastReboot := false, electionWon := false, lastPublishedVersion := 0,
    lastPublishedConfiguration := config_1_2, publishVotes := ⟨[]⟩ }
def W25 := W24.set 2 node2_6
theorem step25 : Step P W24 W25 :=
  .restart W24 2 state7 (hn := rfl) (hs := by decide)
theorem reachable25 : Reachable P W25 := .step _ _ reachable24 step25
theorem stable25 : PublicationExec P 1 1 [1, 2] W13 W25 := .step _ W24 W25 stable24 <|
  .restart W24 2 state7 (hn := rfl) (hs := by decide) (hnc := by decide)

-- The whole stable publication that began at step 14.
theorem period14 : PublicationExec P 1 1 [1, 2] W13 W25 := stable25
theorem period14_committed : Committed W25 1 (-1) := ⟨P.dn 1, .inl <| .inl <| .inr rfl⟩

-- Step 27. clientValue
def node1_9 : CoordinationState String :=
  { localNode := P.dn 1, currentTerm := 1, lastAcceptedState := state5, joinVotes := ⟨[1, 2]⟩,
    startedJoinSinceLastReboot := true, electionWon := true, lastPublishedVersion := 1000000000000000,
    lastPublishedConfiguration := config_1_2, publishVotes := ⟨[]⟩ }
def state8 : ClusterState String :=
  { term := 1, version := 1000000000000000, metadataVersion := 4, lastCommittedConfiguration := config_1_2_9,
    lastAcceptedConfiguration := config_1_2, clusterManagerNode := none, clusterUUIDKnown := true,
    clusterUUIDCommitted := false, value := "\"a\\\u000a😀 -/" }
def W27 := (W25.set 1 node1_9).send (.publishRequest 1 state8 1 (-1))
theorem step27 : Step P W25 W27 :=
  .clientValue W25 1 state8 node1_9 ⟨state8⟩ (hcontract := rfl) (h := rfl)
theorem reachable27 : Reachable P W27 := .step _ _ reachable25 step27

theorem run_reachable : Reachable P W27 := reachable27

end ZenScope
