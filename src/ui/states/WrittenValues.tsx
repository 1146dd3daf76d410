import { type ReactNode, useState } from "react";
import { FATE_TEXTS } from "../../explain/history";
import { quotedValue } from "../../explain/names";
import { keyId } from "../../model/clusterState";
import type { Fate, FatedState } from "../../scenario/run/fates";
import { counted } from "../../scenario/text";
import { FATE_LOOKS } from "./looks";
import { StateChip } from "./StateChip";

const FIRST_SHOWN = 4;
const MORE_SHOWN = 20;

function Group({ fate, writes }: { readonly fate: Fate; readonly writes: readonly FatedState[] }): ReactNode {
  const [shown, setShown] = useState(FIRST_SHOWN);
  const { word, meaning } = FATE_TEXTS[fate];
  return (
    <div data-fate={fate} className="flex gap-2">
      <dt title={meaning} className={`w-18 shrink-0 pt-1 text-xs ${FATE_LOOKS[fate].word}`}>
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
            look={FATE_LOOKS[fate].chip}
            label={`${quotedValue(state.value)}, written in ${keyId(state)}`}
          >
            {quotedValue(state.value, 14)}
          </StateChip>
        ))}
      </dd>
    </div>
  );
}

export function WrittenValues({ writes }: { readonly writes: readonly FatedState[] }): ReactNode {
  return (
    <dl className="flex flex-col gap-1.5">
      {(Object.keys(FATE_TEXTS) as Fate[]).map((fate) => {
        const group = writes.filter((write) => write.fate === fate);
        return group.length > 0 && <Group key={fate} fate={fate} writes={group} />;
      })}
    </dl>
  );
}
