import { type ComponentType, lazy, type ReactNode, Suspense, useState } from "react";
import type { ExpressionEditorProps } from "./CodeMirrorField";

let loaded: ComponentType<ExpressionEditorProps> | undefined;

/** Call it ahead, and an editor takes keys from the moment that it is drawn. */
export async function loadEditor(): Promise<{ default: ComponentType<ExpressionEditorProps> }> {
  loaded = (await import("./CodeMirrorField")).default;
  return { default: loaded };
}

const LazyField = lazy(loadEditor);

/** A field for one expression, with completion, and with faults shown at their place. */
export function ExpressionEditor(props: ExpressionEditorProps): ReactNode {
  const [CodeMirrorField] = useState(() => loaded ?? LazyField);
  // A field, so that keys pressed meanwhile are no shortcuts.
  const whileLoading = (
    <textarea
      ref={(field) => void (props.autoFocus && field?.focus())}
      readOnly
      rows={1}
      aria-label="The editor is loading"
      value={props.value}
      className="editor field-sizing-content w-full resize-none"
    />
  );
  return (
    <Suspense fallback={whileLoading}>
      <CodeMirrorField key={props.draftKey} {...props} />
    </Suspense>
  );
}
