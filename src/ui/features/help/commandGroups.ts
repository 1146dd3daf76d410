import { currentDocument } from "../../kit/app";
import type { Command } from "../../kit/feature";
import { allCommands, isOffered } from "../../kit/registry";

const GROUPS: readonly Command["group"][] = ["Steps", "Network", "Time", "Explore", "Teach", "File", "View"];

/** The commands that the open scenario offers, by group. */
export function commandGroups(): { group: Command["group"]; commands: Command[] }[] {
  const offered = allCommands().filter((command) => isOffered(command, currentDocument()));
  return GROUPS.map((group) => ({ group, commands: offered.filter((command) => command.group === group) }));
}

/** One of the nine that deliver a message by its place in the list. */
export const isNumbered = ({ keys }: Command): boolean => /^\d$/.test(keys?.[0] ?? "");
