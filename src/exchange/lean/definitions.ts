import type { ClusterState, Key } from "../../model/clusterState";
import type { CoordinationState } from "../../model/coordinationState";
import type { Message } from "../../model/messages";
import { difference, has, idsOf, NO_NODES, type NodeId, type NodeSet, setOf } from "../../model/nodeSet";
import { int, list, string, structure } from "./syntax";

/** A message as the Lean's `Message`, and the name of the structure or cluster state that it carries. */
interface NamedMessage {
  readonly term: string;
  readonly content: string;
}

type Votes = Pick<Record<keyof CoordinationState, readonly NodeId[]>, "joinVotes" | "publishVotes">;

/** The Lean keeps votes in a list, the newest first. */
const votesAfter = (earlier: readonly NodeId[], now: NodeSet): NodeId[] => [
  ...idsOf(difference(now, setOf(earlier))),
  ...earlier.filter((id) => has(now, id)),
];

/** Gives each value a name, and writes its definition at its first use. */
export class Definitions {
  private readonly names = new Map<string, string>();
  private readonly counts = new Map<string, number>();
  private readonly votes = new Map<NodeId, Votes>();
  /** For each message, the number of its latest send, counted from 1. */
  private readonly positions = new Map<string, number>();
  private sends = 0;

  constructor(private readonly write: (text: string) => void) {}

  private named(stem: string, type: string, fields: Readonly<Record<string, unknown>>): string {
    const key = `${stem} ${Object.values(fields).join()}`;
    const known = this.names.get(key);
    if (known) return known;
    const number = (this.counts.get(stem) ?? 0) + 1;
    this.counts.set(stem, number);
    this.names.set(key, `${stem}${number}`);
    this.write(structure(`${stem}${number}`, type, fields));
    return `${stem}${number}`;
  }

  configuration(set: NodeSet): string {
    if (set === NO_NODES) return ".EMPTY_CONFIG";
    const name = `config_${idsOf(set).join("_")}`;
    if (!this.names.has(name)) this.write(`def ${name} : VotingConfiguration := ⟨${list(idsOf(set))}, by decide⟩`);
    this.names.set(name, name);
    return name;
  }

  state(state: ClusterState): string {
    return this.named("state", "ClusterState String", {
      term: state.term,
      version: state.version,
      metadataVersion: state.metadataVersion,
      lastCommittedConfiguration: this.configuration(state.lastCommittedConfiguration),
      lastAcceptedConfiguration: this.configuration(state.lastAcceptedConfiguration),
      clusterManagerNode: state.clusterManagerNode === null ? "none" : `some ${state.clusterManagerNode}`,
      clusterUUIDKnown: state.clusterUUIDKnown,
      clusterUUIDCommitted: state.clusterUUIDCommitted,
      value: string(state.value),
    });
  }

  /** Call it for each step in turn, since the order of votes is not in the state. */
  node(node: CoordinationState): string {
    const earlier = this.votes.get(node.localNode);
    const joinVotes = votesAfter(earlier?.joinVotes ?? [], node.joinVotes);
    const publishVotes = votesAfter(earlier?.publishVotes ?? [], node.publishVotes);
    this.votes.set(node.localNode, { joinVotes, publishVotes });
    return this.named(`node${node.localNode}_`, "CoordinationState String", {
      localNode: `P.dn ${node.localNode}`,
      currentTerm: node.currentTerm,
      lastAcceptedState: this.state(node.lastAcceptedState),
      joinVotes: `⟨${list(joinVotes)}⟩`,
      startedJoinSinceLastReboot: node.startedJoinSinceLastReboot,
      electionWon: node.electionWon,
      lastPublishedVersion: node.lastPublishedVersion,
      lastPublishedConfiguration: this.configuration(node.lastPublishedConfiguration),
      publishVotes: `⟨${list(publishVotes)}⟩`,
    });
  }

  message(message: Message): NamedMessage {
    const sourceNode = `P.dn ${message.from}`;
    const keyFields = ({ term, version }: Key): Key => ({ term, version });
    switch (message.kind) {
      case "join": {
        const { term, lastAcceptedTerm, lastAcceptedVersion } = message;
        const fields = { sourceNode, targetNode: `P.dn ${message.to}`, term, lastAcceptedTerm, lastAcceptedVersion };
        const content = this.named("join", "Join", fields);
        return { content, term: `.join ${content}` };
      }
      case "publishRequest": {
        const content = this.state(message.state);
        const parent = `${message.parentTerm} ${int(message.parentVersion)}`;
        return { content, term: `.publishRequest ${message.from} ${content} ${parent}` };
      }
      case "publishResponse": {
        const content = this.named("response", "PublishResponse", { ...keyFields(message) });
        return { content, term: `.publishResponse ${message.from} ${message.to} ${content}` };
      }
      case "applyCommit": {
        const content = this.named("commit", "ApplyCommitRequest", { sourceNode, ...keyFields(message) });
        return { content, term: `.applyCommit ${content}` };
      }
    }
  }

  recordSend(message: Message): void {
    this.positions.set(this.message(message).term, ++this.sends);
  }

  /** A proof that a message was sent. The Lean's `sent` is a disjunction with one case for each send, the newest last. */
  sentProof(message: Message): string {
    const later = this.sends - (this.positions.get(this.message(message).term) ?? 0);
    // Written out, the cases would make a file grow with the square of its run.
    if (later > 2) return `by (iterate ${later} refine .inl ?_); exact .inr rfl`;
    return `${".inl <| ".repeat(later)}.inr rfl`;
  }
}
