import type { ReactNode } from "react";

function Entry({ look, children }: { readonly look: string; readonly children: ReactNode }): ReactNode {
  return (
    <li className="flex items-center gap-1.5">
      <span className={`h-3 w-5 border border-muted ${look}`} />
      {children}
    </li>
  );
}

/** Says nothing until there is something in the picture to explain. */
export function Legend({
  hasMessages,
  hasStates,
}: {
  readonly hasMessages: boolean;
  readonly hasStates: boolean;
}): ReactNode {
  return (
    <ul
      aria-label="Legend"
      className="flex min-h-7 flex-wrap items-center justify-center gap-x-4 px-3 pb-1 text-xs text-muted max-lg:min-h-10 lesson:hidden paired:hidden sideways:hidden"
    >
      {hasMessages && <Entry look="rounded-full bg-muted">click to deliver</Entry>}
      {hasMessages && <Entry look="rounded-full border-dashed">cannot arrive now</Entry>}
      {hasStates && <Entry look="rounded-xs bg-muted">committed (✓ applied)</Entry>}
      {hasStates && <li>2.1 = term 2, version 1</li>}
      {!hasMessages && !hasStates && <li>Click a node to see what it holds and what it can do.</li>}
    </ul>
  );
}
