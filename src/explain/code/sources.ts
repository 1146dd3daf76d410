// Lines are those of the pinned commits. The Java's commit is the one that the Lean transcribes.
const LEAN = "https://github.com/pitimespi/prove2me/blob";
const JAVA =
  "https://github.com/opensearch-project/OpenSearch/blob/b2a54ba5c0defba3d1d20423e911d4bf920bab19/server/src/main/java/org/opensearch/cluster/coordination";

/** A name in the Lean or the Java, and where it stands. */
export interface Source {
  readonly name: string;
  readonly url: string;
}

const inFile =
  (file: string) =>
  (name: string, from: number, to?: number): Source => ({ name, url: `${file}#L${from}${to ? `-L${to}` : ""}` });

export const leanNode = inFile(
  `${LEAN}/e5a22113cee7d6ef1ec9dfc1099f3fc0eaae9870/Definitions/Def_OpenSearchCoordination.lean`,
);
export const leanCluster = inFile(
  `${LEAN}/71ded6b6ea0907c86e09e9a455f9178b135633ef/Definitions/Def_OpenSearchSafety.lean`,
);
export const leanPreVote = inFile(
  `${LEAN}/16bd3b0b76aaf9cf2b55ff901dc779ebba5f863d/Definitions/Def_OpenSearchPreVote.lean`,
);
export const javaNode = inFile(`${JAVA}/CoordinationState.java`);
export const javaPreVote = inFile(`${JAVA}/PreVoteCollector.java`);
export const javaClass = (name: string): Source => ({ name, url: `${JAVA}/${name}.java` });

/** What a part of the protocol is called elsewhere. Null where there is no such part. */
export interface Counterparts {
  readonly lean: Source | null;
  readonly java: Source | null;
  readonly raft: string | null;
  readonly paxos: string | null;
}

export const counterparts = (
  lean: Source | null,
  java: Source | null,
  raft: string | null = null,
  paxos: string | null = null,
): Counterparts => ({ lean, java, raft, paxos });
