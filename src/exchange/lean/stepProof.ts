import type { Accepted } from "../../model/attempt";
import type { CoordinationState } from "../../model/coordinationState";
import type { ModelKind } from "../../model/input";
import { type Period, premiseName } from "../../model/periods";
import type { Definitions } from "./definitions";
import { int } from "./syntax";

/** What a period asks of a step beyond `Step`, as an argument of the constructor. */
export function periodConditions({ kind }: Period, step: ModelKind): string[] {
  const name = premiseName(kind, step);
  return name ? [`(${name} := by decide)`] : [];
}

/** The arguments of a step's constructor after the cluster and the node: its data, then its hypotheses by name. */
export function constructorArguments(
  definitions: Definitions,
  before: CoordinationState,
  { input, node, sent }: Accepted,
  after: string,
): (string | number)[] {
  const output = sent && definitions.message(sent).content;
  const handler = "(h := rfl)";
  switch (input.kind) {
    case "bootstrap": {
      const configuration = definitions.configuration(input.state.lastAcceptedConfiguration);
      const contract = ["(hX := by decide)", "(hcontract := by decide)", "(hconf := ⟨rfl, rfl⟩)"];
      return [configuration, definitions.state(input.state), after, ...contract, handler];
    }
    case "startJoin":
      return [input.candidate, input.term, after, `${output}`, "(hsrc := rfl)", handler];
    case "clientValue":
      return [`${output}`, after, `⟨${output}⟩`, "(hcontract := rfl)", handler];
    case "restart":
      return [definitions.state(input.state), "(hn := rfl)", "(hs := by decide)"];
    case "restartAny":
      return [input.term, definitions.state(input.state), "(hn := rfl)"];
  }
  const { content } = definitions.message(input.message);
  const wasSent = `(hsent := ${definitions.sentProof(input.message)})`;
  switch (input.kind) {
    case "join":
      return [content, after, String(node.joinVotes !== before.joinVotes), wasSent, "(hdest := rfl)", handler];
    case "publish": {
      const { from, parentTerm, parentVersion } = input.message;
      return [from, content, parentTerm, int(parentVersion), after, `${output}`, wasSent, handler];
    }
    case "respond":
      return [input.message.from, content, after, output ? `(some ${output})` : "none", wasSent, handler];
    case "commit":
      return [content, after, wasSent, handler];
  }
}
