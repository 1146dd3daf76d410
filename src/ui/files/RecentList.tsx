import { Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { readLink } from "../../scenario/link";
import { counted } from "../../scenario/text";
import { saveNow } from "../../store/autosave";
import { openScenario } from "../../store/document";
import { forgetWork, type KeptWork, recentWork } from "../../store/recent";
import { IconButton } from "../widgets/IconButton";

const FIRST_ROWS = 8;

export function RecentList({ attempt }: { readonly attempt: (opening: Promise<void>) => void }): ReactNode {
  const [works, setWorks] = useState<readonly KeptWork[] | "blocked" | null>(null);
  const [rows, setRows] = useState(FIRST_ROWS);
  const [doomed, setDoomed] = useState<string | null>(null);
  useEffect(() => {
    saveNow()
      .then(recentWork)
      .then(setWorks, () => setWorks("blocked"));
  }, []);
  if (works === null) return null;
  if (works === "blocked") return <p className="text-muted">This browser’s storage is blocked, so nothing is kept.</p>;
  if (works.length === 0)
    return <p className="text-muted">Runs that you change or open are kept here, in this browser.</p>;
  return (
    <>
      <ul className="-mx-2">
        {works.slice(0, rows).map(({ id, fragment, title, nodes, steps, savedAt }) => (
          <li key={id} className="flex items-center rounded-lg hover:bg-hover">
            <button
              type="button"
              className="min-w-0 flex-1 px-2 py-1.5 text-left"
              onClick={() => attempt(readLink(fragment).then(openScenario))}
            >
              <span className="block truncate font-medium">{title || "Untitled run"}</span>
              <span className="text-note text-muted">
                {counted(nodes, "node")}, {counted(steps, "step")} ·{" "}
                {new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
              </span>
            </button>
            {doomed === id ? (
              <button type="button" className="btn" onClick={() => forgetWork(id).then(recentWork).then(setWorks)}>
                Delete for good
              </button>
            ) : (
              <IconButton icon={Trash2} title={`Delete ${title || "Untitled run"}`} onClick={() => setDoomed(id)} />
            )}
          </li>
        ))}
      </ul>
      {works.length > rows && (
        <button type="button" className="link self-start" onClick={() => setRows(rows * 4)}>
          {counted(works.length - rows, "older run")}
        </button>
      )}
    </>
  );
}
