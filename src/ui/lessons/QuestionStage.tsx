import { type ReactNode, useMemo } from "react";
import { openPageOf } from "../../lessons/pages";
import { withRulesOff } from "../../model/params";
import { GUARD_IDS } from "../../model/ruleIds";
import { findFlight } from "../../scenario/run/flights";
import { prospectOf } from "../../scenario/run/mail";
import { isDelivery } from "../../scenario/scenario";
import { useDocument } from "../../store/document";
import { useView } from "../../store/view";
import { ClusterPicture } from "../picture/ClusterPicture";
import { Sentence } from "../picture/Sentence";
import Reminder from "./Reminder";

/** The picture while a question is open. It previews nothing, and draws no message as one that would be refused. */
export function QuestionStage(): ReactNode {
  const { run, frame, scenario } = useDocument();
  const marks = useView((state) => state.marks);
  const page = openPageOf(scenario);
  const neutral = useMemo(() => {
    const coming = page?.kind === "question" ? (page.outcome ?? []).filter(isDelivery) : [];
    const asked = coming.map((step) => findFlight(frame.flights, step));
    const flying = frame.flights.flying.filter(
      (flight) => asked.includes(flight) || prospectOf(run.params, frame, flight) !== "dead",
    );
    return {
      run: { ...run, params: withRulesOff(run.params, [...GUARD_IDS, "round.open"]) },
      frame: { ...frame, flights: { ...frame.flights, flying } },
    };
  }, [run, frame, page]);
  return (
    <>
      <section aria-label="This step" tabIndex={0} className="h-23 shrink-0 overflow-y-auto px-4 pt-3 lg:px-6 2xl:h-32">
        <Sentence run={run} frame={frame} className="text-lg/snug lg:text-[1.35rem]/tight 2xl:text-3xl" />
      </section>
      <ClusterPicture {...neutral} marks={marks} className="lg:mb-7 lg:min-h-0 lg:flex-1" />
      <Reminder />
    </>
  );
}
