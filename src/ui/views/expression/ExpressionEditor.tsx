import { lazy, type ReactNode, Suspense } from "react";
import type { ExpressionEditorProps } from "./CodeMirrorField";
import { Highlighted } from "./Highlighted";

const CodeMirrorField = lazy(() => import("./CodeMirrorField"));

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
