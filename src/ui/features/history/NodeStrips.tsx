import { memo, type ReactNode } from "react";
import { isChosenSafe, safelyChosen } from "../../../analysis/chosen";
import { isFinal } from "../../../analysis/isFinal";
import type { Chosen } from "../../../engine/chosen";
import type { StateLog } from "../../../engine/stateLog";
import { namesOf, stateName } from "../../../explain/names";
import { compareKeys, keyId, sameKey } from "../../../model/clusterState";
import { idsOf } from "../../../model/nodeSet";
import { useDocument } from "../../kit/app";
import { fitName } from "../../kit/textFit";
import { StateChip } from "./StateChip";

const COLUMNS = 5;
const NAME_SIZE = 12;
const NAME_WIDTH = 52;

function newest(log: StateLog | null | undefined): StateLog[] {
  const entries: StateLog[] = [];
  for (let entry = log; entry && entries.length <= COLUMNS; entry = entry.previous) entries.push(entry);
  return entries;
}

interface StripProps {
  readonly name: string;
  readonly shortName: string;
  readonly log: StateLog | null | undefined;
  /** The keys of the columns, with spaces between. */
  readonly columns: string;
  /** Likewise, the keys that are committed. */
  readonly committed: string;
  readonly chosen: Chosen;
}

const Strip = memo(function Strip({ name, shortName, log, columns, committed, chosen }: StripProps): ReactNode {
  const entries = newest(log);
  const keys = columns.split(" ");
  const isInView = (entry: StateLog): boolean => keys.includes(keyId(entry.state));
  const chip = ({ state, appliedAt }: StateLog): ReactNode => (
    <StateChip
      stateKey={state}
      look={
        appliedAt || committed.split(" ").includes(keyId(state))
          ? "solid"
          : chosen.has(keyId(state))
            ? "outlined"
            : "dashed"
      }
      label={`${name} ${appliedAt ? "applied" : "accepted"} ${stateName(state)}`}
      className="block w-full text-[11px]! tracking-tight"
    >
      {keyId(state)}
      {appliedAt && " ✓"}
    </StateChip>
  );
  return (
    <tr className="h-7">
      <th
        scope="row"
        title={name}
        aria-label={name}
        className="w-14 overflow-hidden text-left text-xs font-semibold whitespace-nowrap"
      >
        {shortName}
        {entries.some((entry) => !isInView(entry)) && <span className="font-normal text-muted"> …</span>}
      </th>
      {log && isInView(log) ? (
        Array.from({ length: COLUMNS }, (_, column) => {
          const entry = entries.find(({ state }) => keyId(state) === keys[column]);
          return (
            <td key={keys[column] ?? column} className="px-px">
              {entry && chip(entry)}
            </td>
          );
        })
      ) : (
        <td colSpan={COLUMNS} className="px-px text-xs text-muted">
          <div className="flex items-center gap-2">
            {log && <div className="w-1/5">{chip(log)}</div>}
            {log ? "is far behind" : "nothing yet"}
          </div>
        </td>
      )}
    </tr>
  );
});

/** The last states that each node accepted, one column to a state. */
export const NodeStrips = memo(function NodeStrips(): ReactNode {
  const logs = useDocument((state) => state.frame.logs);
  const setup = useDocument((state) => state.run.setup);
  const nodes = useDocument((state) => state.run.params.nodes);
  const chosen = useDocument(({ run, frame }) => safelyChosen(run.params, frame));
  const marksChosen = useDocument(({ run, frame }) => isChosenSafe(run.params, frame));
  const entries = Object.values(logs).flatMap(newest);
  const states = [...new Set(entries.map(({ state }) => state))];
  const committed = useDocument(({ frame }) =>
    states
      .filter((state) => isFinal(frame.audit.facts, state))
      .map(keyId)
      .join(" "),
  );
  const columns = states
    .sort(compareKeys)
    .filter((state, index, all) => !all.slice(index + 1, index + 2).some((next) => sameKey(state, next)))
    .slice(-COLUMNS)
    .map(keyId)
    .join(" ");
  const { node: nameOf } = namesOf(setup);
  const names = idsOf(nodes).map(nameOf);
  return (
    <>
      <table className="w-full table-fixed">
        <tbody>
          {idsOf(nodes).map((id) => (
            <Strip
              key={id}
              name={nameOf(id)}
              shortName={fitName(nameOf(id), names, NAME_SIZE, NAME_WIDTH)}
              log={logs[id]}
              columns={columns}
              committed={committed}
              chosen={chosen}
            />
          ))}
        </tbody>
      </table>
      <p className="term-0 flex flex-wrap gap-x-3 text-xs text-muted *:flex *:items-center *:gap-1.5">
        <span>
          <span className="h-3 w-5 rounded-sm border border-dashed border-term bg-term-soft" /> accepted
        </span>
        {marksChosen && (
          <span>
            <span className="h-3 w-5 rounded-sm border-3 border-term bg-term-soft" /> chosen
          </span>
        )}
        <span>
          <span className="h-3 w-5 rounded-sm bg-term" /> committed (✓ applied here)
        </span>
      </p>
    </>
  );
});
