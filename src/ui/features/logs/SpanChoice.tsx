import { type ReactNode, useState } from "react";
import type { LogReplay } from "../../../logs/replay/result";
import { formatCount, printable } from "../../../scenario/text";
import { logsOf } from "../../../store/logs/logs";
import { app } from "../../kit/app";
import { NumberField } from "../../kit/fields";
import { Section } from "../../kit/Section";
import { Incidents } from "./Incidents";

function SpanFields({ replay: { span, length } }: { readonly replay: LogReplay }): ReactNode {
  const [from, setFrom] = useState(span.from);
  const [to, setTo] = useState(span.to);
  return (
    <form
      className="grid grid-cols-[1fr_1fr_auto] items-end gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        logsOf(app).rebuild({ from: Math.min(from, to), to: Math.max(from, to) });
      }}
    >
      <NumberField label="From step" value={from} onChange={setFrom} min={1} max={length} />
      <NumberField label="To step" value={to} onChange={setTo} min={1} max={length} />
      <button type="submit" className="btn" disabled={from === span.from && to === span.to}>
        Choose
      </button>
    </form>
  );
}

interface Props {
  readonly replay: LogReplay;
  readonly onPick: (position: number) => void;
}

/** For logs with more steps than a run holds. */
export function SpanChoice({ replay, onPick }: Props): ReactNode {
  const { span, incidents, sources } = replay;
  const [first, last] = [sources.find((line) => line?.timestamp), sources.findLast((line) => line?.timestamp)];
  return (
    <Section title="Which part to replay">
      <p aria-live="polite">
        A run cannot hold it all. Chosen:{" "}
        <b>
          steps {formatCount(span.from)} to {formatCount(span.to)}
        </b>
        {first && printable(`, from ${first.timestamp} to ${last?.timestamp}`)}. Click an incident to replay the steps
        around it.
      </p>
      <Incidents
        incidents={incidents}
        isMarked={({ step }) => step !== null}
        onPick={({ position }) => onPick(position)}
        className="max-h-52 overflow-y-auto rounded-lg border p-1"
      />
      <SpanFields key={`${span.from} ${span.to}`} replay={replay} />
    </Section>
  );
}
