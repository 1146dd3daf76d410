import { Menu } from "lucide-react";
import { Fragment, type ReactNode, useEffect } from "react";
import { setTitle } from "../../scenario/edits";
import { LIMITS } from "../../scenario/limits";
import { counted } from "../../scenario/text";
import { useDocument } from "../kit/app";
import { CommandButton, commandsAt } from "../kit/CommandButton";
import type { Command } from "../kit/feature";
import { IconButton } from "../kit/IconButton";
import { keyName } from "../kit/keys";
import { showPanel } from "../kit/surfaces";
import { useRename } from "../kit/useTypedEdit";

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
  const count = useDocument((state) => state.run.params.rulesOff.size);
  const look = count > 0 ? "border-off/50 bg-off-soft text-off" : "btn-quiet max-lg:hidden";
  return (
    <button type="button" className={`btn ${look}`} onClick={() => showPanel("rules")}>
      {count > 0 ? `${counted(count, "rule")} off` : "Rules"}
    </button>
  );
}

function MenuItem({ command, className = "" }: { readonly command: Command; readonly className?: string }): ReactNode {
  return (
    <CommandButton id={command.id} className={`btn btn-quiet w-full justify-between gap-6 font-normal ${className}`}>
      {command.title}
      {command.keys?.[0] && <kbd className="code max-lg:hidden">{keyName(command.keys[0])}</kbd>}
    </CommandButton>
  );
}

function MoreMenu(): ReactNode {
  const commands = commandsAt("menu");
  const groups = [...new Set(commands.map(({ group }) => group))];
  return (
    <>
      <IconButton icon={Menu} title="Menu" popoverTarget="menu" />
      <nav
        id="menu"
        popover="auto"
        aria-label="More commands"
        className="inset-auto top-12 right-2 w-88 max-w-[calc(100vw-1rem)] max-h-[calc(100dvh-4rem)] overflow-y-auto rounded-xl border bg-surface p-1.5 text-ink shadow-xl"
        onClickCapture={({ currentTarget }) => currentTarget.hidePopover()}
      >
        {commandsAt("header").map((command) => (
          <MenuItem key={command.id} command={command} className="lg:hidden" />
        ))}
        {groups.map((group, index) => (
          <Fragment key={group}>
            <hr className={`my-1 ${index === 0 ? "lg:hidden" : ""}`} />
            {commands.map((command) => command.group === group && <MenuItem key={command.id} command={command} />)}
          </Fragment>
        ))}
      </nav>
    </>
  );
}

export function Header(): ReactNode {
  return (
    <header className="flex h-13 shrink-0 items-center gap-1.5 border-b pr-2 pl-4">
      <h1 className="shrink-0 text-lg font-bold tracking-tight">ZenScope</h1>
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
