/** The whole history that logs tell, however long. A run shows a span of it. */
import { paramsOf } from "../../engine/replay";
import type { NodeId } from "../../model/nodeSet";
import { InputError } from "../../scenario/inputError";
import type { NodeSetup } from "../../scenario/scenario";
import { formatCount } from "../../scenario/text";
import { LOG_LIMITS } from "../reader/limits";
import type { LogSource } from "../reader/lines";
import { causalOrder } from "./causalOrder";
import { type Entry, entriesOf, isTrace } from "./entries";
import { type Findings, findingsOf } from "./incidents";
import { Knowledge } from "./knowledge";
import { type NodeLog, nodeLogsOf } from "./nodeLogs";
import { changeOf, publicationsOf } from "./publications";
import { type Rebuilt, rebuild } from "./rebuild";
import { Recorder } from "./recorder";
import type { LeftOut, ReplayedNode } from "./result";
import { Roster } from "./roster";
import { withoutSpareSteps } from "./spareSteps";
import type { Taken } from "./steps";

export interface LogHistory extends Pick<Findings, "incidents" | "refusals"> {
  readonly setups: readonly NodeSetup[];
  readonly nodes: readonly ReplayedNode[];
  readonly length: number;
  /** Each has a step. */
  readonly steps: readonly Taken[];
  readonly leftOut: LeftOut;
  readonly assumesVoters: boolean;
  readonly callsLeftOut: number;
  /** Lines that do not say which node wrote them. */
  readonly namelessLines: number;
}

function levelOf(log: NodeLog | undefined): ReplayedNode["log"] {
  if (!log || log.lines.length === 0) return "none";
  return log.lines.some(isTrace) ? "trace" : "info";
}

/** DEBUG logs the votes without the voters. Where they do not fit the assumed voters, that is no fault of a server. */
function withoutMisleadingVotes(logs: readonly Entry[][], rebuildFrom: (logs: readonly Entry[][]) => Rebuilt): Rebuilt {
  const whole = rebuildFrom(logs);
  if (!whole.taken.some(({ differs, isCertain }) => differs && !isCertain)) return whole;
  const kept = logs.map((log) =>
    log.some(({ line }) => line && isTrace(line)) ? log : log.filter(({ line }) => line?.kind !== "call"),
  );
  const dropped = logs.flat().length - kept.flat().length;
  if (dropped === 0) return whole;
  const rest = rebuildFrom(kept);
  return { ...rest, callsLeftOut: rest.callsLeftOut + dropped };
}

/** Null if the logs show no election, publication or commit. */
function historyOf(recorder: Recorder): LogHistory | null {
  if (recorder.isFull) {
    const [lines, nodes] = [LOG_LIMITS.replayedLines, LOG_LIMITS.nodes].map(formatCount);
    throw new InputError(
      `A replay holds ${lines} lines about coordination and ${nodes} nodes, and these logs have more. Give fewer files, or a part of one.`,
    );
  }
  const logs = nodeLogsOf(recorder);
  const roster = new Roster(logs, recorder);
  const logOf = (node: NodeId): NodeLog | undefined => logs.find(({ member }) => member === roster.kept[node - 1]);
  const spares = logs.flatMap(({ member, successor }) => (roster.idOf(member) ? (successor?.member ?? []) : []));
  const setups = roster.kept.map((member, index) => ({
    id: index + 1,
    ...(!member.isEligible && { eligible: false }),
    ...(spares.includes(member) && { spare: true }),
  }));
  const publications = publicationsOf(logs, recorder, roster);
  const states = publications.inOrder();
  const entries = setups.map(({ id }) => {
    const log = logOf(id);
    return log ? entriesOf(log, id, roster, publications) : [];
  });
  if (states.length === 0 && !entries.flat().some(({ line }) => line?.kind === "call")) return null;
  const changes = states.map((publication) => {
    const { added, removed } = changeOf(publication, roster);
    return { publication, added: roster.setOf(added), removed: roster.setOf(removed) };
  });
  const params = paramsOf({ nodes: setups, bootstrapConfigurations: [] });
  const canCompare =
    states.every(({ isAnnounced, voters }) => !isAnnounced || voters) &&
    (states.length === 0 || states.some(({ voters }) => voters));
  const rebuildFrom = (given: readonly Entry[][]): Rebuilt =>
    rebuild(given, new Knowledge(params, publications, changes, given.flat()), { canCompare });
  const { taken, assumesVoters, callsLeftOut } = withoutMisleadingVotes(entries, rebuildFrom);
  const machines = roster.kept.map(({ name }) => name);
  const ordered = causalOrder(withoutSpareSteps(params, taken), (node) => machines.indexOf(machines[node - 1] ?? null));
  const steps = ordered.filter(({ step }) => step);
  if (steps.length === 0) return null;
  const { changes: counts, ...findings } = findingsOf(ordered, roster, publications);
  const { leftOut } = roster;
  return {
    ...findings,
    setups,
    nodes: roster.kept.map(({ name }, index) => ({ id: index + 1, name, log: levelOf(logOf(index + 1)) })),
    length: steps.length,
    steps,
    leftOut: { nodes: leftOut.length, eligible: leftOut.filter(({ isEligible }) => isEligible).length, ...counts },
    assumesVoters,
    callsLeftOut,
    namelessLines: recorder.stretches.reduce((count, { name, lines }) => count + (name === null ? lines.length : 0), 0),
  };
}

export async function readHistory(
  sources: Iterable<LogSource>,
  onBytes?: (count: number) => void,
): Promise<LogHistory | null> {
  const recorder = new Recorder();
  for (const source of sources) {
    await recorder.read(source, onBytes);
    if (recorder.isFull) break;
  }
  return historyOf(recorder);
}
