import { type FormEvent, type ReactNode, useState } from "react";
import { quotedValue } from "../../../explain/names";
import { LIMITS } from "../../../scenario/limits";
import type { Step, StepOf } from "../../../scenario/scenario";
import { write } from "../../../store/autopilot/commands";
import { app, useDocument } from "../../kit/app";

const MOST_WRITES = 3;
/** Bounded, so that a long run is no slower. */
const STEPS_SEARCHED = 2_000;

const ANSWERS = {
  waiting: "waiting…",
  acknowledged: "✓ committed",
  failed: "error; may still take effect",
  noLeader: "no leader; not written",
} as const;

interface LoggedWrite {
  readonly position: number;
  readonly request: StepOf<"clientWrite">;
  answer: keyof typeof ANSWERS;
}

function latestWrites(steps: readonly Step[]): LoggedWrite[] {
  const writes: LoggedWrite[] = [];
  for (const [position, step] of steps.entries()) {
    if (step.kind === "clientWrite") writes.push({ position, request: step, answer: "waiting" });
    if (step.kind !== "clientReply") continue;
    const open = writes.find(({ request, answer }) => answer === "waiting" && request.value === step.value);
    if (open) open.answer = step.outcome;
  }
  return writes.slice(-MOST_WRITES).reverse();
}

function Answers(): ReactNode {
  const { run, cursor } = useDocument();
  return (
    <ul aria-label="What the client was told" className="empty:hidden">
      {latestWrites(run.steps.slice(Math.max(0, cursor - STEPS_SEARCHED), cursor)).map(
        ({ position, request, answer }) => (
          <li key={position} className="flex justify-between gap-2">
            <span className="font-medium">{quotedValue(request.value, 10)}</span>
            <span className={answer === "acknowledged" ? "text-good" : "text-muted"}>{ANSWERS[answer]}</span>
          </li>
        ),
      )}
    </ul>
  );
}

/** A value to write, and what the client was told of the last few. */
export function ClientLog(): ReactNode {
  const [value, setValue] = useState("");
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    write(app, value || undefined);
    setValue("");
  };
  return (
    <>
      <form className="flex gap-1.5" onSubmit={submit}>
        <input
          className="input"
          aria-label="Value to write"
          placeholder="A value"
          maxLength={LIMITS.valueLength}
          value={value}
          onChange={({ target }) => setValue(target.value)}
        />
        <button type="submit" className="btn">
          Send
        </button>
      </form>
      <Answers />
    </>
  );
}
