import type { ReactNode } from "react";
import { LAYER_THEOREMS } from "../../../explain/layerTheorems";
import { PRE_VOTE_THEOREM_IDS } from "../../../properties/preVoteTheorems";
import { useDocument } from "../../kit/app";
import { Section } from "../../kit/Section";
import { Tick } from "../../kit/Tick";
import { Checks } from "./Checks";

export default function PreVoteTheorems(): ReactNode {
  const violations = useDocument((state) => state.frame.layerViolations);
  return (
    <Section title="Pre-voting">
      <ul className="flex flex-col gap-1.5">
        {PRE_VOTE_THEOREM_IDS.map((id) => (
          <Tick key={id} id={id} state={violations.some(({ property }) => property === id) ? "violated" : "holds"}>
            {LAYER_THEOREMS[id].promise} <span className="code inline-block">{id}</span>
          </Tick>
        ))}
      </ul>
      <Checks />
    </Section>
  );
}
