import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import { useDocument } from "../../store/document";
import type { SlotProps } from "./feature";
import { Late } from "./Guarded";
import { fillsOf, isOffered } from "./registry";

interface Props<Name extends keyof SlotProps> {
  readonly name: Name;
  readonly props: SlotProps[Name];
}

/** Whatever the features add at one place. */
export function Slot<Name extends keyof SlotProps>({ name, props }: Props<Name>): ReactNode {
  const fills = fillsOf(name);
  const shown = useDocument(
    useShallow((state) => fills.map((fill) => isOffered(fill, state) && (fill.when?.(state) ?? true))),
  );
  return fills.map(({ Component }, index) =>
    shown[index] ? (
      <Late key={index}>
        <Component {...props} />
      </Late>
    ) : null,
  );
}
