import type { ReactNode } from "react";
import { CopyButton } from "./CopyButton";

interface Props {
  readonly label: string;
  readonly text: string;
  readonly copyLabel: string;
  /** Further buttons. */
  readonly children?: ReactNode;
}

/** One line of text to take elsewhere, such as a link. */
export function CopyField({ label, text, copyLabel, children }: Props): ReactNode {
  return (
    <div className="flex flex-wrap gap-2 text-sm">
      <input
        readOnly
        aria-label={label}
        className="input code min-w-32 flex-1"
        value={text}
        onFocus={({ target }) => target.select()}
      />
      <CopyButton text={text} label={copyLabel} className="btn btn-primary" />
      {children}
    </div>
  );
}
