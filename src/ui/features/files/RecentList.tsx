import { Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { counted } from "../../../scenario/text";
import {
  eraseProgress,
  type ForgottenProgress,
  forgottenProgress,
  progressOf,
  restoreProgress,
} from "../../../store/lessons/progress";
import { DAYS_DELETED, type SavedWork } from "../../../store/persistence/recent";
import { app, storeHook } from "../../kit/app";
import { IconButton } from "../../kit/IconButton";
import { Disclosure } from "../../kit/Section";

const FIRST_ROWS = 8;

const titleOf = ({ title }: SavedWork): string => title || "Untitled run";

const ROW_TEXT = "min-w-0 flex-1 px-2 py-1.5 text-left";

const sizeOf = ({ nodes, steps }: SavedWork): string => `${counted(nodes, "node")}, ${counted(steps, "step")}`;

interface SummaryProps {
  readonly title: string;
  readonly size: string;
  readonly time: number;
  readonly isDeleted?: boolean;
}

function Summary({ title, size, time, isDeleted }: SummaryProps): ReactNode {
  return (
    <>
      <span className={`block truncate font-medium ${isDeleted ? "text-muted line-through" : ""}`}>{title}</span>
      <span className="block truncate text-note text-muted">
        {size} · {new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
      </span>
    </>
  );
}

function DeletedRow({ onRestore, ...summary }: SummaryProps & { readonly onRestore: () => void }): ReactNode {
  return (
    <li className="flex items-center pr-2">
      <div className={ROW_TEXT}>
        <Summary {...summary} isDeleted />
      </div>
      <button type="button" className="btn" aria-label={`Restore ${summary.title}`} onClick={onRestore}>
        Restore
      </button>
    </li>
  );
}

interface RowProps {
  readonly work: SavedWork;
  readonly onOpen: (work: SavedWork) => void;
  readonly onDeleted: (work: SavedWork, isDeleted: boolean) => void;
}

function Row({ work, onOpen, onDeleted }: RowProps): ReactNode {
  const summary = { title: titleOf(work), size: sizeOf(work), time: work.deletedAt ?? work.savedAt };
  if (work.deletedAt) return <DeletedRow {...summary} onRestore={() => onDeleted(work, false)} />;
  return (
    <li className="flex items-center rounded-lg hover:bg-hover">
      <button type="button" className={ROW_TEXT} onClick={() => onOpen(work)}>
        <Summary {...summary} />
      </button>
      <IconButton icon={Trash2} title={`Delete ${summary.title}`} onClick={() => onDeleted(work, true)} />
    </li>
  );
}

const useProgress = storeHook(progressOf);

function ProgressRow({ forgotten }: { readonly forgotten: ForgottenProgress }): ReactNode {
  return (
    <DeletedRow
      title="Progress in the lessons"
      size={counted(Object.keys(forgotten.progress.pages).length, "lesson")}
      time={forgotten.deletedAt}
      onRestore={() => restoreProgress(app, forgotten)}
    />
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
  const forgotten = forgottenProgress(app, useProgress());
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
  const list = (shown: readonly SavedWork[], progress: readonly ForgottenProgress[] = []): ReactNode => (
    <ul className="-mx-2">
      {progress.map((each) => (
        <ProgressRow key={each.deletedAt} forgotten={each} />
      ))}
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
    const what = [
      deleted.length > 0 && counted(deleted.length, "deleted run"),
      forgotten.length > 0 && "the forgotten progress",
    ];
    if (!confirm(`Erase ${what.filter(Boolean).join(" and ")} for good? This cannot be undone.`)) return;
    for (const each of forgotten) eraseProgress(app, each);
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
      {deleted.length + forgotten.length > 0 && (
        <Disclosure title={`Deleted in the last ${DAYS_DELETED} days (${deleted.length + forgotten.length})`}>
          {list(deleted, forgotten)}
          <button type="button" className="link min-h-6 self-start" onClick={erase}>
            Erase these for good…
          </button>
        </Disclosure>
      )}
      {works.length > 0 && <Durability />}
    </>
  );
}
