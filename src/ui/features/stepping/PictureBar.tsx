import { lazy, type ReactNode } from "react";
import { has, sizeOf } from "../../../model/nodeSet";
import { isToolAllowed } from "../../../scenario/tools";
import { useDocument, useView } from "../../kit/app";
import type { SlotProps } from "../../kit/feature";
import { Late } from "../../kit/Guarded";
import { useSelection } from "../../views/picture/selection";
import { useSafetyView } from "../../views/picture/useSafetyView";

/** On a phone a tall picture ends below the screen, so the bar stays above the transport and a broken theorem's line. */
const IN_SIGHT =
  "z-10 max-lg:sticky bottom-15 [&:has(~button:not([data-holds]))]:bottom-29 lesson:static paired:static sideways:static";

const NodeBar = lazy(() => import("./NodeBar"));
const NetworkButtons = lazy(() => import("./NetworkButtons"));

/** The row under the picture: the selected node's actions, or else the `legend`. It keeps its height for both. */
export function PictureBar({ legend }: SlotProps["pictureBar"]): ReactNode {
  const { node, isCutting } = useSelection();
  const nodes = useDocument(({ run }) => run.params.nodes);
  const hasTools = useDocument(({ scenario }) => isToolAllowed(scenario, "shortcuts"));
  const isFree = useView(({ asked, picking }) => !asked && !picking) && hasTools;
  const hasBar = isFree && node && has(nodes, node);
  // A safety view has no messages to explain, and no links to cut.
  if (useSafetyView() && !hasBar) return null;
  return (
    <div className={`flex shrink-0 items-center ${legend ? `lg:min-h-11 ${hasBar ? IN_SIGHT : ""}` : ""}`}>
      {hasBar ? (
        <Late>
          <NodeBar />
        </Late>
      ) : (
        <>
          <div className="min-w-0 flex-1">
            {isCutting ? (
              <p role="status" className="px-3 pb-1 text-center font-medium">
                Drag a line between the nodes.
              </p>
            ) : (
              legend
            )}
          </div>
          <Late>{legend && isFree && sizeOf(nodes) > 1 && <NetworkButtons />}</Late>
        </>
      )}
    </div>
  );
}
