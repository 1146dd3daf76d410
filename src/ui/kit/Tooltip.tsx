import * as Radix from "@radix-ui/react-tooltip";
import type { ReactNode } from "react";

interface Props {
  /** For the `aria-describedby` of what it describes. */
  readonly id: string;
  readonly anchor: HTMLElement;
  readonly onDismiss: () => void;
  readonly children: ReactNode;
}

/**
 * An open tooltip, as a child of its positioned anchor. The anchor decides when it shows, so that a tap does too and this
 * file loads on first use. It is drawn outside the anchor, so that it is neither announced nor copied with it.
 */
export function Tooltip({ id, anchor, onDismiss, children }: Props): ReactNode {
  return (
    <Radix.Provider>
      <Radix.Root open>
        <Radix.Trigger asChild>
          <span className="invisible absolute inset-0" />
        </Radix.Trigger>
        <Radix.Portal container={anchor.closest("dialog, main, aside")}>
          <Radix.Content
            id={id}
            side="bottom"
            align="start"
            alignOffset={-16}
            className="z-40 p-1.5"
            onEscapeKeyDown={(event) => {
              event.preventDefault();
              onDismiss();
            }}
          >
            <p className="w-max max-w-[min(24em,100vw-0.75rem)] rounded-xl bg-ink px-3 py-2 text-surface shadow-xl">
              {children}
            </p>
          </Radix.Content>
        </Radix.Portal>
      </Radix.Root>
    </Radix.Provider>
  );
}
