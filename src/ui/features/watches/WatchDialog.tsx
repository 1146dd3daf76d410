import { type ReactNode, useState } from "react";
import { WATCH_EXAMPLES } from "../../../explain/expressionExamples";
import { compileWatch } from "../../../expressions/cluster";
import { setWatches } from "../../../scenario/edits";
import { LIMITS } from "../../../scenario/limits";
import { currentDocument, edit } from "../../kit/app";
import { Dialog } from "../../kit/Dialog";
import { SubmitActions } from "../../kit/SubmitActions";
import { bringForward, closeDialog } from "../../kit/surfaces";
import { useUnsentText } from "../../kit/useUnsentText";
import { ExpressionForm } from "../../views/expression/ExpressionForm";

/** Adds a watch, or edits `old`. */
export default function WatchDialog({ old = "" }: { readonly old?: string }): ReactNode {
  const watch = useUnsentText("watch", old);
  const [problem, setProblem] = useState("");

  function close(): void {
    watch.clear();
    closeDialog();
  }

  function change(text: string): void {
    watch.set(text);
    setProblem("");
  }

  function save(): void {
    const text = watch.latest();
    const { watches = [] } = currentDocument().scenario;
    const edited = old ? watches.map((other) => (other === old ? text : other)) : [...watches, text];
    if (!text) setProblem("Write an expression, or choose an example.");
    else if (edited.length > LIMITS.watches) setProblem(`A run can have ${LIMITS.watches} watches. Delete one first.`);
    else if (edit(({ scenario }) => setWatches(scenario, edited))) {
      close();
      bringForward("watches");
    }
  }

  return (
    <Dialog title={old ? "Edit the watch" : "Watch an expression"}>
      <ExpressionForm
        label="What to show at every step"
        value={watch.text}
        compile={compileWatch}
        draftKey="watch"
        examples={WATCH_EXAMPLES}
        onChange={change}
        onSubmit={save}
      >
        <SubmitActions problem={problem} submitLabel={old ? "Save" : "Watch it"} onCancel={close} />
      </ExpressionForm>
    </Dialog>
  );
}
