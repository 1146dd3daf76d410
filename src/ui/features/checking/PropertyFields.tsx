import type { ReactNode } from "react";
import { propertyTitle } from "../../../explain/properties";
import {
  CONJECTURE_ID,
  CONJUNCT_IDS,
  CORE_THEOREM_IDS,
  type PropertyName,
  THEOREM_IDS,
} from "../../../properties/catalogue";
import { PRE_VOTE_THEOREM_IDS } from "../../../properties/preVoteTheorems";
import { EXISTENCE_THEOREM_IDS } from "../../../properties/progressTheorems";
import { theoremsAtRisk } from "../../../search/preVote/theorems";
import { searchFormOf } from "../../../store/search/form";
import { app, useDocument } from "../../kit/app";
import { CheckField } from "../../kit/fields";
import { Disclosure } from "../../kit/Section";
import { useSearchForm } from "./useSearchForm";

export function PropertyFields(): ReactNode {
  const own = useSearchForm((state) => state.properties);
  const params = useDocument((state) => state.run.params);
  const atRisk = theoremsAtRisk(params);
  const chosen = own ?? atRisk;
  const kinds = [
    ...(CORE_THEOREM_IDS.some((id) => atRisk.includes(id)) ? ["five core"] : []),
    ...(PRE_VOTE_THEOREM_IDS.some((id) => atRisk.includes(id)) ? ["five pre-vote"] : []),
  ];
  const boxes = (ids: readonly PropertyName[]): ReactNode =>
    ids.map((id) => (
      <CheckField
        key={id}
        label={propertyTitle(id)}
        value={chosen.includes(id)}
        onChange={(isOn) =>
          searchFormOf(app).setState({ properties: isOn ? [...chosen, id] : chosen.filter((other) => other !== id) })
        }
      />
    ));
  return (
    <Disclosure title={own ? `Properties: ${own.length} chosen` : `Properties: the ${kinds.join(" and ")} theorems`}>
      {boxes(params.invariants?.map(({ name }) => name) ?? [])}
      {boxes([...THEOREM_IDS, ...EXISTENCE_THEOREM_IDS, CONJECTURE_ID])}
      <Disclosure title="Pre-voting">{boxes(PRE_VOTE_THEOREM_IDS)}</Disclosure>
      <Disclosure title="The inductive invariant">{boxes(CONJUNCT_IDS)}</Disclosure>
    </Disclosure>
  );
}
