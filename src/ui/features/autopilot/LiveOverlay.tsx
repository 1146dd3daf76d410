import { type ReactNode, useMemo } from "react";
import { clustersAt } from "../../../autopilot/clusterUUIDs";
import { statusesOf } from "../../../autopilot/status";
import { nodeCaption } from "../../../explain/autopilot/status";
import { narratorOf } from "../../../explain/narrator";
import { idsOf, type NodeId } from "../../../model/nodeSet";
import { useDocument, useIsLive } from "../../kit/app";
import type { SlotProps } from "../../kit/feature";
import { fitPhrase } from "../../kit/textFit";
import { cardModelOf, meterRows } from "../../views/picture/cardModel";
import { type Box, extended } from "../../views/picture/geometry";
import { BADGE_OVERHANG, cardBox } from "../../views/picture/layout";
import { addressesOf } from "../../views/picture/Pill";
import { useSession } from "./hooks";
import { NodeTimer } from "./NodeTimer";
import { Traffic } from "./Traffic";

const TAGS_HEIGHT = 18;
const CAPTION_HEIGHT = 19;

/** The timers and the traffic of the running cluster, over the picture. */
export default function LiveOverlay({ layout }: SlotProps["picture"]): ReactNode {
  const { run, frame } = useDocument();
  const isLive = useIsLive();
  const session = useSession((current) => current);
  useSession((_, ticks) => ticks);
  const narrator = narratorOf(run);
  const cards = useMemo(
    () => new Map(layout.nodes.map((id) => [id, cardModelOf(narrator, frame, id, null)])),
    [narrator, frame, layout],
  );
  const addresses = useMemo(() => addressesOf(run.setup), [run.setup]);
  const clusters = useMemo(() => clustersAt(run, frame), [run, frame]);
  const cardOf = (node: NodeId): Box => cardBox(layout, node, meterRows(cards.get(node)));
  const statuses = session ? statusesOf(session) : [];
  const allNames = idsOf(narrator.params.nodes).map(narrator.names.node);
  const marks = layout.nodes.map((node) => {
    const status = statuses.find((other) => other.node === node);
    const cluster = clusters.length > 1 ? clusters.find(({ nodes }) => nodes.includes(node)) : undefined;
    const words = nodeCaption(narrator, status, cluster?.uuid);
    // A small card has no room for a caption; the panel says what its node waits for.
    const caption = layout.card.detail === "small" ? "" : fitPhrase(words, allNames, 13, layout.card.width + 20);
    const card = extended(cardOf(node), 0, cards.get(node)?.tags ? TAGS_HEIGHT : 0);
    return { node, timer: status?.timer ?? null, caption, card };
  });
  const captioned = new Map(
    marks.map(({ node, card, caption }) => [node, extended(card, 0, caption ? CAPTION_HEIGHT : 0)]),
  );
  const occupied = [...captioned.values()].map((card) => extended(card, BADGE_OVERHANG, 0));
  return (
    <g className="pointer-events-none" data-live={session ? true : undefined}>
      {marks.map((mark) => (
        <NodeTimer key={mark.node} {...mark} />
      ))}
      {session && isLive && (
        <Traffic
          session={session}
          layout={layout}
          cardOf={(node) => captioned.get(node) ?? cardOf(node)}
          addresses={addresses}
          occupied={occupied}
        />
      )}
    </g>
  );
}
