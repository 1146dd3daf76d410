import { type ReactNode, useCallback, useDeferredValue, useMemo, useState } from "react";
import type { Run } from "../../../engine/replay";
import type { Summary } from "../../../explain/stateSpace";
import type { Exploration } from "../../../search/stateSpace/explore";
import type { State } from "../../../search/stateSpace/graph";
import { framesAlong, type Route, routeTo } from "../../../search/stateSpace/routes";
import { currentDocument, goTo, take } from "../../kit/app";
import { closeDialog, showPicture } from "../../kit/surfaces";
import { Graph } from "./Graph";
import { type Look, lookOf, type Stages } from "./looks";
import { ShownState } from "./ShownState";

interface Props {
  readonly run: Run;
  readonly cursor: number;
  readonly exploration: Exploration;
  readonly summary: Summary;
  readonly stages: Stages;
  readonly deadEnds?: ReadonlySet<State>;
  /** The nearest of these is shown at first. */
  readonly featured?: readonly State[];
}

/** Failing those, the nearest state of the first of these kinds is shown. */
const OF_INTEREST: readonly Look[] = ["goal", "brokenGoal", "missed", "brokenMissed", "lostGoal", "broken"];

function goAlong(run: Run, route: Route): void {
  const steps = framesAlong(run, route)
    .slice(1)
    .flatMap(({ step }) => step ?? []);
  const { cursor } = currentDocument();
  closeDialog();
  goTo(route.fork.index);
  if (steps.length > 0 && !take(steps)) goTo(cursor);
  showPicture();
}

/** A graph of states under its verdict, beside the state that is pointed at. */
export function StateSpace({ run, cursor, exploration, summary, stages, deadEnds, featured }: Props): ReactNode {
  const { states, root, space } = exploration.graph;
  const looks = useMemo(() => states.map((state) => lookOf(state, !!deadEnds?.has(state))), [states, deadEnds]);
  const [chosen, choose] = useState<State>();
  const route = useMemo(() => {
    if (chosen && states[chosen.id] === chosen) return routeTo(exploration, [chosen]);
    if (featured?.length) return routeTo(exploration, featured);
    const look = OF_INTEREST.find((kind) => looks.includes(kind));
    return routeTo(
      exploration,
      look ? states.filter(({ id }) => looks[id] === look) : [exploration.run.at(-1)?.state ?? root],
    );
  }, [exploration, states, root, looks, chosen, featured]);
  const go = useCallback((state: State) => goAlong(run, routeTo(exploration, [state])), [run, exploration]);
  // The graph follows the pointer at once, and the cluster's picture when there is time.
  const described = useDeferredValue(route);
  return (
    <div className="flex flex-col gap-x-5 gap-y-2 lg:grid lg:min-h-0 lg:flex-1 lg:grid-cols-[minmax(0,1fr)_clamp(19rem,28vw,30rem)] lg:grid-rows-[minmax(0,1fr)]">
      <div className="flex min-h-0 flex-col gap-2 max-lg:contents">
        <p role="status">
          <strong className="mr-2 text-xl font-semibold max-lg:block max-lg:text-base">{summary.verdict}.</strong>{" "}
          <span className="text-muted">{summary.detail}</span>
        </p>
        <Graph exploration={exploration} looks={looks} stages={stages} route={route} onShow={choose} onGo={go} />
        <p className="text-xs text-muted max-lg:order-3">{summary.scope}</p>
      </div>
      <ShownState
        run={run}
        cursor={cursor}
        first={space.start.index}
        route={described}
        isDeadEnd={!!deadEnds?.has(described.target)}
        onGo={go}
      />
    </div>
  );
}
