import { useVirtualizer } from "@tanstack/react-virtual";
import { bisectRight } from "d3";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef } from "react";
import { frameAt, type Run } from "../../../engine/replay";
import type { NodeId } from "../../../model/nodeSet";
import { actorOf } from "../../../scenario/scenario";
import { marksOfStep } from "../../../store/marks";
import { goTo, select, useDocument, useView } from "../../kit/app";
import { rearrange } from "./rearrange";
import { StepRow } from "./StepRow";

const ROW_HEIGHT = 44;
const estimateSize = (): number => ROW_HEIGHT;

/** The numbers of a node's steps, and of those that concern every node, such as a cut. */
function stepsAt({ steps }: Run, node: NodeId | null): number[] {
  const numbers: number[] = [];
  steps.forEach((step, index) => {
    if (node === null || (actorOf(step) ?? node) === node) numbers.push(index + 1);
  });
  return numbers;
}

export function StepList({ node }: { readonly node: NodeId | null }): ReactNode {
  const { run, cursor } = useDocument();
  const marks = useView((state) => state.marks);
  const dimmed = useView((state) => state.dimmed);
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const numbers = useMemo(() => stepsAt(run, node), [run, node]);
  const virtualizer = useVirtualizer({
    count: numbers.length,
    getScrollElement: () => scroller.current,
    estimateSize,
    overscan: 2,
    scrollPaddingStart: ROW_HEIGHT,
    scrollPaddingEnd: ROW_HEIGHT,
    useFlushSync: false,
  });
  const current = bisectRight(numbers, cursor) - 1;
  useEffect(() => virtualizer.scrollToIndex(Math.max(0, current)), [virtualizer, current]);

  const choose = (step: number | undefined): void => {
    if (step === undefined) return;
    goTo(step);
    select(marksOfStep(frameAt(run, step)));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const isOnRow = numbers[current] === cursor;
    const actions: Record<string, () => void> = {
      ArrowUp: () => (event.altKey ? rearrange(cursor - 1) : choose(numbers[isOnRow ? current - 1 : current])),
      ArrowDown: () => (event.altKey ? rearrange(cursor + 1) : choose(numbers[current + 1])),
      Enter: () => choose(numbers[current]),
      Delete: () => isOnRow && rearrange(null),
    };
    if (!actions[event.key]) return;
    event.preventDefault();
    actions[event.key]?.();
  };

  if (numbers.length === 0) return <p className="flex-1 text-muted">No step yet.</p>;
  const items = virtualizer.getVirtualItems();
  const markLook = marks?.isViolation ? "bg-danger-soft" : "bg-mark/45";
  return (
    <div
      ref={scroller}
      role="listbox"
      tabIndex={0}
      aria-label="Steps so far"
      aria-activedescendant={items.some(({ index }) => numbers[index] === cursor) ? `${id}${cursor}` : undefined}
      className="-mx-4 min-h-24 flex-1 basis-0 overflow-y-auto border-y text-note/snug -outline-offset-2 contain-strict"
      onKeyDown={onKeyDown}
    >
      <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const step = numbers[index] as number;
          const isMarked = marks?.steps.includes(step);
          const isFaint = step > cursor || dimmed?.has(step);
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the list takes the keys
            <div
              key={step}
              ref={virtualizer.measureElement}
              id={`${id}${step}`}
              role="option"
              tabIndex={-1}
              aria-selected={step === cursor}
              aria-posinset={index + 1}
              aria-setsize={numbers.length}
              data-index={index}
              data-marked={isMarked || undefined}
              style={{ transform: `translateY(${start}px)` }}
              className={`absolute inset-x-0 flex cursor-pointer gap-2 border-l-3 py-1 pr-3 pl-2 outline-none ${step === cursor ? "border-ink" : "border-transparent"} ${isMarked ? markLook : step === cursor ? "bg-hover" : "hover:bg-canvas"} ${isFaint ? "text-muted" : ""}`}
              onClick={() => {
                // The row may be unmounted by scrolling, and lose the focus.
                scroller.current?.focus({ preventScroll: true });
                choose(step);
              }}
            >
              <StepRow run={run} frame={frameAt(run, step)} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
