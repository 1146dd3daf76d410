import type { Invariant } from "../model/params";

/** Expressions to start from, each under its meaning in plain words. */
export const INVARIANT_EXAMPLES: readonly Invariant[] = [
  { name: "Never two leaders", holds: "nodes.filter(n => n.electionWon).length <= 1" },
  {
    name: "A commit is on a majority",
    holds: `commits.every(c => 2 * nodes.filter(n => n.lastAcceptedState.term > c.term || (n.lastAcceptedState.term === c.term && n.lastAcceptedState.version >= c.version)).length > nodes.length)`,
  },
  {
    name: "Nobody votes twice in a term",
    holds: "joins.every(a => joins.every(b => a.from !== b.from || a.term !== b.term || a.to === b.to))",
  },
  {
    name: "Every publication’s version is new",
    holds: "publications.every(a => publications.every(b => a === b || a.state.version !== b.state.version))",
  },
];

export const WATCH_EXAMPLES: readonly Invariant[] = [
  { name: "Who leads", holds: "nodes.filter(n => n.electionWon)" },
  { name: "Who is behind in term", holds: "nodes.filter(n => nodes.some(m => m.currentTerm > n.currentTerm))" },
  { name: "How many commits", holds: "commits.length" },
  { name: "The votes of term 1", holds: "joins.filter(j => j.term === 1)" },
];

export const BREAKPOINT_EXAMPLES: readonly Invariant[] = [
  { name: "A node leads", holds: "nodes.some(n => n.electionWon)" },
  { name: "Two nodes lead", holds: "nodes.filter(n => n.electionWon).length >= 2" },
  { name: "Every node is in term 2 or later", holds: "nodes.every(n => n.currentTerm >= 2)" },
  { name: "Three states are committed", holds: "commits.length >= 3" },
];
