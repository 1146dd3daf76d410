import { range } from "d3";
import { type ReactNode, useCallback, useState } from "react";
import { create } from "zustand";
import { summarizeAhead } from "../../../explain/stateSpace";
import { type Cluster, nodeOf } from "../../../model/cluster";
import { sameNode } from "../../../model/coordinationState";
import { counted } from "../../../scenario/text";
import { exploreAhead, INITIATIVES, type Outlook } from "../../../search/stateSpace/ahead";
import { currentDocument } from "../../kit/app";
import { Dialog } from "../../kit/Dialog";
import { Select } from "../../kit/Select";
import { disksChangedSince, type Stages } from "./looks";
import { StateSpace } from "./StateSpace";
import { useSlices } from "./useSlices";

const DEPTHS = range(1, 13).map((depth) => [depth, counted(depth, "step")] as const);

/** Outlasts the dialog, so that one can go to a state and look on from there. */
const useOutlook = create<Outlook>(() => ({ depth: 4, initiatives: ["elections", "writes"] }));

const stagesOf = (start: Cluster): Stages => ({
  squares: disksChangedSince(start),
  titles: ["as now", "changed", "has won its term"],
  of: ({ nodes }) =>
    nodes.map((node) => (node.electionWon ? 2 : sameNode(node, nodeOf(start, node.localNode)) ? 0 : 1)),
});

export default function AheadDialog(): ReactNode {
  const [{ run, cursor, frame }] = useState(currentDocument);
  const outlook = useOutlook();
  const { result, isBusy } = useSlices(
    useCallback(
      function* () {
        const exploration = yield* exploreAhead(run.params, frame, outlook);
        return { exploration, summary: summarizeAhead(exploration), stages: stagesOf(frame.cluster) };
      },
      [run, frame, outlook],
    ),
  );
  const { depth, initiatives } = outlook;
  return (
    <Dialog isFull title="The states ahead">
      <div className="-mb-2 flex flex-wrap items-center gap-x-4 gap-y-1">
        <Select
          label="How far ahead"
          className="w-28"
          value={depth}
          options={DEPTHS}
          onChange={(chosen) => useOutlook.setState({ depth: chosen })}
        />
        {INITIATIVES.map((initiative) => (
          <label key={initiative} className="flex min-h-8 items-center gap-1.5">
            <input
              type="checkbox"
              checked={initiatives.includes(initiative)}
              onChange={({ target }) =>
                useOutlook.setState({
                  initiatives: INITIATIVES.filter((other) =>
                    other === initiative ? target.checked : initiatives.includes(other),
                  ),
                })
              }
            />
            <span className="capitalize">{initiative}</span>
          </label>
        ))}
        {isBusy && <p className="text-muted">Exploring…</p>}
      </div>
      {result && <StateSpace run={run} cursor={cursor} {...result} />}
    </Dialog>
  );
}
