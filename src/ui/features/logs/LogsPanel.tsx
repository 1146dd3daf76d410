import { type ReactNode, useMemo } from "react";
import { disagreementsIn } from "../../../analysis/conformance";
import { describeLeftOut } from "../../../explain/logSteps";
import { namesOf } from "../../../explain/names";
import type { Incident, Refusal } from "../../../logs/replay/result";
import { counted, formatCount, printable } from "../../../scenario/text";
import { isPartial } from "../../../store/logs/logs";
import { numberAmong, type OpenedReplay } from "../../../store/logs/replays";
import { currentDocument, goTo, notify, useDocument, useRun } from "../../kit/app";
import { Disclosure, Section } from "../../kit/Section";
import { showDialog, showPicture } from "../../kit/surfaces";
import { LogPrivacy } from "../../views/LogPrivacy";
import { StepLink } from "../../views/StepLink";
import { Incidents } from "./Incidents";
import { KeepText } from "./KeepText";
import LogsDialog from "./LogsDialog";
import { NodeTable } from "./NodeTable";
import { Refusals } from "./Refusals";
import { useLogs } from "./useLogs";
import { useReplay } from "./useReplay";

function Counts(): ReactNode {
  const { steps } = useRun();
  const leftOut = useDocument(({ scenario }) => describeLeftOut(scenario));
  const logged = steps.filter(({ line }) => line !== undefined).length;
  const inferred = steps.filter((step) => step.inferred).length;
  return (
    <p>
      {counted(logged, "step")} from log lines
      {inferred > 0 && `, and ${formatCount(inferred)} inferred: grey and dashed on the timeline`}. {leftOut}
    </p>
  );
}

/** What a link or a file still knows of the refusals. */
function Disagreements(): ReactNode {
  const run = useRun();
  const frames = useMemo(() => disagreementsIn(run), [run]);
  return (
    frames[0] && (
      <p role="note" className="callout">
        <b className="text-danger">✕ A server and the model disagree</b> on {counted(frames.length, "call")}, first at{" "}
        <StepLink step={frames[0].index} />.
      </p>
    )
  );
}

function Events({ replay, files }: OpenedReplay): ReactNode {
  const incidents = useMemo(() => replay.incidents.filter(({ step }) => step !== null), [replay]);
  const current = useDocument(({ frame }) => frame.step);
  const isOnOffer = useLogs((state) => state.files === files);
  const pick = ({ step }: Incident): void => {
    const number = step && numberAmong(currentDocument().run.steps, replay, step);
    if (number) goTo(number);
    else notify("That step is not in the open branch.");
    showPicture();
  };
  return (
    <Section title="Incidents">
      {isPartial(replay) && isOnOffer && (
        <button
          type="button"
          className="link min-h-6 self-start"
          onClick={() => showDialog(<LogsDialog first="replay" />)}
        >
          Choose another part of the logs…
        </button>
      )}
      <Incidents
        incidents={incidents}
        isMarked={({ step }) => Boolean(step && current && numberAmong([current], replay, step))}
        onPick={pick}
        className="max-lg:max-h-64 max-lg:overflow-y-auto"
      />
    </Section>
  );
}

function OpenRefusals({ replay }: OpenedReplay): ReactNode {
  const { steps } = useRun();
  const linkTo = ({ step }: Refusal): ReactNode => {
    const number = step && numberAmong(steps, replay, step);
    return number && <StepLink step={number} />;
  };
  return <Refusals refusals={replay.refusals} linkTo={linkTo} />;
}

export default function LogsPanel(): ReactNode {
  const opened = useReplay();
  const scenario = useDocument((state) => state.scenario);
  const names = namesOf(scenario.cluster);
  return (
    <>
      <Counts />
      {opened ? <OpenRefusals {...opened} /> : <Disagreements />}
      {opened && (
        <Disclosure title="Nodes and assumptions">
          <NodeTable nodes={opened.replay.nodes} nameInRun={({ id }) => names.node(id)} />
          <p className="text-note/snug">{printable(opened.replay.summary.join(" "))}</p>
        </Disclosure>
      )}

      <LogPrivacy scenario={scenario} />
      {opened && (
        <button type="button" className="link min-h-6 self-start" onClick={() => showDialog(<KeepText {...opened} />)}>
          Keep names or lines in the run…
        </button>
      )}

      {opened && <Events key={opened.replay.span.from} {...opened} />}
    </>
  );
}
