import { ExpressionError } from "../expressions/errors";
import { compileRule, type RuleEdits } from "../expressions/rules";
import { type EditableRuleId, GUARD_IDS, QUORUM_IDS } from "../model/ruleIds";
import type { Random } from "../random/random";

const COMPARISONS = ["<", "<=", "===", "!==", ">=", ">"];

/** A condition on the node that has the given name. */
const aboutNode = (random: Random, node: string): string =>
  random.pick([
    `${node}.currentTerm ${random.pick(COMPARISONS)} ${1 + random.below(2)}`,
    `${node}.lastAcceptedState.version ${random.pick(COMPARISONS)} ${node}.lastPublishedVersion`,
    `${node}.lastAcceptedState.term < ${node}.currentTerm`,
    `${node}.lastAcceptedState.value === "a"`,
    `${node}.electionWon`,
    `${node}.startedJoinSinceLastReboot`,
    `isBootstrapped(${node})`,
    `has(${node}.joinVotes, ${node}.localNode)`,
    `has(${node}.publishVotes, ${node}.localNode)`,
    `${node}.joinVotes === NO_NODES`,
    `${node}.publishVotes === NO_NODES`,
    `${node}.localNode === ${1 + random.below(3)}`,
  ]);

const aboutInput = (random: Random): string =>
  random.pick([
    "message.from === node.localNode",
    "message.from <= node.localNode",
    "candidate === node.localNode",
    'state.value === "b"',
    'message.state.value === "b"',
    "state.version === node.lastPublishedVersion + 1",
  ]);

function mutated(random: Random, text: string): string {
  const replaceOne = (pattern: RegExp, replace: (found: string) => string): string => {
    const matches = [...text.matchAll(pattern)];
    if (matches.length === 0) return text;
    const { 0: found, index } = random.pick(matches);
    return text.slice(0, index) + replace(found) + text.slice(index + found.length);
  };
  const condition = `${random.pick(["", "!"])}(${random.chance(0.3) ? aboutInput(random) : aboutNode(random, "node")})`;
  return random.pick([
    replaceOne(/[<>]=?(?= )|[!=]==/g, () => random.pick(COMPARISONS)),
    replaceOne(/[<>]=?(?= )|[!=]==/g, (found) => `${random.pick(["+", "-"])} 1 ${found}`),
    replaceOne(/\.(term|version)\b/g, (found) => (found === ".term" ? ".version" : ".term")),
    replaceOne(/&&|\|\|/g, (found) => (found === "&&" ? "||" : "&&")),
    `(${text}) || ${condition}`,
    `(${text}) && ${condition}`,
    random.pick(["true", `!(${text})`]),
  ]);
}

const randomQuorum = (random: Random): string =>
  random.pick([
    `sizeOf(intersection(configuration, votes)) ${random.pick([">=", ">=", "==="])} ${1 + random.below(3)}`,
    `hasQuorum(configuration, votes) ${random.pick(["&&", "||"])} has(votes, ${1 + random.below(3)})`,
    "votes === configuration",
  ]);

/** One rule, changed as a student might. `texts` are the real rules'. */
export function randomEdit(random: Random, texts: Readonly<Record<EditableRuleId, string>>): RuleEdits {
  if (random.chance(0.15)) return { [random.pick(QUORUM_IDS)]: randomQuorum(random) };
  const rule = random.pick(GUARD_IDS);
  for (;;) {
    const text = mutated(random, texts[rule]);
    try {
      compileRule(rule, text);
      if (text !== texts[rule]) return { [rule]: text };
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
    }
  }
}

export function randomInvariant(random: Random): string {
  const [first, second] = [aboutNode(random, "n"), aboutNode(random, "n")];
  return random.pick([
    `nodes.filter(n => ${first} && ${second}).length <= ${random.below(3)}`,
    `nodes.every(n => !(${first}) || ${second})`,
    `nodes.some(n => !(${first}))`,
    `nodes.every(n => nodes.every(m => n === m || !(${first}) || !(${aboutNode(random, "m")})))`,
    `joins.every(j => nodes.some(n => n.localNode === j.to && (n.currentTerm < j.term || ${first})))`,
    `responses.length < ${1 + random.below(2)} || nodes.some(n => ${first})`,
    `publications.every(p => p.from < 3 && nodes.some(n => n.lastAcceptedState !== p.state && !(${first})))`,
    `commits.length === 0 || nodes.every(n => ${first})`,
  ]);
}
