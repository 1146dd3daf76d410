import type { ReactNode } from "react";
import { modelRulesChanged } from "../../../model/missingRule";
import { useRun } from "../../kit/app";
import { Explore, useDamage } from "./Explore";
import { FindButton } from "./FindButton";

/** Under the theorems: the way into a run that breaks one, or else to such a run. */
export default function NextMove(): ReactNode {
  const { params } = useRun();
  const damage = useDamage();
  if (damage) return <Explore damage={damage} />;
  return modelRulesChanged(params).length > 0 && <FindButton />;
}
