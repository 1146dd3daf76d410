import type { ComponentProps, ReactNode } from "react";
import { useDocument } from "../kit/app";
import { commandsAt } from "../kit/CommandButton";
import type { Command } from "../kit/feature";
import { keyName } from "../kit/keys";
import { Menu, type MenuItem } from "../kit/Menu";
import { canRun, isOffered } from "../kit/registry";

/** The commands of the menu by group, after those that a small screen's header has no room for. */
export default function CommandMenu(props: Pick<ComponentProps<typeof Menu>, "button" | "onClose">): ReactNode {
  const state = useDocument();
  const offered = (place: Command["place"]): Command[] => commandsAt(place).filter((item) => isOffered(item, state));
  const commands = offered("menu");
  const groups = [...new Set(commands.map(({ group }) => group))].map((name) =>
    commands.filter(({ group }) => group === name),
  );
  if (matchMedia("(width < 64rem)").matches) groups.unshift(offered("header"));
  const itemOf = (command: Command): MenuItem => ({
    title: command.title,
    shortcut: command.keys?.[0] && keyName(command.keys[0]),
    isEnabled: canRun(command, state),
    run: command.run,
  });
  return <Menu label="More commands" groups={groups.map((group) => group.map(itemOf))} {...props} />;
}
