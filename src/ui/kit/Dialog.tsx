import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { IconButton } from "./IconButton";
import { closeDialog } from "./surfaces";

interface Props {
  readonly title: string;
  readonly isWide?: boolean;
  /** For a picture, which takes all the room that the screen has. */
  readonly isFull?: boolean;
  readonly children: ReactNode;
}

/** The frame of whatever is passed to `showDialog`. */
export function Dialog({ title, isWide, isFull, children }: Props): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  const isBackdropPressed = useRef(false);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes it too
    <dialog
      ref={element}
      aria-labelledby={titleId}
      // Not `closedby="any"`, which takes the second half of the double click that opened it for a dismissal.
      onMouseDown={({ target, currentTarget, detail }) => {
        isBackdropPressed.current = target === currentTarget && detail < 2;
      }}
      onClick={({ target, currentTarget }) => isBackdropPressed.current && target === currentTarget && closeDialog()}
      onClose={closeDialog}
      className={`m-auto max-h-[92dvh] w-[calc(100vw-1.5rem)] flex-col rounded-2xl border bg-surface text-ink shadow-2xl backdrop:bg-[#0008] open:flex ${isFull ? "h-dvh max-w-none" : isWide ? "max-w-4xl" : "max-w-xl"}`}
    >
      <div className="flex items-center justify-between gap-3 py-3 pr-3 pl-5">
        <h2 id={titleId} className="text-lg font-semibold">
          {title}
        </h2>
        <IconButton icon={X} title="Close" onClick={closeDialog} />
      </div>
      <div className="flex min-h-0 grow flex-col gap-4 overflow-y-auto px-5 pt-1 pb-5">{children}</div>
    </dialog>
  );
}

/** A long form's buttons, which stay in sight while it scrolls. */
export function DialogActions({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <div className="sticky -bottom-5 -mb-5 flex flex-wrap items-center justify-end gap-2 border-t bg-surface py-3">
      {children}
    </div>
  );
}
