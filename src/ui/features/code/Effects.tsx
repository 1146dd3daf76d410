import { BookOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { MESSAGE_COUNTERPARTS, NODE_COUNTERPARTS, ROUND_COUNTERPARTS } from "../../../explain/code/counterparts";
import type { Counterparts } from "../../../explain/code/sources";
import type { Change, StepCode } from "../../../explain/code/stepCode";
import type { Field } from "../../../explain/code/values";
import { IconButton } from "../../kit/IconButton";
import { OtherNames } from "./OtherNames";

interface Props {
  readonly title: string;
  readonly names: Counterparts;
  readonly fields: readonly (Field & Partial<Change>)[];
}

function Fields({ title, names, fields }: Props): ReactNode {
  const [showsNames, setShowsNames] = useState(false);
  return (
    <section aria-label={title}>
      <div className="flex items-center justify-between">
        <h3 className="text-note font-medium">{title}</h3>
        <IconButton
          icon={BookOpen}
          title="In Lean, Java, Raft and Paxos"
          aria-pressed={showsNames}
          onClick={() => setShowsNames(!showsNames)}
        />
      </div>
      {showsNames && <OtherNames of={names} />}
      <dl className="text-note/5">
        {fields.map(({ name, was, text }) => (
          <div key={name} data-field={name} className="flex flex-wrap justify-between gap-x-3 border-t py-0.5">
            <dt className="font-mono">{name}</dt>
            <dd className="ml-auto">
              {was !== undefined && <span className="text-muted">{was} → </span>}
              <span className="font-semibold">{text}</span>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** The fields that a step changed, and the message that it sent. */
export function Effects({ code, actor }: { readonly code: StepCode; readonly actor: string }): ReactNode {
  const { handler, changes, sent } = code;
  const record = handler === "preVote" || handler === "round" ? ROUND_COUNTERPARTS : NODE_COUNTERPARTS;
  const message = sent && MESSAGE_COUNTERPARTS[sent.kind];
  const nothing = [changes.length === 0 && `No field of ${actor} changes.`, !sent && "Nothing is sent."];
  return (
    <>
      {changes.length > 0 && <Fields title={`Changed at ${actor}`} names={record} fields={changes} />}
      {message && <Fields title={`Sent: ${message.lean?.name}`} names={message} fields={sent.fields} />}
      <p className="text-note text-muted empty:hidden">{nothing.filter(Boolean).join(" ")}</p>
    </>
  );
}
