/** What each function of the expression language gives. */
export const HELPER_MEANINGS: Readonly<Record<string, string>> = {
  sizeOf: "How many nodes the set has.",
  has: "Whether the node is in the set.",
  intersection: "The nodes in both sets.",
  union: "The nodes in either set.",
  difference: "The nodes of the first set that are not in the second.",
  hasQuorum: "Whether more than half of the configuration is among the votes.",
  versionOrMetadataVersion: "The state’s version; in term 0, its metadata version.",
  isBootstrapped: "Whether the node’s state has new voters.",
  isReconfiguring: "Whether the state’s old and new voters differ.",
  initialStateContract:
    "Whether the node has no history, and the state has term 0, the node’s version and some voters.",
  isZen1Takeover: "Whether a state of term 0 names another leader than the accepted one, as the older protocol allows.",
  restartState:
    "Whether the key, the voters and the UUID flags are kept, or a node that never joined a cluster stays blank.",
  electionQuorum: "Whether the votes are a quorum that elects in one configuration, by the run’s own rules.",
  publishQuorum: "Whether the votes are a quorum that commits in one configuration, by the run’s own rules.",
  isElectionQuorum: "Whether the votes elect among the state’s old and new voters, and meet the election strategy.",
  roundVotes: "The senders of the round’s recorded answers that count.",
  noFresher: "Whether the answer reports an earlier term than the state’s, or the same term and no higher version.",
};
