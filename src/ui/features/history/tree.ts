import type { StateWithStatus } from "../../../analysis/commitStatus";
import { type Key, keyId } from "../../../model/clusterState";
import { parentOf } from "../../../model/messages";

/** A published state, or with `published` null, a state that some build on but nobody published: the initial one. */
export interface TreeNode {
  readonly id: string;
  readonly key: Key;
  readonly published: StateWithStatus | null;
  readonly parent: TreeNode | null;
  readonly children: TreeNode[];
}

/** One state, or several that are folded. */
export interface Row {
  readonly nodes: TreeNode[];
  /** The index of the row that it builds on. */
  readonly parent: number | null;
  lane: number;
}

const RECENT_STATES = 3;
const RECENT_BRANCHES = 2;
const SHORT_TREE = 7;

/** Parents come before their children. */
export function treeOf(states: readonly StateWithStatus[]): TreeNode[] {
  const nodes: TreeNode[] = [];
  const byKey = new Map<string, TreeNode[]>();
  const add = (key: Key, published: StateWithStatus | null, parent: TreeNode | null): TreeNode => {
    const rivals = byKey.get(keyId(key)) ?? [];
    const node = { id: `${keyId(key)} ${rivals.length}`, key, published, parent, children: [] };
    rivals.push(node);
    byKey.set(keyId(key), rivals);
    parent?.children.push(node);
    nodes.push(node);
    return node;
  };
  for (const published of states) {
    const { publication } = published;
    const candidates = byKey.get(keyId(parentOf(publication))) ?? [];
    const own = candidates.findLast((node) => node.published?.publication.from === publication.from);
    add(publication.state, published, own ?? candidates[0] ?? add(parentOf(publication), null, null));
  }
  return nodes;
}

/** The newest states, and the newest branches and lost commits, each with the fork that it comes from. */
function notable(nodes: readonly TreeNode[]): Set<TreeNode> {
  const ends = nodes.filter(({ children }) => children.length === 0).slice(-RECENT_BRANCHES);
  const lostCommits = nodes.filter(({ published }) => published?.status === "lostCommit").slice(-RECENT_BRANCHES);
  const shown = new Set([...nodes.slice(-RECENT_STATES), ...ends, ...lostCommits]);
  for (const end of [...ends, ...lostCommits]) {
    let fork = end.parent;
    while (fork && fork.children.length < 2) fork = fork.parent;
    for (const node of fork ? [fork, ...fork.children.slice(-RECENT_BRANCHES)] : []) shown.add(node);
  }
  return shown;
}

/** The line to the newest state that is not lost runs straight down; every other takes the first lane that is free. */
function assignLanes(rows: readonly Row[]): void {
  const isAlive = ({ nodes }: Row): boolean => nodes.some(({ published }) => published && published.status !== "lost");
  const heads = [rows.findLastIndex(isAlive), ...[...rows.keys()].reverse()];
  const taken: [top: number, bottom: number][][] = [];
  for (const head of heads) {
    const line: Row[] = [];
    let top = head;
    for (let row = rows[top]; row && row.lane < 0; row = rows[top]) {
      line.push(row);
      if (row.parent === null) break;
      top = row.parent;
    }
    if (line.length === 0) continue;
    const free = taken.findIndex((spans) => spans.every(([from, to]) => head <= from || top >= to));
    const lane = free >= 0 ? free : taken.push([]) - 1;
    taken[lane]?.push([top - 0.5, head + 0.5]);
    for (const row of line) row.lane = lane;
  }
}

/** Folds all that is neither notable nor wanted. */
export function rowsOf(nodes: readonly TreeNode[], isWanted: (node: TreeNode) => boolean): Row[] {
  const shown = nodes.length <= SHORT_TREE ? new Set(nodes) : notable(nodes);
  const isShown = (node: TreeNode): boolean => !node.parent || shown.has(node) || isWanted(node);
  const rows: Row[] = [];
  const rowOf = new Map<TreeNode, number>();
  /** By the row that they build on: the row of its folded children. */
  const folds = new Map<number | null, number>();
  for (const node of nodes) {
    const parent = (node.parent && rowOf.get(node.parent)) ?? null;
    const fold = node.parent && isShown(node.parent) ? folds.get(parent) : parent;
    if (!isShown(node) && typeof fold === "number") {
      rows[fold]?.nodes.push(node);
      rowOf.set(node, fold);
    } else {
      rowOf.set(node, rows.push({ nodes: [node], parent, lane: -1 }) - 1);
      if (!isShown(node)) folds.set(parent, rows.length - 1);
    }
  }
  assignLanes(rows);
  return rows;
}
