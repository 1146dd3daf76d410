import { Menu } from "lucide-react";
import { lazy, type ReactNode, useEffect, useRef, useState } from "react";
import { isEdited } from "../../model/params";
import { EDITABLE_RULE_IDS } from "../../model/ruleIds";
import { LIMITS } from "../../scenario/limits";
import { counted } from "../../scenario/text";
import { setTitle } from "../../scenario/title";
import { useDocument } from "../kit/app";
import { CommandButton, commandsAt } from "../kit/CommandButton";
import { Late } from "../kit/Guarded";
import { IconButton } from "../kit/IconButton";
import { showCode } from "../kit/showCode";
import { showPanel } from "../kit/surfaces";
import { useRename } from "../kit/useTypedEdit";

const CommandMenu = lazy(() => import("./CommandMenu"));

function Title(): ReactNode {
  const title = useDocument((state) => state.scenario.title ?? "");
  const workId = useDocument((state) => state.workId);
  const renaming = useRename(title, setTitle);
  useEffect(() => {
    document.title = title ? `${title} · ZenScope` : "ZenScope";
  }, [title]);
  return (
    <input
      key={`${workId} ${title}`}
      aria-label="Title of this run"
      placeholder="Untitled run"
      defaultValue={title}
      maxLength={LIMITS.titleLength}
      className="input flex-1 truncate border-transparent bg-transparent text-muted hover:border-line focus:text-ink"
      {...renaming}
    />
  );
}

function RulesButton(): ReactNode {
  const params = useDocument((state) => state.run.params);
  const edited = EDITABLE_RULE_IDS.filter((rule) => isEdited(params, rule));
  const off = params.rulesOff.size;
  const count = off + edited.length;
  const look = count > 0 ? "border-off/50 bg-off-soft text-off" : "btn-quiet max-lg:hidden";
  const show = (): void => (off === 0 && edited[0] ? showCode(edited[0]) : showPanel("rules"));
  return (
    <button type="button" data-changed-rules={count > 0 || undefined} className={`btn ${look}`} onClick={show}>
      {count > 0 ? `${counted(count, "rule")} ${off === count ? "off" : off === 0 ? "edited" : "changed"}` : "Rules"}
    </button>
  );
}

function MoreMenu(): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  const [isOpen, setOpen] = useState(false);
  return (
    <div className="relative flex">
      <IconButton
        ref={button}
        icon={Menu}
        title="Menu"
        aria-haspopup="menu"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        onKeyDown={({ key }) => key === "ArrowDown" && setOpen(true)}
      />
      {isOpen && (
        <Late>
          <CommandMenu button={button} onClose={() => setOpen(false)} />
        </Late>
      )}
    </div>
  );
}

export function Header(): ReactNode {
  return (
    <header className="group/header flex h-13 shrink-0 items-center gap-1.5 border-b pr-2 pl-4">
      {/* A phone has no room for the name, the title and the count of changed rules. */}
      <h1 className="shrink-0 text-lg font-bold tracking-tight max-sm:group-has-data-changed-rules/header:sr-only">
        ZenScope
      </h1>
      <Title />
      <RulesButton />
      {commandsAt("header").map(({ id }) => (
        <CommandButton key={id} id={id} className="btn btn-quiet max-lg:hidden" />
      ))}
      <CommandButton id="share" className="btn btn-primary" />
      <MoreMenu />
    </header>
  );
}
