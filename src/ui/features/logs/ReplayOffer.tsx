import { type ReactNode, useState } from "react";
import type { LogReplay } from "../../../logs/replay/result";
import { printable } from "../../../scenario/text";
import { isPartial, logsOf } from "../../../store/logs/logs";
import { openReplay } from "../../../store/logs/replays";
import { app } from "../../kit/app";
import { DialogActions } from "../../kit/Dialog";
import { CheckField } from "../../kit/fields";
import { NodeTable } from "./NodeTable";
import { Refusals } from "./Refusals";
import { SpanChoice } from "./SpanChoice";

interface Props {
  readonly replay: LogReplay;
  /** Another span is being rebuilt. */
  readonly progress: ReactNode;
  readonly onBack: () => void;
}

/** Shows what a run would take from the logs, before there is a run that could be stored or shared. */
export function ReplayOffer({ replay, progress, onBack }: Props): ReactNode {
  const [keepsNames, setKeepsNames] = useState(false);
  const [picked, setPicked] = useState<number | null>(null);
  const pick = (position: number): void => {
    if (progress) return;
    setPicked(position);
    logsOf(app).rebuild(position);
  };
  const cursor = replay.incidents.find(({ position }) => position === picked)?.step ?? undefined;
  return (
    <>
      <p>{printable(replay.summary.join(" "))}</p>
      <Refusals refusals={replay.refusals} />
      {isPartial(replay) && <SpanChoice replay={replay} onPick={pick} />}
      <NodeTable nodes={replay.nodes} nameInRun={({ id, name }) => (keepsNames && name) || `N${id}`} />
      <div>
        <CheckField label="Keep the nodes’ names" value={keepsNames} onChange={setKeepsNames} />
        <p className="text-note text-muted">
          The run, and any link, file or picture of it, holds the names under “In the run”, and terms, versions, times
          and line numbers. The lines themselves are only shown on this page.
        </p>
      </div>
      <DialogActions>
        {progress || (
          <>
            <button type="button" className="btn" onClick={onBack}>
              Back
            </button>
            <button
              type="button"
              className="btn btn-primary"
              onClick={() => openReplay(app, replay, { keepsNames, cursor })}
            >
              Open the replay
            </button>
          </>
        )}
      </DialogActions>
    </>
  );
}
