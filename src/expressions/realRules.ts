import preVote from "../model/preVote.ts?raw";
import quorum from "../model/quorum.ts?raw";
import { EDITABLE_RULE_IDS, type EditableRuleId } from "../model/ruleIds";

const handlers = import.meta.glob<string>("../model/handlers/*.ts", { query: "?raw", import: "default", eager: true });

const MODEL_SOURCE = [preVote, quorum, ...Object.values(handlers)].join("\n");

/** A rule is an entry `id: (arguments) => body,` of a table, and only the body's later lines are indented further. */
function bodyOf(rule: EditableRuleId): string {
  const body = new RegExp(`^  "?${rule}"?: \\(.*?\\) =>\\s+((?:.|\\n {4})+),$`, "m").exec(MODEL_SOURCE)?.[1];
  if (!body) throw new Error(`The model's source has no rule ${rule}`);
  return body.replaceAll("\n    ", "\n");
}

/** Each rule's text, cut out of the model's own source when the app is built. */
export const REAL_RULE_TEXTS = Object.fromEntries(EDITABLE_RULE_IDS.map((rule) => [rule, bodyOf(rule)])) as Readonly<
  Record<EditableRuleId, string>
>;
