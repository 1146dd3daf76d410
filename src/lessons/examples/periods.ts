import { bootstrapAll } from "../../analysis/shortcuts";
import { plainCluster } from "../../scenario/scenario";
import { commits, countsVote, publication, publishes, votes, wins, withSpares } from "../parts";
import { scripted } from "./script";

const first = publication(1, 1, 1);
const second = publication(1, 1, 2);

export const examples = scripted("Stable periods", [
  {
    id: "election-witness",
    title: "The witness of election_possible",
    summary: "On two nodes, the four steps by which the proof shows that a stable election can be won.",
    cluster: plainCluster(2),
    lines: [
      bootstrapAll,
      { kind: "beginElection", node: 1, term: 1, voters: [1, 2] },
      "Every hypothesis holds, so the theorem promises some execution that elects N1. These next steps are its witness.",
      votes(1, 1, 1),
      "First the candidate enters the term.",
      votes(2, 1, 1),
      "Then each voter does. By election_vote_accepted, N1 will count both votes.",
      countsVote(1, 1, 1),
      countsVote(1, 2, 1),
      "All of Q is counted, and by election_won N1 leads.",
    ],
  },
  {
    id: "stale-publication",
    title: "A stale publication spoils an election",
    summary: "Why a stable election excludes a state that is fresher than the candidate’s.",
    lines: [
      bootstrapAll,
      wins(1),
      commits(1, "a"),
      publishes(1, "b"),
      { kind: "stop", node: 1 },
      "The leader stops while 1.2 is still on its way.",
      { kind: "beginElection", node: 3, term: 2, voters: [2, 3] },
      "N2 and N3 both hold 1.1, so every hypothesis holds and N3 can win.",
      second.acceptedBy(2),
      "No rule of the protocol forbids this delivery, but the period excludes it. Here is why.",
      { kind: "endPeriod" },
      second.acceptedBy(2),
      "Outside the period N2 accepts 1.2, and is now fresher than the candidate.",
      votes(3, 3, 2),
      countsVote(3, 3, 2),
      votes(2, 3, 2),
      countsVote(3, 2, 2),
      "N3 must refuse the vote that it needs. One late message has spoiled the election.",
    ],
  },
  {
    id: "four-quorums",
    title: "Why a commit needs four quorums",
    summary: "Twice, all of Q acknowledges and nothing commits, because Q misses one of the four configurations.",
    cluster: withSpares(5),
    lines: [
      bootstrapAll,
      wins(1),
      publishes(1, "a", [1, 4, 5]),
      "1.1 changes the voters from N1, N2 and N3 to N1, N4 and N5.",
      { kind: "beginPublication", node: 1, voters: [1, 2] },
      "The theorem asks for a quorum of N1’s two configurations and of the state’s two. Q misses one: the state’s new voters.",
      ...first.storedBy(1, 2),
      "All of Q is counted, and nothing commits. publication_committed fails here, and hquorum did not hold.",
      { kind: "endPeriod" },
      ...first.storedBy(4),
      publishes(1, "b"),
      "N1 publishes 1.2 before it applies 1.1, so 1.2 still names the old voters as committed.",
      first.appliedBy(1),
      { kind: "beginPublication", node: 1, voters: [1, 4] },
      "N1 itself is done with the old voters, so Q again has three quorums of the four. Can the fourth matter?",
      second.acceptedBy(1),
      "It can. In accepting 1.2, N1 takes on its configurations, and the old voters count again.",
      second.acceptedBy(4),
      ...[1, 4].map(second.ackOf),
      "Once more all of Q is counted, and nothing commits.",
    ],
  },
]);
