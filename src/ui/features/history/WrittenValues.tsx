import { type ReactNode, useState } from "react";
import type { CommitStatus, StateWithStatus } from "../../../analysis/commitStatus";
import { COMMIT_STATUS_TEXTS } from "../../../explain/history";
import { quotedValue } from "../../../explain/names";
import { keyId } from "../../../model/clusterState";
import { counted } from "../../../scenario/text";
import { STATUS_LOOKS } from "./looks";
import { StateChip } from "./StateChip";

const FIRST_SHOWN = 4;
const MORE_SHOWN = 20;

function Group({
  status,
  writes,
}: {
  readonly status: CommitStatus;
  readonly writes: readonly StateWithStatus[];
}): ReactNode {
  const [shown, setShown] = useState(FIRST_SHOWN);
  const { word, meaning } = COMMIT_STATUS_TEXTS[status];
  return (
    <div data-commit-status={status} className="flex gap-2">
      <dt title={meaning} className={`w-18 shrink-0 pt-1 text-xs ${STATUS_LOOKS[status].word}`}>
        {word}
      </dt>
      <dd className="flex min-w-0 flex-wrap gap-1">
        {writes.length > shown && (
          <button type="button" className="link h-6 text-xs text-muted" onClick={() => setShown(shown + MORE_SHOWN)}>
            {counted(writes.length - shown, "earlier", "earlier")}
          </button>
        )}
        {writes.slice(-shown).map(({ publication: { state, from } }) => (
          <StateChip
            key={`${keyId(state)} ${from} ${state.value}`}
            stateKey={state}
            look={STATUS_LOOKS[status].chip}
            label={`${quotedValue(state.value)}, written in ${keyId(state)}`}
          >
            {quotedValue(state.value, 14)}
          </StateChip>
        ))}
      </dd>
    </div>
  );
}

export function WrittenValues({ writes }: { readonly writes: readonly StateWithStatus[] }): ReactNode {
  return (
    <dl className="flex flex-col gap-1.5">
      {(Object.keys(COMMIT_STATUS_TEXTS) as CommitStatus[]).map((status) => {
        const group = writes.filter((write) => write.status === status);
        return group.length > 0 && <Group key={status} status={status} writes={group} />;
      })}
    </dl>
  );
}
