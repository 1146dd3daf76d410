import { useSelector } from "@xstate/react";
import { type ReactNode, useEffect, useRef } from "react";
import type { LayerViolation } from "../../../engine/layerViolations";
import { LAYER_THEOREMS } from "../../../explain/layerTheorems";
import { namesOf } from "../../../explain/names";
import { PROPERTY_TEXTS } from "../../../explain/properties";
import { RULE_TEXTS } from "../../../explain/rules";
import {
  type Asked,
  describeBounds,
  describeResult,
  describeShortening,
  type Verdict,
  type Wording,
} from "../../../explain/search";
import type { PropertyId } from "../../../properties/catalogue";
import { branchNames, currentBranch, switchBranch } from "../../../scenario/branches";
import { counted, formatCount } from "../../../scenario/text";
import type { Result } from "../../../search/check";
import { edit, useDocument } from "../../../store/document";
import { changedSince, search, type Task } from "../../../store/search";
import { runCommand } from "../../kit/registry";
import { showPicture } from "../../kit/surfaces";

function Figure({ name, value }: { readonly name: string; readonly value: number }): ReactNode {
  return (
    <div className="flex justify-between gap-2">
      <dt className="text-muted">{name}</dt>
      <dd className="tabular-nums">{formatCount(Math.round(value))}</dd>
    </div>
  );
}

function Searching({ task }: { readonly task: Task }): ReactNode {
  const { progress, milliseconds } = useSelector(search, ({ context }) => context);
  const { states, depth, runs, finding, covered } = progress;
  return (
    <>
      <dl className="text-note/normal">
        {task.method !== "shorten" && (
          <>
            <Figure name="States" value={states} />
            <Figure name="States a second" value={(1000 * states) / Math.max(1, milliseconds)} />
            <Figure name="Depth" value={depth} />
          </>
        )}
        {task.method !== "exhaustive" && <Figure name="Random runs" value={runs} />}
        <Figure name="Seconds" value={Math.floor(milliseconds / 1000)} />
      </dl>
      <button type="button" className="btn" onClick={() => search.send({ type: "stop" })}>
        {finding ? "Stop and show it" : "Cancel"}
      </button>
      {!finding && covered && (
        <p className="text-note/snug text-muted">
          No such run with {describeBounds(covered.bounds, namesOf(task.request.cluster))}. Going further…
        </p>
      )}
    </>
  );
}

function Ended({ task, result }: { readonly task: Task; readonly result: Result }): ReactNode {
  const isWaiting = useSelector(search, (state) => state.matches("ended"));
  const found = useSelector(search, ({ context }) => context.branch);
  // A run that could not be shortened is still the one to watch.
  const branch = useDocument(
    ({ scenario }) => found ?? (task.method === "shorten" ? currentBranch(scenario).name : null),
  );
  const isKept = useDocument(({ scenario }) => branch !== null && branchNames(scenario).includes(branch));
  const watch = (name: string): void => {
    const cursor = task.method === "shorten" ? 0 : task.request.steps.length;
    if (!edit(({ scenario }) => ({ scenario: switchBranch(scenario, name), cursor }))) return;
    runCommand("play");
    showPicture();
  };
  if (isWaiting && result.finding) {
    return (
      <button type="button" className="btn btn-primary" onClick={() => search.send({ type: "open" })}>
        Open it as a branch
      </button>
    );
  }
  return (
    branch &&
    isKept && (
      <button type="button" className="btn btn-primary" onClick={() => watch(branch)}>
        Watch it step by step
      </button>
    )
  );
}

const titleOf = (id: string): string =>
  id in PROPERTY_TEXTS
    ? PROPERTY_TEXTS[id as PropertyId].title
    : LAYER_THEOREMS[id as LayerViolation["property"]].promise;

function wordsFor(task: Task, asked: Asked, result: Result | null, found: number | undefined): Verdict {
  if (!result) {
    const headline =
      found === undefined ? "Searching…" : `Found a run of ${counted(found, "step")}. Looking for a shorter one…`;
    return { headline, details: [] };
  }
  const wording: Wording = {
    names: namesOf(task.request.cluster),
    property: (id) => `“${titleOf(id)}”`,
    rule: (id) => `“${RULE_TEXTS[id].title}”`,
    stoppedBy: "was cancelled",
  };
  return task.method === "shorten"
    ? describeShortening(asked.start.index, result, wording)
    : describeResult(result, asked, wording);
}

/** A run that was found can still be watched; that none was found says nothing any more. */
function outdated({ headline }: Verdict, result: Result, changed: "rules" | "steps"): Verdict {
  return {
    headline: `Out of date: the ${changed === "rules" ? "rules" : "steps that it started from"} have changed since this search.`,
    details: [
      result.finding ? `Its answer was: ${headline}` : "Search again for an answer about the run as it is now.",
    ],
  };
}

export function SearchStatus(): ReactNode {
  const task = useSelector(search, ({ context }) => context.task);
  const result = useSelector(search, ({ context }) => context.result);
  const found = useSelector(search, ({ context }) => context.progress.finding?.length);
  const asked = useSelector(search, ({ context }) => context.asked);
  const changed = useDocument((state) => task && asked && changedSince(task, asked, state));
  const card = useRef<HTMLElement>(null);
  // The button that began or stopped the search is gone, and the keyboard would be left nowhere.
  useEffect(() => {
    if (task && (result === null || document.activeElement === document.body)) card.current?.focus();
  }, [task, result]);
  if (!task || !asked) return null;
  const words = wordsFor(task, asked, result, found);
  const { headline, details } = result && changed ? outdated(words, result, changed) : words;
  return (
    <section
      ref={card}
      tabIndex={-1}
      aria-label="Search status"
      className="flex flex-col gap-2 rounded-xl border bg-canvas p-3 outline-none"
    >
      <div role="status" className="flex flex-col gap-1">
        <p className="font-semibold">{headline}</p>
        {details.map((detail) => (
          <p key={detail} className="text-note/snug text-muted">
            {detail}
          </p>
        ))}
      </div>
      {result ? <Ended task={task} result={result} /> : <Searching task={task} />}
    </section>
  );
}
