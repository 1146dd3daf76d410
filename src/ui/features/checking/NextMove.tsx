import type { ReactNode } from "react";
import { preVoteChecksChanged } from "../../../model/missingCheck";
import { modelRulesChanged } from "../../../model/missingRule";
import { useRun } from "../../kit/app";
import { Explore } from "./Explore";
import { FindButton } from "./FindButton";
import { useDamage } from "./useDamage";

/** Under the theorems: the tools to explore a run that breaks one, or else a button that searches for one. */
export default function NextMove(): ReactNode {
  const { params } = useRun();
  const damage = useDamage();
  if (damage) return <Explore damage={damage} />;
  return modelRulesChanged(params).length + preVoteChecksChanged(params).length > 0 && <FindButton />;
}
