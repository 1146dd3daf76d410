import { Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { counted } from "../../../scenario/text";
import { DAYS_DELETED, type SavedWork } from "../../../store/persistence/recent";
import { app } from "../../kit/app";
import { IconButton } from "../../kit/IconButton";
import { Disclosure } from "../../kit/Section";

const FIRST_ROWS = 8;

const titleOf = ({ title }: SavedWork): string => title || "Untitled run";

function Summary({ work }: { readonly work: SavedWork }): ReactNode {
  const { nodes, steps, savedAt, deletedAt } = work;
  return (
    <>
      <span className={`block truncate font-medium ${deletedAt ? "text-muted line-through" : ""}`}>
        {titleOf(work)}
      </span>
      <span className="block truncate text-note text-muted">
        {counted(nodes, "node")}, {counted(steps, "step")} ·{" "}
        {new Date(deletedAt ?? savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
      </span>
    </>
  );
}

interface RowProps {
  readonly work: SavedWork;
  readonly onOpen: (work: SavedWork) => void;
  readonly onDeleted: (work: SavedWork, isDeleted: boolean) => void;
}

function Row({ work, onOpen, onDeleted }: RowProps): ReactNode {
  const look = "min-w-0 flex-1 px-2 py-1.5 text-left";
  return work.deletedAt ? (
    <li className="flex items-center pr-2">
      <div className={look}>
        <Summary work={work} />
      </div>
      <button
        type="button"
        className="btn"
        aria-label={`Restore ${titleOf(work)}`}
        onClick={() => onDeleted(work, false)}
      >
        Restore
      </button>
    </li>
  ) : (
    <li className="flex items-center rounded-lg hover:bg-hover">
      <button type="button" className={look} onClick={() => onOpen(work)}>
        <Summary work={work} />
      </button>
      <IconButton icon={Trash2} title={`Delete ${titleOf(work)}`} onClick={() => onDeleted(work, true)} />
    </li>
  );
}

function Durability(): ReactNode {
  const [isLasting, setLasting] = useState(false);
  useEffect(() => void app.environment.isPersistent().then(setLasting), []);
  return (
    <p className="text-note text-muted">
      {isLasting
        ? "These stay in this browser until its site data is cleared."
        : "The browser may clear these when space is short, after some days without a visit, or when a private window closes."}{" "}
      Save a file of what you cannot lose.
    </p>
  );
}

interface Props {
  readonly attempt: (opening: Promise<void>) => void;
}

export function RecentList({ attempt }: Props): ReactNode {
  const [works, setWorks] = useState<readonly SavedWork[] | "blocked" | null>(null);
  const [rows, setRows] = useState(FIRST_ROWS);
  // A run deleted just now keeps its row, so that no other slides under the pointer.
  const [justDeleted, setJustDeleted] = useState<readonly string[]>([]);
  const refresh = (): Promise<void> => app.persistence.list().then(setWorks, () => setWorks("blocked"));
  useEffect(() => void refresh(), []);
  if (works === null) return null;
  if (works === "blocked") return <p className="text-muted">This browser’s storage is blocked, so nothing is kept.</p>;

  const listed = works.filter(({ id, deletedAt }) => !deletedAt || justDeleted.includes(id));
  const deleted = works.filter((work) => !listed.includes(work));
  const setDeleted = (work: SavedWork, isDeleted: boolean): void => {
    setJustDeleted([...justDeleted, work.id]);
    void app.persistence.recent.setDeleted(work, isDeleted).then(refresh);
  };
  const list = (shown: readonly SavedWork[]): ReactNode => (
    <ul className="-mx-2">
      {shown.map((work) => (
        <Row
          key={work.id}
          work={work}
          onOpen={({ id }) => attempt(app.persistence.reopen(id))}
          onDeleted={setDeleted}
        />
      ))}
    </ul>
  );
  const erase = (): void => {
    if (!confirm(`Erase ${counted(deleted.length, "deleted run")} for good? This cannot be undone.`)) return;
    void Promise.all(deleted.map(({ id }) => app.persistence.recent.erase(id))).then(refresh);
  };
  return (
    <>
      {listed.length === 0 ? (
        <p className="text-muted">Runs that you change or open are listed here.</p>
      ) : (
        list(listed.slice(0, rows))
      )}
      {listed.length > rows && (
        <button type="button" className="link self-start" onClick={() => setRows(rows * 4)}>
          {counted(listed.length - rows, "older run")}
        </button>
      )}
      {deleted.length > 0 && (
        <Disclosure title={`Deleted in the last ${DAYS_DELETED} days (${deleted.length})`}>
          {list(deleted)}
          <button type="button" className="link min-h-6 self-start" onClick={erase}>
            Erase these for good…
          </button>
        </Disclosure>
      )}
      {works.length > 0 && <Durability />}
    </>
  );
}
