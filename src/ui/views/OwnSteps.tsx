import type { ReactNode } from "react";
import type { Frame } from "../../engine/frame";
import { namesOf } from "../../explain/names";
import { offerTitle } from "../../explain/offers";
import { listed } from "../../scenario/text";
import { useDocument } from "../kit/app";

/** The steps after `narrated`, in which one node handled its own messages. */
export function OwnSteps({ narrated }: { readonly narrated: Frame }): ReactNode {
  const { run, frame } = useDocument();
  const names = namesOf(run.setup);
  const clauses = run.frames.slice(narrated.index + 1, frame.index + 1).flatMap(({ envelope, cluster }, index) => {
    if (!envelope) return [];
    const title = offerTitle(names, cluster.sent, envelope.delivery);
    return index === 0 ? title : title.slice(names.node(envelope.from).length + 1);
  });
  return <span data-own-steps>Then {listed(clauses)}. </span>;
}
