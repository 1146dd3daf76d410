import type { ReactNode } from "react";
import { keyName } from "../../kit/keys";

export function Keys({ chords }: { readonly chords: readonly string[] }): ReactNode {
  return (
    <span className="flex shrink-0 gap-1 whitespace-nowrap">
      {chords.map((chord) => (
        <kbd
          key={chord}
          className="min-w-6 rounded-md border bg-canvas px-1.5 text-center font-sans text-xs/5 text-ink"
        >
          {keyName(chord)}
        </kbd>
      ))}
    </span>
  );
}
