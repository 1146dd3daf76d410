import { Pencil, Trash2 } from "lucide-react";
import { lazy, type ReactNode, useMemo } from "react";
import { sameValue, type WatchValue, watchValues } from "../../../analysis/watches";
import { frameBefore } from "../../../engine/replay";
import { namesOf } from "../../../explain/names";
import { describeValue } from "../../../explain/watches";
import { compileWatch } from "../../../expressions/cluster";
import type { Expression } from "../../../expressions/compile";
import { BOOLEAN } from "../../../expressions/types";
import { setWatches } from "../../../scenario/edits";
import { useDocument, useFrame, useRun } from "../../kit/app";
import { CommandButton } from "../../kit/CommandButton";
import { discard } from "../../kit/discard";
import { IconButton } from "../../kit/IconButton";
import { Section } from "../../kit/Section";
import { showDialog } from "../../kit/surfaces";
import { Highlighted } from "../../views/expression/Highlighted";
import { startUntil, useModes } from "./until";

const WatchDialog = lazy(() => import("./WatchDialog"));

const remove = (text: string): void =>
  discard("The watch", (scenario) => setWatches(scenario, scenario.watches?.filter((other) => other !== text) ?? []));

interface Props {
  readonly watch: Expression;
  readonly now: WatchValue;
  readonly before: WatchValue;
}

function WatchRow({ watch: { source, root }, now, before }: Props): ReactNode {
  const names = namesOf(useRun().setup);
  const modes = useModes();
  const isChanged = now.kind !== "unknown" && before.kind !== "unknown" && !sameValue(now, before);
  return (
    <li data-watch data-changed={isChanged || undefined} className="rounded-xl border p-2.5 data-changed:border-ink">
      <p className="expression line-clamp-3 wrap-anywhere" title={source}>
        <Highlighted text={source} />
      </p>
      <div className="flex items-center">
        <p className="min-w-0 flex-1 wrap-anywhere">
          <b className="font-semibold">{describeValue(now, names)}</b>
          {isChanged && <span className="text-note text-muted"> (was {describeValue(before, names)})</span>}
        </p>
        <IconButton icon={Pencil} title="Edit the watch" onClick={() => showDialog(<WatchDialog old={source} />)} />
        <IconButton icon={Trash2} title="Delete the watch" onClick={() => remove(source)} />
      </div>
      {root.type === BOOLEAN && (
        <div className="flex flex-wrap gap-x-3 text-note">
          {modes.map(([mode, verb]) => (
            <button key={mode} type="button" className="link min-h-6" onClick={() => startUntil(source, mode)}>
              {verb} until true
            </button>
          ))}
        </div>
      )}
    </li>
  );
}

export default function WatchPanel(): ReactNode {
  const texts = useDocument(({ scenario }) => scenario.watches);
  const frame = useFrame();
  const earlier = frameBefore(useRun(), frame).cluster;
  const watches = useMemo(() => [...new Set(texts)].map(compileWatch), [texts]);
  const now = useMemo(() => watchValues(watches, frame.cluster), [watches, frame.cluster]);
  const before = useMemo(() => watchValues(watches, earlier), [watches, earlier]);
  return (
    <Section title={`At step ${frame.index}`}>
      <ul className="flex flex-col gap-2">
        {watches.map((watch, at) => (
          <WatchRow key={watch.source} watch={watch} now={now[at] as WatchValue} before={before[at] as WatchValue} />
        ))}
      </ul>
      <CommandButton id="addWatch" className="btn self-start" />
    </Section>
  );
}
