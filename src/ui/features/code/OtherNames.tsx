import { ExternalLink } from "lucide-react";
import type { ReactNode } from "react";
import type { Counterparts, Source } from "../../../explain/code/sources";

const link = (source: Source | null): ReactNode =>
  source && (
    <a href={source.url} target="_blank" rel="noreferrer" className="link font-mono font-normal text-ink">
      {source.name}
      <ExternalLink size={11} role="img" aria-label="on GitHub" className="ml-0.5 inline" />
    </a>
  );

/** A part's place in the Lean and the Java, and Raft's and Paxos's word for it. */
export function OtherNames({ of: { lean, java, raft, paxos } }: { readonly of: Counterparts }): ReactNode {
  const rows = { Lean: link(lean), Java: link(java), Raft: raft, Paxos: paxos };
  return (
    <dl className="flex flex-wrap gap-x-4 text-xs/6 text-muted">
      {Object.entries(rows).map(([name, value]) => (
        <div key={name} className="flex min-w-0 gap-1.5">
          <dt className="shrink-0 font-semibold">{name}</dt>
          <dd>{value ?? (name === "Java" ? "no check in this handler" : "has no word for it")}</dd>
        </div>
      ))}
    </dl>
  );
}
