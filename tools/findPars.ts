// Finds the par of each challenge that is solved by a run: `npx tsx tools/findPars.ts [ID...]`.
import { readFileSync, writeFileSync } from "node:fs";
import { forbiddenBy } from "../src/analysis/limits";
import { lastFrame, replay } from "../src/engine/replay";
import { CHALLENGES } from "../src/lessons/challenges";
import type { Found } from "../src/lessons/challenges/par";
import { buildChallenge, type Challenge } from "../src/lessons/challenges/script";
import { type PageOf, pagesOf } from "../src/lessons/pages";
import { withImpliedSteps } from "../src/lessons/solutions";
import { highestTerm } from "../src/model/cluster";
import { idsOf } from "../src/model/nodeSet";
import { MODEL_RULE_IDS } from "../src/model/ruleIds";
import { candidateConfigurations, highestVersion } from "../src/search/bounds";
import type { Finding } from "../src/search/finding";
import { type Job, work } from "../src/search/jobs";
import type { SearchRequest } from "../src/search/question";
import { newStatus, type Status } from "../src/search/status";

// Counted in states and runs, so that every machine finds the same pars.
const MAX_STATES = 400_000;
const MAX_RUNS = 60_000;
const BYTES = 600e6;
const FILE = new URL("../src/lessons/challenges/pars.generated.json", import.meta.url);

/** Looks for a run of fewer than `limit` moves. */
function search(job: Job, limit: number): Status {
  const status = { ...newStatus(), limit };
  for (const _ of work(job, status)) if (status.states > MAX_STATES || status.runs > MAX_RUNS) break;
  return status;
}

function parOf(challenge: Challenge): Found {
  const scenario = buildChallenge(challenge);
  const task = pagesOf(scenario)[0] as PageOf<"task">;
  const { goal } = task;
  if (goal.kind === "execution") throw new Error(`The checker cannot search for the goal of ${challenge.id}.`);
  const opening = replay(scenario);
  const { cluster: start } = lastFrame(opening);
  const bounds = {
    maxTerm: highestTerm(start) + 2,
    maxVersion: highestVersion(start) + 2,
    values: ["b", "c"],
    configurations: start.nodes.length > 3 ? [] : candidateConfigurations(opening.params.nodes).map(idsOf),
    restarts: true,
  };
  const requests = (task.switchOff ? MODEL_RULE_IDS.map((rule) => [rule]) : [task.rulesOff ?? []]).map(
    (rulesOff): SearchRequest => ({
      cluster: { ...scenario.cluster, rulesOff },
      steps: task.steps,
      search: { ...bounds, goal },
      forbid: forbiddenBy(task.limits),
    }),
  );
  let best = null as { finding: Finding; request: SearchRequest } | null;
  const attempt = (job: Job, limit = best?.finding.length ?? Infinity): boolean => {
    const status = search(job, limit);
    if (status.finding) best = { finding: status.finding, request: job.request };
    return status.atLeast >= status.limit;
  };
  const prove = (request: SearchRequest, limit?: number): boolean =>
    attempt({ bytes: BYTES, kind: "exhaustive", reduces: true, mayGiveUp: false, request }, limit);
  // Most choices of a rule lead nowhere, so each is searched only as deep as the best needs.
  if (task.switchOff) {
    for (let limit = 2; !best; limit++) for (const request of requests) if (!best) prove(request, limit);
  } else for (const request of requests) attempt({ bytes: BYTES, kind: "guided", seed: 1, request });
  const isShortest = requests.map((request) => prove(request)).every(Boolean);
  if (!best) throw new Error(`The checker does not solve ${challenge.id}.`);
  const run = replay(best.request);
  const steps = withImpliedSteps(run.params, lastFrame(run), best.finding.steps);
  return { moves: best.finding.length, isShortest, bounds, rulesOff: run.setup.rulesOff ?? [], steps };
}

const asked = process.argv.slice(2);
const pars = JSON.parse(readFileSync(FILE, "utf8"));
const solvedByRuns = CHALLENGES.filter(({ puzzle }) => puzzle.kind === "task").map(({ id }) => id);
for (const challenge of CHALLENGES) {
  const { id } = challenge;
  if (!solvedByRuns.includes(id) || (asked.length > 0 && !asked.includes(id))) continue;
  pars[id] = parOf(challenge);
  console.log(`${id}: ${pars[id].moves} moves, ${pars[id].isShortest ? "the shortest" : "the best found"}`);
  const lines = solvedByRuns.filter((other) => pars[other]).map((other) => `"${other}":${JSON.stringify(pars[other])}`);
  writeFileSync(FILE, `{\n${lines.join(",\n")}\n}\n`);
}
