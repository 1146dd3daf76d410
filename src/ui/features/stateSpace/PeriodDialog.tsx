import { type ReactNode, useCallback, useState } from "react";
import type { OpenPeriod } from "../../../engine/periods";
import { tallyOf } from "../../../engine/progress/voteCollection";
import { voteCollectionOf } from "../../../engine/progress/witness";
import { namesOf } from "../../../explain/names";
import { summarizePeriod } from "../../../explain/stateSpace";
import { nodeOf } from "../../../model/cluster";
import { has, isSubset } from "../../../model/nodeSet";
import type { State } from "../../../search/stateSpace/graph";
import { explorePeriod, type PeriodExploration } from "../../../search/stateSpace/period";
import { deadEnds } from "../../../search/stateSpace/routes";
import { currentDocument } from "../../kit/app";
import { Dialog } from "../../kit/Dialog";
import { disksChangedSince, type Stages } from "./looks";
import { StateSpace } from "./StateSpace";
import { useSlices } from "./useSlices";

function stagesOf(period: OpenPeriod): Stages {
  const collection = voteCollectionOf(period, period.start);
  return {
    squares: period.kind === "election" ? disksChangedSince(period.start) : undefined,
    titles: ["not yet", period.kind === "election" ? "has voted" : "has acknowledged", "is counted"],
    of: (cluster) =>
      cluster.nodes.map(({ localNode }) => {
        if (!collection?.votesSent(cluster, localNode).length) return 0;
        return nodeOf(cluster, period.c).currentTerm === period.t && has(tallyOf(collection, cluster), localNode)
          ? 2
          : 1;
      }),
  };
}

/** The states in which the theorem's witness may end: all of Q is counted. */
function wonByQ({ graph, period }: PeriodExploration): State[] {
  const collection = voteCollectionOf(period, period.start);
  return graph.states.filter(
    ({ isGoal, isLost, cluster }) =>
      isGoal && !isLost && collection && isSubset(period.Q, tallyOf(collection, cluster)),
  );
}

export default function PeriodDialog(): ReactNode {
  const [{ run, cursor, frame }] = useState(currentDocument);
  const { period } = frame;
  const { result } = useSlices(
    useCallback(
      function* () {
        if (!period) return;
        const exploration = yield* explorePeriod(run, cursor, period);
        const summary = summarizePeriod(exploration, namesOf(run.setup));
        return {
          exploration,
          summary,
          featured: wonByQ(exploration),
          stages: stagesOf(period),
          deadEnds: deadEnds(exploration),
        };
      },
      [run, cursor, period],
    ),
  );
  return (
    <Dialog isFull title={`Every path of the ${period?.kind ?? "period"}`}>
      {result ? <StateSpace run={run} cursor={cursor} {...result} /> : <p className="text-muted">Exploring…</p>}
    </Dialog>
  );
}
