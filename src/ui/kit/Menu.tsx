import * as Radix from "@radix-ui/react-dropdown-menu";
import { Fragment, type ReactNode, type RefObject } from "react";

export interface MenuItem {
  readonly title: string;
  readonly shortcut?: string;
  readonly isEnabled: boolean;
  readonly run: () => void;
}

interface Props {
  readonly label: string;
  /** Opens and closes the menu. It is the caller's, so that this file loads only when the menu is first opened. */
  readonly button: RefObject<HTMLElement | null>;
  readonly onClose: () => void;
  readonly groups: readonly (readonly MenuItem[])[];
}

/** An open menu, under the nearest positioned ancestor. */
export function Menu({ label, button, onClose, groups }: Props): ReactNode {
  const close = (): void => {
    // Before an item runs, so that a dialog or form which it opens gives the focus back to the button.
    button.current?.focus({ preventScroll: true });
    onClose();
  };
  return (
    <Radix.Root open modal={false}>
      <Radix.Trigger className="invisible absolute inset-0" />
      <Radix.Content
        loop
        aria-label={label}
        aria-labelledby={undefined}
        align="end"
        sideOffset={4}
        collisionPadding={8}
        className="z-40 max-h-(--radix-dropdown-menu-content-available-height) w-88 max-w-[calc(100vw-1rem)] overflow-y-auto rounded-xl border bg-surface p-1.5 shadow-xl outline-none"
        onEscapeKeyDown={(event) => {
          event.preventDefault();
          close();
        }}
        onKeyDown={(event) => event.key === "Tab" && close()}
        onInteractOutside={({ target }) => button.current?.contains(target as Node) || onClose()}
        onCloseAutoFocus={(event) => event.preventDefault()}
      >
        {groups.map((items, index) => (
          <Fragment key={index}>
            <Radix.Separator className="my-1 border-t first:hidden" />
            {items.map(({ title, shortcut, isEnabled, run }) => (
              <Radix.Item
                key={title}
                disabled={!isEnabled}
                className="flex min-h-8 cursor-pointer items-center justify-between gap-6 rounded-lg px-2.5 outline-none data-disabled:cursor-default data-disabled:opacity-45 data-highlighted:bg-hover max-lg:min-h-10"
                onSelect={() => {
                  close();
                  run();
                }}
              >
                {title}
                {shortcut && <kbd className="code max-lg:hidden">{shortcut}</kbd>}
              </Radix.Item>
            ))}
          </Fragment>
        ))}
      </Radix.Content>
    </Radix.Root>
  );
}
