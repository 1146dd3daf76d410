import type { ReactNode } from "react";
import { useDocument } from "./app";
import type { Command } from "./feature";
import { keyName } from "./keys";
import { allCommands, canRun, commandById, isOffered } from "./registry";

interface Props {
  readonly id: string;
  readonly className?: string;
  /** Shown in place of the command's words. */
  readonly icon?: ReactNode;
  readonly children?: ReactNode;
}

export function CommandButton({ id, className = "btn", icon, children }: Props): ReactNode {
  const command = commandById(id);
  const state = useDocument((now) => (isOffered(command, now) ? canRun(command, now) : "hidden"));
  if (state === "hidden") return null;
  const key = command.keys?.[0];
  return (
    <button
      type="button"
      className={className}
      disabled={!state}
      aria-label={icon ? command.title : undefined}
      title={key ? `${command.title} (${keyName(key)})` : command.title}
      data-repeats={command.repeats}
      onClick={command.run}
    >
      {icon ?? children ?? command.label ?? command.title}
    </button>
  );
}

export const commandsAt = (place: Command["place"]): Command[] =>
  allCommands().filter((command) => command.place === place);
