import type { ReactNode } from "react";
import type { Claim, Clause, Statement } from "../../../explain/statements/statement";
import { Tick } from "../../kit/Tick";

/** Each claim under its Lean name, over the values that decide it. */
export function Claims({ claims, label }: { readonly claims: readonly Claim[]; readonly label: string }): ReactNode {
  return (
    <ul aria-label={label} className="flex flex-col gap-1.5 text-note/snug">
      {claims.map(({ name, says, value, state }) => (
        <Tick key={says} id={name} state={state}>
          <p className={state === "fails" ? "font-semibold" : ""}>
            {name && <span className="code">{name}: </span>}
            {says}
          </p>
          <p className="text-muted">{value}</p>
        </Tick>
      ))}
    </ul>
  );
}

function ClauseView({ opening, claims }: Clause): ReactNode {
  return (
    <>
      <p className="text-note/snug font-semibold">{opening}</p>
      <Claims label={opening} claims={claims} />
    </>
  );
}

export function StatementView({ statement }: { readonly statement: Statement }): ReactNode {
  const { hypotheses, conclusion, note } = statement;
  return (
    <div data-statement className="-ml-5.5 flex flex-col gap-2 rounded-xl border p-2.5">
      {[...hypotheses, conclusion].map((clause) => (
        <ClauseView key={clause.opening} {...clause} />
      ))}
      {note && <p className="text-xs text-muted">{note}</p>}
    </div>
  );
}
