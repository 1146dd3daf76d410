import type { ClusterState } from "./clusterState";
import type { ApplyCommit, Join, Message, PublishRequest, PublishResponse } from "./messages";
import type { NodeId } from "./nodeSet";

interface Arguments {
  bootstrap: { readonly state: ClusterState };
  startJoin: { readonly candidate: NodeId; readonly term: number };
  join: { readonly message: Join };
  clientValue: { readonly state: ClusterState };
  publish: { readonly message: PublishRequest };
  respond: { readonly message: PublishResponse };
  commit: { readonly message: ApplyCommit };
  restart: { readonly state: ClusterState };
  restartAny: { readonly term: number; readonly state: ClusterState };
}

/** The nine constructors of the Lean's `Step`. */
export type ModelKind = keyof Arguments;

/** What a handler is called with: a step whose defaults are filled in and whose message is looked up. */
export type Input<Kind extends ModelKind = ModelKind> = { [K in Kind]: { readonly kind: K } & Arguments[K] }[Kind];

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
