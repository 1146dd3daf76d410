import { nodeOf } from "../../model/cluster";
import { freshness, keyId } from "../../model/clusterState";
import { modelRulesEdited, modelRulesOff } from "../../model/missingRule";
import { NO_NODES, type NodeId, type NodeSet, sizeOf, withId } from "../../model/nodeSet";
import { hasQuorum } from "../../model/quorum";
import { currentPublication, type Hypothesis, requiredQuorums } from "../../properties/hypotheses";
import { incompatibleBootstraps } from "../../properties/notions";
import { counted, listed } from "../../scenario/text";
import { keyName, stateName } from "../names";
import { acceptedBy, fresherThanC, type PeriodScene, shares } from "./periodScene";

function quorumHypothesis(scene: PeriodScene, holds: boolean): string {
  const { cluster, period, names } = scene;
  const configurations = requiredQuorums(cluster, period);
  if (configurations.includes(NO_NODES)) return `${names.node(period.c)} has no configuration to be a quorum of`;
  const short = configurations.filter((set) => !hasQuorum(set, period.Q));
  if (holds) return `Q is a quorum: ${shares(scene, configurations, period.Q)}`;
  return short.length > 0 ? `Q has only ${shares(scene, short, period.Q)}` : "There is no state s to be a quorum for";
}

/** Nodes of which the same is to be said are named together, so that the words stay short in a large cluster. */
const alike = <Key>(ids: readonly NodeId[], keyOf: (id: NodeId) => Key): [Key, NodeId[]][] =>
  [...new Set(ids.map(keyOf))].map((key) => [key, ids.filter((id) => keyOf(id) === key)]);

function termHypothesis(scene: PeriodScene, culprits: readonly NodeId[]): string {
  const { period, names } = scene;
  const { kind, c, t, Q } = period;
  const terms = listed(
    alike(culprits, (id) => nodeOf(scene.cluster, id).currentTerm).map(
      ([term, ids]) => `${names.list(ids)} ${isAre(ids)} in term ${term}`,
    ),
  );
  if (kind === "publication") return terms ? `${terms}, past ${t}` : `No member of Q is past term ${t}`;
  const inside = withId(Q, c);
  return terms ? `${terms}, not below ${t}` : `${names.list(inside)} ${isAre(inside)} below term ${t}`;
}

const isAre = (nodes: NodeSet | readonly NodeId[]): string =>
  (typeof nodes === "number" ? sizeOf(nodes) : nodes.length) === 1 ? "is" : "are";

/** What holds or fails, with real values. The scene's cluster is the one in which the period begins. */
export function describeHypothesis({ id, holds, culprits }: Hypothesis, scene: PeriodScene): string {
  const { params, period, cluster, names } = scene;
  const c = names.node(period.c);
  switch (id) {
    case "hc":
      return `${c} is ${holds ? "" : "not "}eligible to lead`;
    case "hQ":
      return holds ? "Every member of Q may vote" : `${names.list(culprits)} ${isAre(culprits)} not eligible to vote`;
    case "hterm":
      return termHypothesis(scene, culprits);
    case "hfresh":
      return holds
        ? `Nobody in Q is fresher than ${c}, at ${keyName(acceptedBy(scene, period.c))}`
        : alike(culprits, (id) => keyId(freshness(acceptedBy(scene, id))))
            .map(([, ids]) => fresherThanC(scene, ids))
            .join("; ");
    case "hconf":
      return `${c} is ${holds ? "" : "not "}bootstrapped`;
    case "hquorum":
      return quorumHypothesis(scene, holds);
    case "hwon":
      return holds ? `${c} leads term ${period.t}` : `${c} is not a leader`;
    case "hs": {
      const s = currentPublication(cluster, period.c);
      return s ? `${c} has published s = ${stateName(s.state)}` : `${c} has no publication under way in its term`;
    }
    case "hpv":
      return holds
        ? `${c} has counted no acknowledgement yet`
        : `${c} has already counted ${names.list(nodeOf(cluster, period.c).publishVotes)}`;
    case "hP": {
      const rivals = incompatibleBootstraps(params);
      return rivals
        ? `${listed(rivals.map(names.set))} can each bootstrap a cluster of their own`
        : "The bootstrap configurations are compatible";
    }
    case "hes":
      return `The election strategy is ${holds ? "" : "not "}the default`;
    case "hW": {
      const changes = [
        [modelRulesOff(params).length, "off"],
        [modelRulesEdited(params).length, "edited"],
      ] as const;
      const told = changes.flatMap(([count, how]) =>
        count > 0 ? `${counted(count, "rule is", "rules are")} ${how}` : [],
      );
      return holds ? "Every rule is on" : listed(told) || "An operator’s tool has rewritten a disk";
    }
  }
}
