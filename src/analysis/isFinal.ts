import type { Key } from "../model/clusterState";
import { isCommitted } from "../model/sent";
import type { Facts } from "../properties/facts";
import { descends } from "../properties/lineage";

/** As `commitStatusesOf` has it, for one published state and at once: it is committed, or the latest commit builds on it. */
export const isFinal = ({ sent, lineage, highestCommit }: Facts, key: Key): boolean =>
  isCommitted(sent, key) || (key.term > 0 && highestCommit !== null && descends(lineage, highestCommit, key));
