import type { ReactNode } from "react";
import { useDocument } from "../../kit/app";
import { CopyField } from "../../kit/CopyField";

/** Written by the browser, so that a title stays text. */
function snippetFor(link: string, title: string | undefined): string {
  const address = new URL(link);
  address.search += address.search ? "&embed" : "embed";
  const frame = Object.assign(document.createElement("iframe"), {
    src: address.href,
    title: title || "A run in ZenScope",
    width: "100%",
    height: "600",
    loading: "lazy",
  });
  frame.setAttribute("style", "border: 1px solid #8886; border-radius: 12px; box-sizing: border-box");
  return frame.outerHTML;
}

export function EmbedSnippet({ link }: { readonly link: string }): ReactNode {
  const title = useDocument((state) => state.scenario.title);

  return (
    <>
      <p className="text-muted">Paste this into a page’s HTML. The run opens there at this step.</p>
      <CopyField label="Embed code" text={snippetFor(link, title)} copyLabel="Copy code" />
    </>
  );
}
