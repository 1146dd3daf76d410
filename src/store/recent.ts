import { createStore, del, get, update, values } from "idb-keyval";
import { fragmentOf, type Position, readLink } from "../scenario/link";
import { countSteps } from "../scenario/scenario";
import { dataOf } from "./links";

/** A piece of work kept in this browser. It is stored as a link, so it opens in every later release as links do. */
export interface KeptWork {
  readonly id: string;
  readonly fragment: string;
  readonly title: string;
  readonly nodes: number;
  readonly steps: number;
  readonly savedAt: number;
}

const database = createStore("zenscope", "work");

/** What this tab last saw under each id. Anything else there was written by another tab. */
const lastSeen = new Map<string, string>();

const holds = (work: KeptWork, data: string): boolean => work.fragment.includes(`.${data}.`);

export async function recentWork(): Promise<KeptWork[]> {
  return (await values<KeptWork>(database)).sort((a, b) => b.savedAt - a.savedAt);
}

export const forgetWork = (id: string): Promise<void> => del(id, database);

export async function readKept(id: string): Promise<Position | null> {
  const work = await get<KeptWork>(id, database);
  return work ? readLink(work.fragment) : null;
}

/** Says that this tab carries on from what is kept under `id`. */
export async function resumeWork(id: string, { scenario }: Position): Promise<void> {
  lastSeen.set(id, await dataOf(scenario));
}

/** Gives the id that now holds the work. That is null, and nothing is kept, if another tab has changed it meanwhile. */
export async function keepWork(id: string, { scenario, cursor }: Position): Promise<string | null> {
  const data = await dataOf(scenario);
  const twin = (await get(id, database)) ? undefined : (await recentWork()).find((work) => holds(work, data));
  if (twin) return twin.id;
  const work: KeptWork = {
    id,
    fragment: fragmentOf(data, cursor),
    title: scenario.title ?? "",
    nodes: scenario.cluster.nodes.length,
    steps: countSteps(scenario),
    savedAt: Date.now(),
  };
  let isOurs = true;
  // In one transaction, so that no other tab can write between the look and the change.
  await update<KeptWork>(
    id,
    (kept = work) => {
      isOurs = holds(kept, data) || holds(kept, lastSeen.get(id) ?? data);
      return isOurs ? work : kept;
    },
    database,
  );
  if (!isOurs) return null;
  lastSeen.set(id, data);
  return id;
}
