import { type ReactNode, useMemo } from "react";
import { isClean } from "../../../analysis/conformance";
import type { Divergence } from "../../../analysis/differences";
import type { Frame } from "../../../engine/frame";
import { frameAt, lastFrame, type Run } from "../../../engine/replay";
import { changedRulesOf } from "../../../explain/premises";
import { quotedRule } from "../../../explain/rules/titles";
import { describeHolding } from "../../../explain/statusLine";
import { describeNextBreak, summariseBroken } from "../../../explain/violations";
import { sizeOf } from "../../../model/nodeSet";
import type { QuorumId } from "../../../model/quorum";
import type { RuleId } from "../../../model/ruleIds";
import { studiedIn } from "../../../scenario/studied";
import { listed } from "../../../scenario/text";
import { compareWith, useDocument } from "../../kit/app";
import { diagramHeight } from "../../views/diagram/lanes";
import { SpaceTimeDiagram } from "../../views/diagram/SpaceTimeDiagram";
import { ClusterPicture } from "../../views/picture/ClusterPicture";
import { Aside, Sentence } from "../../views/Sentence";
import { openBranch } from "./BranchControls";

interface Props {
  readonly name: string;
  /** Stands where the name would. */
  readonly heading: ReactNode;
  readonly run: Run;
  readonly divergence: Divergence | null;
  readonly step: number;
  /** The steps of the longer branch. */
  readonly total: number;
  readonly onScrub: (step: number) => void;
}

function Verdict({ run, frame }: { readonly run: Run; readonly frame: Frame }): ReactNode {
  const studied = useDocument(({ scenario }) => studiedIn(scenario));
  const broken = summariseBroken(run, frame, studied);
  const next = describeNextBreak(run, frame, studied);
  return (
    <p data-verdict className="truncate border-t px-4 py-1 lg:py-2" title={broken?.detail ?? next ?? undefined}>
      {broken ? (
        <b className="font-semibold text-danger">✕ {broken.title}</b>
      ) : !isClean(run, frame) ? (
        describeHolding(run, frame)
      ) : (
        <>
          <b className="text-good">✓</b> {next ? "Nothing is broken" : describeHolding(run, frame)}
          {next ? (
            <>
              {" "}
              yet. <b className="font-semibold text-danger">{next}</b>
            </>
          ) : (
            isClean(run, lastFrame(run)) && ", to the end"
          )}
        </>
      )}
    </p>
  );
}

const ruleList = (heading: string, rules: readonly (RuleId | QuorumId)[]): string[] =>
  rules.length > 0 ? [`${heading}: ${listed(rules.map(quotedRule))}`] : [];

export function ComparedBranch({ name, heading, run, divergence, step, total, onScrub }: Props): ReactNode {
  const frame = frameAt(run, Math.min(step, run.steps.length));
  const { off, edited } = changedRulesOf(run.setup);
  const changes = [...ruleList("Off", off), ...ruleList("Edited", edited)].join(". ");
  const flags = useMemo(() => (divergence ? [{ step: divergence.step, words: "they part" }] : []), [divergence]);
  const continueHere = (): void => {
    compareWith(null);
    openBranch(name, step);
  };
  return (
    // On a small screen the two timelines come last, so that both clusters are in sight at once.
    <section aria-label={name} className="flex min-h-0 min-w-0 flex-col max-lg:contents sideways:flex">
      <div className="flex items-center gap-2 border-b px-4 py-1 max-lg:border-t max-lg:[&>:is(button,select)]:min-h-7 lg:py-1.5">
        {heading}
        <p title={changes} className={`min-w-0 flex-1 truncate ${changes ? "text-off" : "text-muted"}`}>
          {changes || "Every rule is on"}
        </p>
        <button type="button" className="btn" onClick={continueHere}>
          Go on from here
        </button>
      </div>
      <div
        tabIndex={0}
        className="max-h-24 min-h-12 shrink-0 overflow-y-auto bg-canvas px-4 pt-1.5 lg:h-24 lg:pt-3 -outline-offset-2"
      >
        {step > frame.index && <p className="text-muted">This branch ended at step {frame.index}:</p>}
        <Sentence run={run} frame={frame} className="lg:text-lg/snug" />
        <p className="text-muted">
          <Aside run={run} frame={frame} />
        </p>
      </div>
      <ClusterPicture
        run={run}
        frame={frame}
        className="h-[max(14rem,50dvh-10.75rem)] sideways:h-[calc(100dvh-10.5rem)] bg-canvas lg:h-auto lg:min-h-0 lg:flex-1"
      />
      <Verdict run={run} frame={frame} />
      <p aria-hidden className="order-last truncate border-t px-4 pt-1.5 font-semibold lg:hidden sideways:hidden">
        {name}
      </p>
      <div
        className="shrink-0 pt-1 pr-2 max-lg:order-last lg:max-h-[28dvh] lg:border-t"
        style={{ height: diagramHeight(sizeOf(run.params.nodes)) }}
      >
        <SpaceTimeDiagram
          run={run}
          cursor={frame.index}
          flags={flags}
          span={total}
          onScrub={onScrub}
          label={`Timeline of ${name}`}
          className="size-full"
        />
      </div>
    </section>
  );
}
