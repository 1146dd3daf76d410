import { type ReactNode, useMemo } from "react";
import { movesBetween, type Scored, scoreRepair, showOff, solvedBy } from "../../../lessons/challenges/score";
import { againstPar, describeScore, explainPar } from "../../../lessons/challenges/words";
import { openPageOf } from "../../../lessons/pages";
import { cameWithWork } from "../../../store/lessons/bests";
import { app, openScenario, useDocument } from "../../kit/app";
import { Disclosure } from "../../kit/Section";
import { LinkField } from "../../views/lesson/LinkField";
import { Prose } from "../../views/lesson/Prose";
import { openChallenge } from "./openChallenge";
import { type OpenChallenge, useBests, useChallenge, useClaim } from "./useChallenge";
import { Verdict } from "./Verdict";

function ShowOff({ challenge, best }: Pick<OpenChallenge, "challenge"> & { readonly best: Scored }): ReactNode {
  const scenario = useMemo(() => showOff(challenge, best), [challenge, best]);
  return <LinkField label="A link to your best solution" scenario={scenario} />;
}

function Solved({ challenge, par, solution }: OpenChallenge & { readonly solution: Scored }): ReactNode {
  const best = useBests((bests) => bests[challenge.id]);
  const isOthers = solution.score < (best?.score ?? Infinity) && cameWithWork(app, solution);
  const showPar = (): void => {
    openScenario(solvedBy(challenge, par.path), { isBuiltIn: true });
  };
  return (
    <Verdict
      title={`Solved in ${describeScore(challenge, solution.score)}, ${againstPar(solution.score, par)}.`}
      isGood
    >
      <div className="flex flex-col gap-1.5 text-sm">
        {isOthers && <p>This solution was here when the run was opened, so it is not kept as your best.</p>}
        <div className="flex flex-wrap gap-x-3">
          <button type="button" className="link min-h-6" onClick={() => openChallenge(challenge)}>
            {isOthers ? "Try it yourself" : "Try it again"}
          </button>
          {solution.score > par.score && (
            <button type="button" className="link min-h-6" onClick={showPar}>
              Show a solution at par
            </button>
          )}
        </div>
      </div>
    </Verdict>
  );
}

/** Under a challenge: the score so far, the par and the learner's best. */
export default function ChallengeResult(): ReactNode {
  const open = useChallenge();
  const { scenario, run, cursor, workId } = useDocument();
  const best = useBests((bests) => (open ? bests[open.challenge.id] : undefined));
  const claim = useClaim();
  const page = openPageOf(scenario);
  if (!open || !page) return null;
  const { challenge, par, solution } = open;
  const { hint } = challenge.puzzle;
  const isSolved = solution && (page.kind === "ruleTask" || cursor >= solution.path.steps.length);
  const soFar =
    page.kind === "ruleTask" ? scoreRepair(page, run.setup.rules).score : movesBetween(run, page.steps.length, cursor);
  return (
    <>
      <div aria-live="polite" className="empty:-mt-2.5">
        {isSolved && claim === undefined && <Solved {...open} solution={solution} />}
      </div>
      <div key={workId} className="flex flex-col gap-1 text-sm">
        <p className="tabular-nums">
          <strong>Par:</strong> {describeScore(challenge, par.score)},{" "}
          {par.isProven ? "the fewest within the checker’s bounds" : "the best known"}.{" "}
          {!isSolved && `So far: ${soFar}. `}
          {best && `Your best: ${best.score}.`}
        </p>
        {best && (
          <Disclosure title="Show off your best">
            <ShowOff challenge={challenge} best={best} />
          </Disclosure>
        )}
        {hint && !isSolved && (
          <Disclosure title="Hint">
            <Prose text={hint} />
          </Disclosure>
        )}
        <Disclosure title="How it is scored">
          {explainPar(challenge, par).map((words) => (
            <p key={words}>{words}</p>
          ))}
        </Disclosure>
      </div>
    </>
  );
}
