import type { ReactNode } from "react";
import { DialogActions } from "./Dialog";

interface Props {
  /** Why the form was not taken; empty if nothing is wrong. */
  readonly problem: string;
  readonly submitLabel: string;
  readonly onCancel: () => void;
}

/** The foot of a dialog's form. */
export function SubmitActions({ problem, submitLabel, onCancel }: Props): ReactNode {
  return (
    <DialogActions>
      <p role="alert" className="mr-auto text-note/snug text-danger">
        {problem}
      </p>
      <button type="button" className="btn" onClick={onCancel}>
        Cancel
      </button>
      <button type="submit" className="btn btn-primary">
        {submitLabel}
      </button>
    </DialogActions>
  );
}
