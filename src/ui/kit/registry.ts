import { create } from "zustand";
import { isToolAllowed, type Tool } from "../../scenario/tools";
import type { DocumentState } from "../../store/document";
import { currentDocument } from "./app";
import type { Command, Feature, Panel, SlotFill, SlotProps } from "./feature";

let features: readonly Feature[] = [];
let panels: readonly Panel[] = [];
const waiting: (() => void)[] = [];

/** Empty until the commands have loaded, just after the first picture. */
export const useCommands = create<readonly Command[]>(() => []);

export const orderOf = ({ order = 50 }: { readonly order?: number }): number => order;

const inOrder = <Item extends { order?: number }>(items: Item[]): Item[] =>
  items.sort((a, b) => orderOf(a) - orderOf(b));

function withUniqueIds<Item extends { id: string }>(kind: string, items: Item[]): Item[] {
  const repeated = items.find(({ id }, index) => items.findIndex((other) => other.id === id) < index);
  if (repeated) throw new RangeError(`Two ${kind} have the id ${repeated.id}`);
  return items;
}

/** Called once, before the first render, which waits for what it gives. */
export function register(all: readonly Feature[]): Promise<unknown> {
  features = all;
  panels = withUniqueIds("panels", inOrder(all.flatMap((feature) => feature.panels ?? [])));
  return Promise.all(all.map((feature) => feature.start?.()));
}

export function registerCommands(all: Command[]): void {
  useCommands.setState(withUniqueIds("commands", inOrder(all)), true);
  for (const action of waiting.splice(0)) action();
}

export const allCommands = useCommands.getState;

/** A key or a click may come before the commands do. */
export function onceCommandsLoad(action: () => void): void {
  if (allCommands().length > 0) action();
  else waiting.push(action);
}

export const allPanels = (): readonly Panel[] => panels;

export function fillsOf<Name extends keyof SlotProps>(name: Name): SlotFill<Name>[] {
  return inOrder(features.flatMap(({ slots }) => (slots?.[name] ? [slots[name] as SlotFill<Name>] : [])));
}

export const isOffered = ({ tool }: { tool?: Tool }, { scenario }: DocumentState): boolean =>
  !tool || isToolAllowed(scenario, tool);

export const canRun = (command: Command, state: DocumentState): boolean =>
  isOffered(command, state) && (command.isEnabled?.(state) ?? true);

export function commandById(id: string): Command {
  const command = allCommands().find((other) => other.id === id);
  if (!command) throw new RangeError(`There is no command ${id}`);
  return command;
}

export const runCommand = (id: string): void =>
  onceCommandsLoad(() => {
    const command = commandById(id);
    if (canRun(command, currentDocument())) command.run();
  });
