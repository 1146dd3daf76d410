import { type ReactNode, useState } from "react";
import type { Finding } from "../../../logs/diagnosis/finding";
import { type Part, situationOf } from "../../../logs/diagnosis/situation";
import { listed } from "../../../scenario/text";
import { app, notify, openScenario, reportError } from "../../kit/app";
import { Dialog, DialogActions } from "../../kit/Dialog";
import { CheckField } from "../../kit/fields";
import { closeDialog } from "../../kit/surfaces";
import { NameTable } from "./NameTable";

interface Props {
  readonly finding: Finding;
  readonly parts: readonly Part[];
  readonly onBack: () => void;
}

/** Shows what a run would take from the logs, before there is a run that could be shared. */
export function TryIt({ finding, parts, onBack }: Props): ReactNode {
  const [keepsNames, setKeepsNames] = useState(false);
  const nameInRun = ({ name, number }: Part): string => (keepsNames && name) || `N${number}`;
  const open = async (): Promise<void> => {
    const { runLive } = await import("../../../store/autopilot/commands");
    const scenario = situationOf(finding, parts, { keepsNames });
    closeDialog();
    openScenario(scenario);
    runLive(app);
    const stopped = parts.filter(({ presence }) => presence !== "found");
    const names = stopped.map((part) => `${nameInRun(part)}${part.name && !keepsNames ? ` (${part.name})` : ""}`);
    if (names.length > 0)
      notify(`Stopped: ${listed(names)}. Click one to start it, and see whether a leader is elected.`);
  };
  return (
    <Dialog title="Try it">
      <p>
        The autopilot runs a model of this cluster, where you can start and stop nodes. It assumes that missing nodes
        are only stopped, and that every disk agrees with the lines that were diagnosed. The steps that set this up are
        made up, and are not the cluster's history.
      </p>
      <NameTable
        detailTitle="At first"
        rows={parts.map((part) => [
          part.name ?? part.label,
          nameInRun(part),
          part.presence === "found" ? "running" : "stopped",
        ])}
      />
      <div>
        <CheckField label="Keep the nodes' names" value={keepsNames} onChange={setKeepsNames} />
        <p className="text-note text-muted">
          The run, and any link, file or picture of it, holds the names under “In the run” and no other text from the
          logs.
        </p>
      </div>
      <DialogActions>
        <button type="button" className="btn" onClick={onBack}>
          Back
        </button>
        <button type="button" className="btn btn-primary" onClick={() => open().catch(reportError)}>
          Run it
        </button>
      </DialogActions>
    </Dialog>
  );
}
