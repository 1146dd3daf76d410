import { lazy, type ReactNode, Suspense } from "react";
import type { Scope } from "../../../expressions/compile";
import { Highlighted } from "./Highlighted";
import type { DraftOptions } from "./useDraft";

const CodeMirrorField = lazy(() => import("./CodeMirrorField"));

export interface ExpressionEditorProps extends DraftOptions {
  readonly label: string;
  /** The names to complete. */
  readonly scope: Scope;
  readonly placeholder?: string;
  readonly autoFocus?: boolean;
  /** Enter was pressed on a text without a fault, after its `onChange`. */
  readonly onDone?: () => void;
}

/** A field for one expression, with completion, and with faults shown at their place. */
export function ExpressionEditor(props: ExpressionEditorProps): ReactNode {
  const whileLoading = (
    <div className="editor">
      <Highlighted text={props.value || " "} />
    </div>
  );
  return (
    <Suspense fallback={whileLoading}>
      <CodeMirrorField key={props.draftKey} {...props} />
    </Suspense>
  );
}
