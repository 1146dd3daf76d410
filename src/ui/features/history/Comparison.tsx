import { ChevronLeft, ChevronRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { divergenceOf } from "../../../analysis/differences";
import { replay } from "../../../engine/replay";
import { describeDivergence } from "../../../explain/history";
import { branchAlone, branchNames, currentBranch } from "../../../scenario/branches";
import { compareWith, dismissNotice, sendToPlayer, useDocument, useView } from "../../kit/app";
import { IconButton } from "../../kit/IconButton";
import { isTyping } from "../../kit/keys";
import { BranchSelect } from "./BranchControls";
import { ComparedBranch } from "./ComparedBranch";

const close = (): void => compareWith(null);

function SideBySide({ other, others }: { readonly other: string; readonly others: readonly string[] }): ReactNode {
  const scenario = useDocument((state) => state.scenario);
  const run = useDocument((state) => state.run);
  const otherRun = useMemo(() => replay(branchAlone(scenario, other), run), [scenario, other, run]);
  const divergence = useMemo(() => divergenceOf(run, otherRun), [run, otherRun]);
  const total = Math.max(run.steps.length, otherRun.steps.length);
  const [chosen, setChosen] = useState<{ other: string; step: number } | null>(null);
  const step = Math.min(total, chosen?.other === other ? chosen.step : (divergence?.step ?? total));
  const goTo = (wanted: number): void => setChosen({ other, step: Math.max(0, Math.min(total, wanted)) });

  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    dismissNotice();
    // The open run must not move on out of sight.
    void sendToPlayer({ type: "pause" });
    root.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey) return;
    // The usual keys would act on a screen that is out of sight.
    event.stopPropagation();
    if (event.key === "Escape") close();
    if (event.altKey || isTyping(event.target)) return;
    const moves: Record<string, number> = {
      ArrowLeft: -1,
      PageUp: -1,
      ArrowRight: 1,
      PageDown: 1,
      Home: -total,
      End: total,
    };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    goTo(step + move);
  };

  const { name } = currentBranch(scenario);
  const shared = { divergence, step, total, onScrub: goTo };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only gathers the keys pressed within it
    <div ref={root} tabIndex={-1} className="flex flex-col outline-none lg:h-dvh" onKeyDown={onKeyDown}>
      <header className="z-10 flex flex-wrap items-center gap-x-4 border-b bg-surface px-4 py-1 lg:py-2 max-lg:sticky max-lg:top-0">
        <h1 className="text-lg font-bold tracking-tight max-lg:sr-only">Two branches</h1>
        <p className="flex-1 max-lg:order-last max-lg:basis-full sideways:order-none sideways:basis-0">
          {describeDivergence(divergence)}{" "}
          {divergence && divergence.step !== step && (
            <button
              type="button"
              className="link"
              onClick={() => {
                goTo(divergence.step);
                root.current?.focus();
              }}
            >
              Go there
            </button>
          )}
        </p>
        <div className="flex items-center gap-1 tabular-nums">
          <IconButton data-repeats icon={ChevronLeft} title="Step back" onClick={() => goTo(step - 1)} />
          <span className="min-w-28 text-center text-muted">
            step <b className="text-ink">{step}</b> of {total}
          </span>
          <IconButton data-repeats icon={ChevronRight} title="Step forward" onClick={() => goTo(step + 1)} />
        </div>
        <button type="button" className="btn btn-primary ml-auto" onClick={close}>
          Stop comparing
        </button>
      </header>
      <main className="grid min-h-0 flex-1 grid-cols-1  lg:grid-cols-2 lg:grid-rows-1 lg:divide-x sideways:grid-cols-2 sideways:divide-x">
        <ComparedBranch
          name={name}
          heading={<h2 className="max-w-40 truncate font-semibold">{name}</h2>}
          run={run}
          {...shared}
        />
        <ComparedBranch
          name={other}
          heading={
            others.length > 1 ? (
              <BranchSelect
                label="Compared branch"
                names={others}
                value={other}
                onChange={compareWith}
                className="max-w-32 font-semibold"
              />
            ) : (
              <h2 className="max-w-40 truncate font-semibold">{other}</h2>
            )
          }
          run={otherRun}
          {...shared}
        />
      </main>
    </div>
  );
}

/** The open branch beside the one that `compareWith` named, with one cursor for both. */
export default function Comparison(): ReactNode {
  const other = useView((state) => state.comparedWith);
  const scenario = useDocument((state) => state.scenario);
  const others = branchNames(scenario).filter((name) => name !== currentBranch(scenario).name);
  // An undo can take the branch away.
  const exists = other !== null && others.includes(other);
  useEffect(() => {
    if (!exists) close();
  }, [exists]);
  return exists && <SideBySide other={other} others={others} />;
}
