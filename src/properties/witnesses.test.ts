import { expect, test } from "vitest";
import { BLANK_STATE, keyId, patched } from "../model/clusterState";
import { init } from "../model/coordinationState";
import { keyOf } from "../model/messages";
import { setOf } from "../model/nodeSet";
import { REAL_RULES } from "../model/rules";
import { witnessOf } from "./audit";
import { PROPERTIES, PROPERTY_IDS } from "./catalogue";
import { factsOf } from "./facts";
import { currentPublication } from "./hypotheses";

const VOTERS = [1, 2, 3];
const params = {
  nodes: setOf([1, 2, 3, 4]),
  eligible: setOf(VOTERS),
  initConfs: [setOf(VOTERS)],
  strategy: "default",
  rules: REAL_RULES,
  rulesOff: new Set(),
};

function key(text) {
  const [term, version] = text.split(".").map(Number);
  return { term, version };
}
const state = (text, fields) =>
  patched(BLANK_STATE, {
    ...key(text),
    lastCommittedConfiguration: VOTERS,
    lastAcceptedConfiguration: VOTERS,
    ...fields,
  });

function join(from, to, term, holds = "0.0") {
  return { kind: "join", from, to, term, lastAcceptedTerm: key(holds).term, lastAcceptedVersion: key(holds).version };
}
function publication(from, text, parent, fields?) {
  const { term: parentTerm, version: parentVersion } = key(parent);
  return { kind: "publishRequest", from, state: state(text, fields), parentTerm, parentVersion };
}
const ack = (from, to, text) => ({ kind: "publishResponse", from, to, ...key(text) });
const commit = (from, text) => ({ kind: "applyCommit", from, ...key(text) });

/** N1 leads term 1 and has committed 1.1 with N2. N3 has seen nothing, and N4 is not eligible. */
const SOUND = {
  nodes: [
    {
      ...init(1, 1, state("1.1")),
      startedJoinSinceLastReboot: true,
      electionWon: true,
      joinVotes: setOf([1, 2]),
      lastPublishedVersion: 1,
      publishVotes: setOf([1, 2]),
    },
    { ...init(2, 1, state("1.1")), startedJoinSinceLastReboot: true },
    init(3, 0, state("0.0")),
    init(4, 0, BLANK_STATE),
  ],
  messages: [
    join(1, 1, 1),
    join(2, 1, 1),
    publication(1, "1.1", "0.0"),
    ack(1, 1, "1.1"),
    ack(2, 1, "1.1"),
    commit(1, "1.1"),
  ],
};

const sending = (...messages) => ({ ...SOUND, messages: [...SOUND.messages, ...messages] });
const changing = (id, fields) => ({
  ...SOUND,
  nodes: SOUND.nodes.map((node) => (node.localNode === id ? { ...node, ...fields } : node)),
});

function witnessText(id, { nodes, messages }) {
  const witness = witnessOf(PROPERTIES[id], { params, facts: factsOf(messages) }, nodes);
  if (!witness) return null;
  const name = (message) => `${message.kind} ${message.kind === "join" ? message.term : keyId(keyOf(message))}`;
  expect(witness.keys).toEqual(witness.messages.filter(({ kind }) => kind !== "join").map(keyOf));
  return [...witness.nodes.map((node) => `N${node}`).sort(), ...witness.messages.map(name).sort()].join(", ");
}

const twoStates = [
  sending(publication(1, "1.1", "0.0", { value: "other" })),
  "N1, publishRequest 1.1, publishRequest 1.1",
];

const FAILURES = {
  election_safety: [changing(2, { electionWon: true }), "N1, N2"],
  one_master_per_term: [sending(publication(2, "1.2", "1.1")), "N1, N2, publishRequest 1.1, publishRequest 1.2"],
  one_state_per_version: twoStates,
  leader_completeness: [sending(publication(3, "2.1", "0.0")), "N1, N3, applyCommit 1.1, publishRequest 2.1"],
  committed_linear: [
    sending(publication(3, "2.2", "0.0"), commit(3, "2.2")),
    "N1, N3, applyCommit 1.1, applyCommit 2.2",
  ],
  committed_versions: [sending(commit(3, "2.1")), "N1, N3, applyCommit 1.1, applyCommit 2.1"],
  committed_published: [sending(commit(1, "1.2")), "N1, applyCommit 1.2"],
  lastCommitted_committed: [
    changing(2, { lastAcceptedState: state("1.1", { lastCommittedConfiguration: [2] }) }),
    "N2",
  ],
  javaInvariant: [changing(1, { lastPublishedVersion: 0 }), "N1"],
  commit_has_committed_quorum: [
    sending(publication(1, "1.2", "1.1"), ack(1, 1, "1.2"), ack(4, 1, "1.2"), commit(1, "1.2")),
    "N1, publishRequest 1.2",
  ],
  idle_of_not_won: [changing(2, { lastPublishedVersion: 1 }), "N2"],
  won_started: [changing(1, { startedJoinSinceLastReboot: false }), "N1"],
  votes_started: [changing(3, { joinVotes: setOf([3]) }), "N3"],
  started_term_pos: [changing(3, { startedJoinSinceLastReboot: true }), "N3"],
  won_quorum: [changing(1, { joinVotes: setOf([1]) }), "N1"],
  not_won_no_quorum: [changing(2, { joinVotes: setOf([2, 3]) }), "N2"],
  joinVotes_sent: [changing(1, { joinVotes: setOf(VOTERS) }), "N1"],
  publishVotes_sent: [changing(1, { publishVotes: setOf(VOTERS) }), "N1"],
  term_le: [changing(3, { lastAcceptedState: state("1.1") }), "N3"],
  accepted_realizes: [changing(2, { lastAcceptedState: state("1.1", { lastAcceptedConfiguration: [2] }) }), "N2"],
  join_wf: [sending(join(3, 4, 1)), "N3, join 1"],
  join_term_le: [sending(join(3, 1, 1)), "N3, join 1"],
  join_unique: [sending(join(2, 3, 1)), "N2, join 1, join 1"],
  join_after_response: [sending(join(2, 3, 2, "0.0")), "N2, join 2, publishResponse 1.1"],
  response_le: [sending(ack(3, 1, "1.1")), "N3, publishResponse 1.1"],
  response_published: [sending(ack(2, 3, "1.1")), "N2, publishResponse 1.1"],
  pub_wf: [sending(publication(4, "2.2", "1.1")), "N4, publishRequest 2.2"],
  pub_parent: [sending(publication(1, "1.2", "1.1", { lastCommittedConfiguration: [1] })), "N1, publishRequest 1.2"],
  pub_unique: twoStates,
  pub_rooted: [sending(publication(1, "1.3", "1.2")), "N1, publishRequest 1.3"],
  pub_same_term: [sending(publication(1, "1.2", "0.0")), "N1, publishRequest 1.1, publishRequest 1.2"],
  pub_voters: [sending(join(3, 3, 2), publication(3, "2.2", "1.1")), "N3, publishRequest 2.2"],
  pub_election: [sending(join(3, 3, 2), join(2, 3, 2, "1.1"), publication(3, "2.1", "0.0")), "N3, publishRequest 2.1"],
  commit_quorum: [sending(publication(1, "1.2", "1.1"), ack(1, 1, "1.2"), commit(1, "1.2")), "N1, applyCommit 1.2"],
  won_unique: [changing(2, { electionWon: true }), "N1, N2"],
  pub_source_term: [changing(1, { electionWon: false }), "N1, publishRequest 1.1"],
  leader_pubs: [sending(publication(1, "1.2", "1.1")), "N1, publishRequest 1.2"],
  leader_inflight: [changing(1, { lastPublishedVersion: 2 }), "N1"],
  leader_settled: [changing(1, { lastPublishedConfiguration: setOf([1]) }), "N1"],
};

test.each(PROPERTY_IDS)("%s holds in a sound cluster, and names what breaks it in another", (id) => {
  const [cluster, witness] = FAILURES[id];
  expect(witnessText(id, SOUND)).toBeNull();
  expect(witnessText(id, cluster)).toBe(witness);
});

test("s is the latest of two publications with one key", () => {
  const { nodes, messages } = sending(publication(1, "1.1", "0.0", { value: "latest" }), publication(2, "1.1", "0.0"));
  expect(currentPublication({ nodes, sent: factsOf(messages).sent }, 1)?.state.value).toBe("latest");
});
