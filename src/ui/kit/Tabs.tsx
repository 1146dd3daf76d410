import * as Radix from "@radix-ui/react-tabs";
import { X } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

interface Props extends Pick<ComponentProps<"div">, "className" | "onClick"> {
  readonly label: string;
  readonly tabs: readonly { readonly id: string; readonly title: string; readonly close?: () => void }[];
  readonly active: string;
  /** The id of the caller's element with the role `tabpanel`. */
  readonly panelId: string;
  readonly onSelect: (id: string) => void;
}

export default function Tabs({ label, tabs, active, panelId, onSelect, className = "", onClick }: Props): ReactNode {
  return (
    <Radix.Root
      value={active}
      onValueChange={onSelect}
      onClick={onClick}
      className={`flex shrink-0 flex-wrap border-b ${className}`}
    >
      <Radix.List aria-label={label} tabIndex={-1} className="contents">
        {tabs.map(({ id, title, close }, order) => (
          <Radix.Trigger
            key={id}
            value={id}
            aria-controls={panelId}
            tabIndex={id === active ? 0 : -1}
            // Radix selects as the button goes down, and the new panel may move the tabs before it comes up.
            onMouseDown={(event) => event.preventDefault()}
            onClick={({ currentTarget }) => {
              currentTarget.focus({ preventScroll: true });
              onSelect(id);
            }}
            style={{ order }}
            className={`-mb-px min-h-9.5 border-b-2 border-transparent px-1.5 font-medium text-muted -outline-offset-2 aria-selected:border-ink aria-selected:text-ink ${close ? "pr-6.5" : ""}`}
          >
            {title}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {/* A tab list may hold only tabs, so `order` puts each of these on the end of its tab. */}
      {tabs.map(
        ({ id, title, close }, order) =>
          close && (
            <button
              key={id}
              type="button"
              aria-label={`Close ${title}`}
              style={{ order }}
              className={`-ml-6 self-center rounded p-1.25 hover:bg-hover ${id === active ? "" : "text-muted"}`}
              onClick={close}
            >
              <X size={14} />
            </button>
          ),
      )}
    </Radix.Root>
  );
}
