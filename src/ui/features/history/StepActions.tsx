import { ArrowDown, ArrowUp, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { app, useDocument } from "../../kit/app";
import { CommandButton } from "../../kit/CommandButton";
import { NumberField } from "../../kit/fields";
import { IconButton } from "../../kit/IconButton";
import { rearrange } from "./rearrange";

function MoveForm({ onDone }: { readonly onDone: () => void }): ReactNode {
  const cursor = useDocument((state) => state.cursor);
  const total = useDocument((state) => state.run.steps.length);
  const [to, setTo] = useState(cursor);
  return (
    <form
      className="flex items-end gap-1.5"
      onSubmit={(event) => {
        event.preventDefault();
        rearrange(to);
        onDone();
      }}
    >
      <NumberField label={`Make step ${cursor} step`} value={to} onChange={setTo} min={1} max={total} />
      <button type="submit" className="btn btn-primary">
        Move
      </button>
    </form>
  );
}

/** What can be done to the step at the cursor. Outside the list, so that the buttons stay put while the step moves. */
export function StepActions(): ReactNode {
  const isFirst = useDocument(({ cursor }) => cursor <= 1);
  const isLast = useDocument(({ cursor, run }) => cursor === run.steps.length);
  const hasStep = useDocument(({ cursor }) => cursor > 0);
  const [isMoving, setMoving] = useState(false);
  const nudge = (by: number) => (): void => rearrange(app.document.getState().cursor + by);
  return (
    <fieldset aria-label="The current step" disabled={!hasStep} className="flex min-w-0 flex-col gap-2">
      <div className="flex items-center gap-0.5">
        <CommandButton id="note" className="btn px-2" />
        <button
          type="button"
          className="btn mr-auto ml-1 px-2"
          aria-expanded={isMoving}
          onClick={() => setMoving(!isMoving)}
        >
          Move…
        </button>
        <IconButton data-repeats icon={ArrowUp} title="Move this step earlier" disabled={isFirst} onClick={nudge(-1)} />
        <IconButton data-repeats icon={ArrowDown} title="Move this step later" disabled={isLast} onClick={nudge(1)} />
        <IconButton icon={Trash2} title="Delete this step" onClick={() => rearrange(null)} />
      </div>
      {isMoving && hasStep && <MoveForm onDone={() => setMoving(false)} />}
    </fieldset>
  );
}
