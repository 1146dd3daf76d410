/** Reads what `ClusterFormationFailureHelper` writes every ten seconds while a node has no leader. */
import { idOf, type LoggedNode, type NodeList, nodeListAt, unlessElided } from "./descriptors";
import { words } from "./phrase";

/** What an election needs of one voting configuration. */
export interface Requirement {
  /** The readable ids. Bootstrap placeholders are not printed. */
  readonly ids: readonly string[];
  readonly votes: number;
  /** No id was cut, elided or redacted. */
  readonly isWhole: boolean;
  /** The configuration is known to hold placeholders too. */
  readonly hasPlaceholders: boolean;
}

export interface Warning {
  readonly situation:
    | "notEligible"
    | "noSetting"
    | "bootstrapList"
    | "detached"
    | "wasNotEligible"
    | "election"
    | "cut";
  /** The accepted configuration's, then the committed one's if that differs. */
  readonly requirements: readonly Requirement[];
  readonly bootstrapList: { readonly entries: readonly string[]; readonly isWhole: boolean } | null;
  /** The server's own verdict on `discovered`. */
  readonly isQuorum: boolean | null;
  readonly discovered: NodeList | null;
  /** The leaders that the discovered nodes say they follow. */
  readonly claimedLeaders: readonly LoggedNode[];
  readonly seeds: readonly string[] | null;
  /** The eligible members of the last state that the node accepted. */
  readonly lastKnown: NodeList | null;
  readonly term: number | null;
  readonly accepted: { readonly term: number; readonly version: number } | null;
}

const SITUATIONS: readonly (readonly [Warning["situation"], RegExp])[] = [
  ["notEligible", words`^ yet :`],
  ["detached", words`^ yet and this node was detached`],
  ["noSetting", words`^ yet, this node has not previously joined [^:]*?\] is empty on this node`],
  ["bootstrapList", words`^ yet, this node has not previously joined [^:]*?must discover`],
  ["wasNotEligible", words`^ or elected yet, an election requires (?:one or more nodes|a node with id \[STALE_STATE)`],
  ["election", words`^ or elected yet`],
];

const REQUIREMENT = new RegExp(
  words`(?:requires|and) (at least )?(a|two|\d+) nodes? with ids? (?:from )?\[((?:\[[^\]]*\]|[^[\]{;])*)(\])?`,
  "g",
);

function requirementOf([, atLeast, count, list = "", end]: RegExpExecArray): Requirement {
  const items = list.split(",");
  // The last item of a cut list may be half an id.
  if (!end) items.pop();
  const ids = [...new Set(items.map(idOf).filter((id) => id !== null))];
  const votes = count === "a" ? 1 : count === "two" ? 2 : Number(count);
  const isPlausible = atLeast ? ids.length > votes && ids.length < 2 * votes : ids.length === votes;
  return {
    ids,
    votes,
    isWhole: end !== undefined && ids.length === items.length && isPlausible,
    hasPlaceholders: /\d/.test(count ?? "") && ids.length < Math.max(3, 2 * votes - 2),
  };
}

const BOOTSTRAP_LIST = words`-eligible nodes \[(.*?)(?:(\] to bootstrap)|$)`;
const DISCOVERED = words`have (?:only )?discovered (possible quorum|non-quorum)? (\[)?`;
const VERDICT = words`which is (not )?a quorum`;
const CLAIMED = words`who claim current MASTER to be \[`;
const SEEDS = words`continue using \[((?:\[[^[\]]*\]|[^{;[\]])*)\][^{;\]]*from hosts providers`;
const LAST_KNOWN = words`from hosts providers and \[`;
const TERMS = words`node term (\d+), last-accepted version (\d+) in term (\d+)`;

function listAfter(pattern: RegExp, text: string): NodeList | null {
  const match = pattern.exec(text);
  return match?.[0].endsWith("[") ? nodeListAt(text.slice(match.index + match[0].length)) : null;
}

const itemsOf = (list: string): string[] => list.split(",").map((item) => item.trim());

function bootstrapListIn(text: string): Warning["bootstrapList"] {
  const [, list, end] = BOOTSTRAP_LIST.exec(text) ?? [];
  if (list === undefined) return null;
  const items = itemsOf(list).slice(0, end ? undefined : -1);
  const entries = [...new Set(items.filter(unlessElided))];
  return { entries, isWhole: end !== undefined && entries.length === items.length };
}

/** `text` follows “not discovered”. It may be cut anywhere. */
export function readWarning(text: string): Warning {
  const situation = SITUATIONS.find(([, pattern]) => pattern.test(text))?.[0] ?? "cut";
  const discovery = DISCOVERED.exec(text);
  const [newer, older] = [discovery?.[1], VERDICT.exec(text)];
  const [, term, version, acceptedTerm] = TERMS.exec(text) ?? [];
  const seeds = SEEDS.exec(text)?.[1];
  const head = text.slice(0, discovery?.index);
  return {
    situation,
    requirements: situation === "election" ? [...head.matchAll(REQUIREMENT)].slice(0, 2).map(requirementOf) : [],
    bootstrapList: situation === "bootstrapList" ? bootstrapListIn(head) : null,
    isQuorum: newer ? newer.startsWith("possible") : older && !older[1],
    discovered: listAfter(DISCOVERED, text),
    claimedLeaders: listAfter(CLAIMED, text)?.nodes ?? [],
    seeds: seeds === undefined ? null : itemsOf(seeds).filter(Boolean),
    lastKnown: listAfter(LAST_KNOWN, text),
    term: term ? Number(term) : null,
    accepted: version ? { term: Number(acceptedTerm), version: Number(version) } : null,
  };
}

/** The versions that print roles list the writer first. */
export function listedWriter({ discovered }: Warning): LoggedNode | null {
  const first = discovered?.nodes[0];
  return first && first.isEligible !== null ? first : null;
}
