import type { NodeId } from "../../model/nodeSet";
import type { Params } from "../../model/params";
import { advanceAll } from "../../scenario/run/advance";
import type { Frame } from "../../scenario/run/frame";
import { inSendingOrder } from "../../scenario/run/mail";
import { firstFrame, paramsOf } from "../../scenario/run/replay";
import { type ClusterSetup, newScenario, plainCluster, type Scenario, type Step } from "../../scenario/scenario";
import type { Tool } from "../../scenario/tools";
import { endOf, type Page, storedPages } from "../pages";
import { fromTheStart } from "../reading";

type Shortcut = (params: Params, frame: Frame) => readonly Step[];

/** One step, or a shortcut that is given the run so far. */
export type Part = Step | Shortcut;

type Scripted<Written> = Written extends unknown
  ? Omit<Written, "steps" | "outcome"> & {
      /** Begins a new run. Without it, the page carries on from where the one before ends. */
      readonly scene?: readonly Part[];
      readonly steps?: readonly Part[];
      readonly outcome?: readonly Part[];
    }
  : never;

export interface LessonScript {
  /** Progress is kept under it, so it never changes. */
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  /** Three nodes unless given. */
  readonly cluster?: ClusterSetup;
  readonly hiddenTools?: readonly Tool[];
  readonly pages: readonly Scripted<Page>[];
}

/** Every message that is on its way is lost, or every one to these nodes. */
export function lost(...receivers: NodeId[]): Shortcut {
  return (_, { flights }) =>
    inSendingOrder(flights.flying.values())
      .filter(({ delivery }) => receivers.length === 0 || receivers.includes(delivery.node))
      .map(({ delivery }) => ({ kind: "drop", delivery }));
}

export const stops = (node: NodeId): Step => ({ kind: "stop", node });
export const HEAL: Step = { kind: "heal" };

function extended(setup: ClusterSetup, before: readonly Step[], parts: readonly Part[]): Step[] {
  const params = paramsOf(setup);
  const steps = [...before];
  for (const part of parts) {
    steps.push(...(typeof part === "function" ? part(params, advanceAll(params, firstFrame(setup), steps)) : [part]));
  }
  return steps;
}

export function buildLesson({ title, cluster = plainCluster(3), pages, ...about }: LessonScript): Scenario {
  let before: readonly Step[] = [];
  const written = pages.map(({ scene, steps: parts = [], outcome, ...rest }): Page => {
    const setup = { ...cluster, rulesOff: rest.rulesOff };
    const steps = extended(setup, scene ? [] : before, [...(scene ?? []), ...parts]);
    const page = { ...rest, steps, ...(outcome && { outcome: extended(setup, steps, outcome).slice(steps.length) }) };
    before = endOf(page).steps;
    return page;
  });
  return fromTheStart({ ...newScenario(cluster, [], title), lesson: { ...about, pages: storedPages(written) } });
}
