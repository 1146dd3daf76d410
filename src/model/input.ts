import { HANDLERS } from "./handlers/table";
import type { Message } from "./messages";

export type ModelKind = keyof typeof HANDLERS;

export const MODEL_KINDS = Object.keys(HANDLERS) as readonly ModelKind[];

export type ArgumentsOf<Kind extends ModelKind> = Parameters<(typeof HANDLERS)[Kind]["effect"]>[1];

/** What a handler is called with: a step whose defaults are filled in and whose message is looked up. */
export type Input<Kind extends ModelKind = ModelKind> = { [K in Kind]: { readonly kind: K } & ArgumentsOf<K> }[Kind];

export function inputFor(message: Message): Input<"join" | "publish" | "respond" | "commit"> {
  switch (message.kind) {
    case "join":
      return { kind: "join", message };
    case "publishRequest":
      return { kind: "publish", message };
    case "publishResponse":
      return { kind: "respond", message };
    case "applyCommit":
      return { kind: "commit", message };
  }
}
