import type { ComponentProps, ReactNode } from "react";
import { Late } from "./Guarded";
import { useSurfaces } from "./surfaces";

/** Whatever was passed to `showForm`. It is empty while the form's code loads, which `typeAhead.ts` looks for. */
export function OpenForm(props: ComponentProps<"div">): ReactNode {
  const form = useSurfaces((state) => state.form);
  return (
    form && (
      <div key={form.key} data-form {...props}>
        <Late>{form.content}</Late>
      </div>
    )
  );
}
