import type { ReactNode } from "react";
import type { DocumentState } from "../../../store/document";
import { useDocument, useIsLive, useView } from "../../kit/app";
import { CommandButton } from "../../kit/CommandButton";
import { standingOf } from "./cardModel";
import { PADLOCK } from "./padlock";

const showsChosen = ({ run, frame }: DocumentState): boolean =>
  frame.cluster.nodes.some(
    (node) => standingOf(run.params, frame, node.localNode, node.lastAcceptedState) === "chosen",
  );

function Entry({ look, children }: { readonly look: string; readonly children: ReactNode }): ReactNode {
  return (
    <li className="flex items-center gap-1.5">
      <span className={`h-3 w-5 border border-muted ${look}`} />
      {children}
    </li>
  );
}

/** Says nothing until there is something in the picture to explain. */
export function Legend(): ReactNode {
  const isLive = useIsLive();
  const hasChosen = useDocument(showsChosen);
  const isAsked = useView(({ asked }) => asked !== null);
  const hasTraffic = useDocument(({ frame }) => frame.traffic.inFlight.size + frame.traffic.settled.size > 0);
  const hasMessages = hasTraffic && !isLive && !isAsked;
  const hasStates = useDocument(({ frame }) => frame.cluster.sent.byKey.size > 0);
  return (
    <ul
      aria-label="Legend"
      className="flex min-h-7 flex-wrap items-center justify-center gap-x-4 px-3 pb-1 text-xs text-muted max-lg:min-h-10 lesson:hidden paired:hidden sideways:hidden"
    >
      {hasMessages && <Entry look="rounded-full bg-muted">click to deliver</Entry>}
      {hasMessages && <Entry look="rounded-full border-dashed">held back or refused</Entry>}
      {hasStates && <Entry look="rounded-xs bg-muted">committed (✓ applied)</Entry>}
      {hasChosen && (
        <li className="flex items-center gap-1.5">
          <svg aria-hidden viewBox="0 -6 10 12" className="h-3 fill-muted">
            <path d={PADLOCK} />
          </svg>
          chosen, so safe for good
        </li>
      )}
      {hasStates && !hasChosen && <li>2.1 = term 2, version 1</li>}
      {hasStates && !isAsked && (
        <li className="empty:hidden">
          <CommandButton id="winners" className="link min-h-6 text-ink">
            Who could win?
          </CommandButton>
        </li>
      )}
      {!hasMessages && !hasStates && <li>Click a node to act on it.</li>}
    </ul>
  );
}
