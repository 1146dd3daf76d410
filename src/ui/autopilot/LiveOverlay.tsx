import { type ReactNode, useMemo } from "react";
import { statusesOf } from "../../autopilot/status";
import { narratorOf } from "../../explain/narrator";
import { idsOf, type NodeId } from "../../model/nodeSet";
import { useDocument } from "../../store/document";
import { useView } from "../../store/view";
import { cardModelOf, meterRows } from "../picture/cardModel";
import type { Box } from "../picture/geometry";
import { cardBox } from "../picture/layout";
import type { SlotProps } from "../shell/feature";
import { NodeTimer } from "./NodeTimer";
import { Traffic } from "./Traffic";
import { useSession } from "./useSession";

/** The timers and the traffic of the running cluster, over the picture. */
export default function LiveOverlay({ layout }: SlotProps["picture"]): ReactNode {
  const { run, frame } = useDocument();
  const isLive = useView((state) => state.isLive);
  const session = useSession((current) => current);
  useSession((_, ticks) => ticks);
  const narrator = narratorOf(run);
  const cards = useMemo(
    () => new Map(idsOf(narrator.params.nodes).map((id) => [id, cardModelOf(narrator, frame, id, null)])),
    [narrator, frame],
  );
  if (!session) return null;
  const cardOf = (node: NodeId): Box => cardBox(layout, node, meterRows(cards.get(node)));
  return (
    <g className="pointer-events-none" data-live>
      {statusesOf(session).map((status) => (
        <NodeTimer
          key={status.node}
          status={status}
          names={narrator.names}
          card={cardOf(status.node)}
          hasTags={Boolean(cards.get(status.node)?.tags)}
        />
      ))}
      {isLive && <Traffic session={session} layout={layout} cardOf={cardOf} />}
    </g>
  );
}
