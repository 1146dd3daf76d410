import { advanceAll } from "../../engine/advance";
import { highestTerm } from "../../model/cluster";
import { idsOf } from "../../model/nodeSet";
import type { PreVoteTheoremId } from "../../properties/preVoteTheorems";
import type { Step } from "../../scenario/scenario";
import { type Bounds, candidateConfigurations, highestVersion, LETTERS } from "../bounds";
import type { Finding } from "../finding";
import { type Question, questionOf, type SearchRequest } from "../question";
import type { Status } from "../status";
import { Memory } from "../tables/memory";
import { PreVoteSearch } from "./search";
import { preVoteTheoremsIn, violationAmong } from "./theorems";

/** Terms and versions count from where the search starts. It gives up bounds that have more than `states`. */
const ALLOWANCES: readonly { terms: number; versions: number; reconfigures?: true; states: number }[] = [
  { terms: 0, versions: 0, states: Number.POSITIVE_INFINITY },
  { terms: 1, versions: 1, states: 50_000 },
  { terms: 1, versions: 2, states: 10_000 },
  { terms: 1, versions: 1, reconfigures: true, states: 10_000 },
  { terms: 2, versions: 1, states: 10_000 },
];

/** The bounds to try in turn, each with the most states that it may have. */
function boundsToTry({ params, start, settings }: Question): [Bounds, number][] {
  const { maxTerm, maxVersion, values, configurations, restarts = false, maxMessages } = settings;
  const held = start.cluster.nodes.map((node) => node.lastAcceptedState.value);
  const isFree = (maxTerm ?? maxVersion ?? values) === undefined;
  const distinct = new Map<string, [Bounds, number]>();
  for (const { terms, versions, reconfigures, states } of ALLOWANCES) {
    const bounds = {
      maxTerm: maxTerm ?? highestTerm(start.cluster) + terms,
      maxVersion: maxVersion ?? highestVersion(start.cluster) + versions,
      values: values ?? LETTERS.filter((letter) => !held.includes(letter)).slice(0, 1),
      configurations:
        configurations ?? (isFree && reconfigures ? candidateConfigurations(params.nodes).map(idsOf) : []),
      restarts,
      ...(maxMessages === undefined ? {} : { maxMessages }),
    };
    if (!distinct.has(JSON.stringify(bounds))) distinct.set(JSON.stringify(bounds), [bounds, states]);
  }
  return [...distinct.values()];
}

/** Nothing is reported before it has been replayed as the debugger replays it. */
function verified({ params, start, opening }: Question, theorems: PreVoteTheoremId[], steps: readonly Step[]): Finding {
  const violation = violationAmong(advanceAll(params, start, steps), theorems);
  if (!violation) throw new Error("A run that the search found does not replay");
  return { steps: steps.length > 0 ? [...opening, ...steps] : [], length: steps.length, property: violation.property };
}

const STATES_PER_SLICE = 20;

/** Looks for a run that breaks one of the pre-vote theorems that the request names. */
export function* searchPreVoting(
  request: SearchRequest,
  bytes: number,
  reduces: boolean,
  status: Status,
): Generator<void> {
  const theorems = preVoteTheoremsIn(request.search ?? {});
  const question = questionOf({ ...request, search: { ...request.search, properties: [] } });
  const report = (steps: readonly Step[] | null): void => {
    if (!steps || steps.length >= status.limit) return;
    status.finding = verified(question, theorems, steps);
    status.limit = steps.length;
  };
  for (const [bounds, maxStates] of boundsToTry(question)) {
    status.bounds = bounds;
    if (violationAmong(question.start, theorems)) return report([]);
    const earlierStates = status.states;
    const search = new PreVoteSearch(question, theorems, bounds, new Memory(bytes), reduces);
    const slices = search.explore();
    let isDone = false;
    while (!isDone && search.states <= maxStates) {
      for (let count = 0; count < STATES_PER_SLICE && !isDone; count++) isDone = slices.next().done === true;
      report(search.run);
      status.states = earlierStates + search.states;
      status.depth = Math.max(status.depth, search.depth);
      if (isDone && search.run) status.atLeast = search.run.length;
      if (isDone && !search.run) status.covered = { bounds, states: search.states };
      yield;
    }
    if (search.run) return;
  }
}
