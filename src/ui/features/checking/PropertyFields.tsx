import type { ReactNode } from "react";
import { LAYER_THEOREMS } from "../../../explain/layerTheorems";
import { propertyTitle } from "../../../explain/properties";
import {
  CONJECTURE_ID,
  CONJUNCT_IDS,
  CORE_THEOREM_IDS,
  type PropertyName,
  THEOREM_IDS,
} from "../../../properties/catalogue";
import { EXISTENCE_THEOREM_IDS, isExistenceTheorem } from "../../../properties/progressTheorems";
import { searchFormOf } from "../../../store/search/form";
import { app } from "../../kit/app";
import { CheckField } from "../../kit/fields";
import { Disclosure } from "../../kit/Section";
import { useSearchForm } from "./useSearchForm";

export function PropertyFields(): ReactNode {
  const own = useSearchForm((state) => state.properties);
  const chosen: readonly PropertyName[] = own ?? CORE_THEOREM_IDS;
  const boxes = (ids: readonly PropertyName[]): ReactNode =>
    ids.map((id) => (
      <CheckField
        key={id}
        label={isExistenceTheorem(id) ? LAYER_THEOREMS[id].promise : propertyTitle(id)}
        value={chosen.includes(id)}
        onChange={(isOn) =>
          searchFormOf(app).setState({ properties: isOn ? [...chosen, id] : chosen.filter((other) => other !== id) })
        }
      />
    ));
  return (
    <Disclosure title={own ? `Properties: ${own.length} chosen` : "Properties: the five core theorems"}>
      {boxes([...THEOREM_IDS, ...EXISTENCE_THEOREM_IDS, CONJECTURE_ID])}
      <Disclosure title="The inductive invariant">{boxes(CONJUNCT_IDS)}</Disclosure>
    </Disclosure>
  );
}
