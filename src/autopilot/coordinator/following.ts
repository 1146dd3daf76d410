import type { NodeId } from "../../model/nodeSet";
import { Checker } from "./checker";
import type { Server } from "./server";

/** All that a follower does unasked is check its leader. */
export class Following extends Checker {
  readonly name = "follower";

  constructor(server: Server, leader: NodeId) {
    const { node } = server;
    super(
      server,
      leader,
      "leader",
      ({ role }) => role?.name === "leader" && role.acceptsCheckFrom(node),
      (cause) => {
        server.take({ kind: "loseLeader", node, leader, cause });
        server.becomeCandidate();
      },
    );
  }
}
