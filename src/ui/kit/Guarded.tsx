import { lazy, type ReactNode, Suspense, startTransition, useEffect, useState } from "react";
import { ErrorBoundary, type FallbackProps } from "react-error-boundary";
import { useDocument } from "./app";
import { firstPaint } from "./firstPaint";
import { runCommand } from "./registry";

const StyleSheet = lazy(() => import("./StyleSheet"));

function Failure({ error, resetErrorBoundary }: FallbackProps): ReactNode {
  return (
    <div role="alert" className="m-3 flex flex-col items-start gap-2 rounded-xl border border-edge p-3">
      <p>
        This part of the screen could not be drawn ({error instanceof Error ? error.message : String(error)}). Your run
        is safe.
      </p>
      <div className="flex flex-wrap gap-2">
        <button type="button" className="btn" onClick={resetErrorBoundary}>
          Try again
        </button>
        <button type="button" className="btn" onClick={() => runCommand("save")}>
          Save the run
        </button>
        <button type="button" className="btn" onClick={() => location.reload()}>
          Reload
        </button>
      </div>
    </div>
  );
}

/** Lets a part of the screen fail without taking the rest with it. */
export function Guarded({ children }: { readonly children: ReactNode }): ReactNode {
  const workId = useDocument((state) => state.workId);
  return (
    <ErrorBoundary FallbackComponent={Failure} resetKeys={[workId]}>
      <Suspense>{children}</Suspense>
    </ErrorBoundary>
  );
}

/** The same for a part that loads when it is first wanted. */
export function Late({ children }: { readonly children: ReactNode }): ReactNode {
  // React holds back for 300 ms whatever follows a fallback. Content that arrives in a transition shows none.
  const [isDue, setDue] = useState(false);
  useEffect(() => void firstPaint().then(() => startTransition(() => setDue(true))), []);
  return (
    <Guarded>
      {isDue && <StyleSheet />}
      {isDue && children}
    </Guarded>
  );
}
