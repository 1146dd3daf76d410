import { isBuiltIn, type PropertyId, type PropertyName } from "../properties/catalogue";
import { LAYER_THEOREMS } from "./layerTheorems";

export interface PropertyText {
  readonly title: string;
  readonly says: string;
}

const text = (title: string, says: string): PropertyText => ({ title, says });

export const PROPERTY_TEXTS: Readonly<Record<PropertyId, PropertyText>> = {
  election_safety: text("One leader per term", "No two leaders are in the same term."),
  one_master_per_term: text("One publisher per term", "All of a term’s publications come from one node."),
  one_state_per_version: text("One state per version", "A term and a version name just one published state."),
  leader_completeness: text(
    "New leaders keep what was committed",
    "Every publication builds on everything committed in earlier terms.",
  ),
  committed_linear: text("Committed history never forks", "Of any two committed states, one builds on the other."),
  committed_versions: text("Committed versions only rise", "A later term commits higher versions."),
  committed_published: text("Only published states are committed", "Every commit names a state that was published."),
  lastCommitted_committed: text(
    "Committed voters really were committed",
    "An eligible node’s committed voters come from its bootstrap or from a committed state.",
  ),
  javaInvariant: text(
    "Each node is consistent",
    "The assertions that OpenSearch makes about a node’s own fields hold.",
  ),
  commit_has_committed_quorum: text(
    "Old voters acknowledge every commit",
    "A majority of a committed state’s old voters acknowledged it. False, and harmlessly so.",
  ),
  idle_of_not_won: text(
    "Only a leader is publishing",
    "Any other node has published nothing and holds no acknowledgements.",
  ),
  won_started: text("A leader won since its restart", "It has entered a term since it last started."),
  votes_started: text(
    "No votes from before a restart",
    "A node that holds votes has entered a term since it last started.",
  ),
  started_term_pos: text("No votes in term 0", "A node that has voted is in term 1 or above."),
  won_quorum: text("A leader has a majority", "Its votes are a majority of its old voters and of its new ones."),
  not_won_no_quorum: text(
    "A majority makes a leader",
    "A node with a majority of its old and of its new voters has won.",
  ),
  joinVotes_sent: text(
    "Counted votes are sound",
    "Each was sent for this term by an eligible node whose state was no fresher.",
  ),
  publishVotes_sent: text(
    "Counted acknowledgements are sound",
    "Each was sent by an eligible node for the leader’s latest publication.",
  ),
  term_le: text("No state from a future term", "An eligible node’s accepted term is at most its current term."),
  accepted_realizes: text(
    "Accepted states are real",
    "An eligible node’s state has the voters of a bootstrap, or of its publication.",
  ),
  join_wf: text("Votes go to eligible nodes", "No vote is for a node that may not lead."),
  join_term_le: text("Voters remember their term", "No eligible node is below a term that it has voted in."),
  join_unique: text("One vote per term", "An eligible node votes at most once in a term."),
  join_after_response: text(
    "Votes report what was accepted",
    "A vote reports a state no older than any that its sender acknowledged in earlier terms.",
  ),
  response_le: text(
    "Acknowledged states are kept",
    "An eligible node holds a state at least as new as any it acknowledged, and is in that term or later.",
  ),
  response_published: text("Acknowledgements answer publications", "Each goes to a node that published that state."),
  pub_wf: text(
    "Publications are well formed",
    "Each comes from an eligible node, follows its parent in term and version, and at first keeps the bootstrap voters.",
  ),
  pub_parent: text(
    "Voters change one step at a time",
    "A publication’s parent was published, and its voters follow from the parent’s.",
  ),
  pub_unique: text(
    "Each version is published once",
    "Two publications with one term and version are the same message.",
  ),
  pub_rooted: text("History has a beginning", "Every publication descends from an initial state."),
  pub_same_term: text("A term’s history is a line", "Of two publications of one term, one builds on the other."),
  pub_voters: text(
    "Publishers were elected",
    "A majority of a publication’s old and new voters voted for its publisher.",
  ),
  pub_election: text(
    "A term starts from a fresh enough state",
    "Its first publication’s parent is no older than what a majority of voters reported.",
  ),
  commit_quorum: text(
    "Commits had a majority",
    "A majority acknowledged each committed state: of the new voters, and of the old unless its parent retired them.",
  ),
  won_unique: text("One winner per term", "At most one eligible node leads a term or has published in it."),
  pub_source_term: text(
    "No term is won twice",
    "A node that published in its term still leads it, or can count no more votes in it.",
  ),
  leader_pubs: text(
    "A leader knows its term’s publications",
    "It is past each of them, builds on each, and has votes from a majority of their voters.",
  ),
  leader_inflight: text(
    "A pending publication is the leader’s own",
    "It was built on the leader’s accepted state, with matching voters.",
  ),
  leader_settled: text(
    "An idle leader is up to date",
    "It holds its own latest state, or nothing is published in its term yet.",
  ),
};

/** An invariant of the scenario's own goes by its name. */
export function propertyTitle(name: PropertyName): string {
  if (isBuiltIn(name)) return PROPERTY_TEXTS[name].title;
  return Object.hasOwn(LAYER_THEOREMS, name) ? LAYER_THEOREMS[name as keyof typeof LAYER_THEOREMS].promise : name;
}
