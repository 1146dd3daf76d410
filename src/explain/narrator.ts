import type { Run } from "../engine/replay";
import type { Params } from "../model/params";
import { type Names, namesOf } from "./names";

/** What is needed to tell any step of one run. */
export interface Narrator {
  readonly names: Names;
  readonly params: Params;
}

export const narratorOf = (run: Run): Narrator => ({ names: namesOf(run.setup), params: run.params });
