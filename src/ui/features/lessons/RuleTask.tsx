import { type ReactNode, useState } from "react";
import { namesOf } from "../../../explain/names";
import { quotedRule, RULE_TITLES } from "../../../explain/rules/titles";
import { describeBounds } from "../../../explain/search";
import { REAL_RULE_TEXTS } from "../../../expressions/realRules";
import { compileRule, scopeOfRule } from "../../../expressions/rules";
import { type PageOf, pageNumberOf } from "../../../lessons/pages";
import { QUORUM_SIZES, settingIn } from "../../../lessons/rulePresets";
import { isAttemptAt, isRuleChecked, writeRules } from "../../../lessons/ruleTasks";
import { sizeOf } from "../../../model/nodeSet";
import type { EditableRuleId } from "../../../model/ruleIds";
import { sameEdits } from "../../../scenario/ruleChanges";
import { isToolAllowed } from "../../../scenario/tools";
import { edit, useDocument, useRun } from "../../kit/app";
import { ExpressionEditor } from "../../views/expression/ExpressionEditor";
import { Highlighted } from "../../views/expression/Highlighted";
import { Prose } from "../../views/lesson/Prose";
import RuleAnswers from "../../views/RuleAnswers";
import { SettingField } from "../../views/SettingField";
import { AnswerLink } from "./AnswerLink";
import { Overlap } from "./Overlap";
import { useRuleTaskStanding } from "./useRuleTaskStanding";
import { Verdict } from "./Verdict";

interface Props {
  readonly page: PageOf<"ruleTask">;
}

function RuleField({ page, rule }: Props & { readonly rule: EditableRuleId }): ReactNode {
  const { setup, params } = useRun();
  const number = useDocument(({ scenario }) => pageNumberOf(scenario));
  // A text that was still being typed when the page turned belongs to no other page.
  const onChange = (text: string, options: { readonly joinsLast: boolean }): void =>
    void edit(
      ({ scenario }) =>
        pageNumberOf(scenario) === number
          ? writeRules(scenario, page, { ...scenario.cluster.rules, [rule]: text })
          : scenario,
      options,
    );
  const size = page.sliders && QUORUM_SIZES.find((part) => part.rule === rule);
  if (size && settingIn(setup.rules ?? {}, size, params)) return <SettingField part={size} onChange={onChange} />;
  const label = page.write.length > 1 ? RULE_TITLES[rule] : "Your rule";
  return (
    <div className="flex w-full min-w-0 flex-col gap-1">
      <p className="text-xs font-medium text-muted">{label}</p>
      <ExpressionEditor
        label={label}
        value={setup.rules?.[rule] ?? REAL_RULE_TEXTS[rule]}
        scope={scopeOfRule(rule)}
        compile={(source) => compileRule(rule, source)}
        draftKey={`page ${number} ${rule}`}
        onChange={onChange}
      />
    </div>
  );
}

function Overlaps(): ReactNode {
  const { setup, params } = useRun();
  const [toElect, toCommit] = QUORUM_SIZES.map((part) => settingIn(setup.rules ?? {}, part, params));
  const voters = sizeOf(params.initConfs[0] ?? params.eligible);
  if (!toElect || !toCommit || Math.max(toElect, toCommit) > voters) return null;
  return (
    <>
      <Overlap title="An election and a commit" voters={voters} sizes={[toElect, toCommit]} />
      <Overlap title="Two elections" voters={voters} sizes={[toElect, toElect]} />
    </>
  );
}

/** A solution is only shown. It is for the learner to enter. */
function Help({ page, isSolved }: Props & { readonly isSolved: boolean }): ReactNode {
  const scenario = useDocument((state) => state.scenario);
  const [isHinted, setIsHinted] = useState(false);
  const [isShown, setIsShown] = useState(false);
  const mayHelp = isToolAllowed(scenario, "hints") && !isSolved;
  const { hint, solution } = page;
  return (
    <>
      <div aria-live="polite" className="flex flex-col gap-2 text-sm empty:-mt-2.5">
        {mayHelp && isHinted && <Prose text={`**Hint:** ${hint}`} />}
        {mayHelp &&
          isShown &&
          page.write.map((rule) => (
            <div key={rule}>
              <p className="text-xs text-muted">A solution{page.write.length > 1 && ` for ${quotedRule(rule)}`}</p>
              <code className="expression block">
                <Highlighted text={solution?.[rule] ?? REAL_RULE_TEXTS[rule]} />
              </code>
            </div>
          ))}
      </div>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-sm">
        {mayHelp && hint && (
          <button type="button" className="btn" aria-pressed={isHinted} onClick={() => setIsHinted(!isHinted)}>
            Hint
          </button>
        )}
        {mayHelp && solution && (
          <button type="button" className="link min-h-8" onClick={() => setIsShown(!isShown)}>
            {isShown ? "Hide the solution" : "Show a solution"}
          </button>
        )}
        {!sameEdits(page, scenario.cluster) && (
          <button
            type="button"
            className="link min-h-8"
            onClick={() => edit(({ scenario: open }) => writeRules(open, page, page.rules))}
          >
            Start again
          </button>
        )}
      </div>
    </>
  );
}

export default function RuleTask({ page }: Props): ReactNode {
  const scenario = useDocument((state) => state.scenario);
  const isSolved = useRuleTaskStanding() === "yes";
  const isChecked = isRuleChecked(scenario);
  if (!isAttemptAt(page, scenario.cluster)) return null;
  const { configurations = [], restarts = false } = page.bounds;
  const bounds = describeBounds({ ...page.bounds, configurations, restarts }, namesOf(scenario.cluster));
  return (
    <>
      <div className="peer flex flex-wrap items-end gap-x-4 gap-y-2">
        {page.write.map((rule) => (
          <RuleField key={rule} page={page} rule={rule} />
        ))}
      </div>
      <p className="hidden text-note font-semibold peer-has-aria-invalid:block">
        The results below are for the last version of your rule that had no error.
      </p>
      {page.sliders && <Overlaps />}
      <RuleAnswers />
      <div aria-live="polite" className="empty:-mt-2.5">
        {isSolved && scenario.lesson?.challenge === undefined && (
          <Verdict title="Done: safe and working, within the bounds." isGood explanation={page.explanation} />
        )}
      </div>
      <Help page={page} isSolved={isSolved} />
      {!isSolved && (
        <p className="border-l-3 border-ink pl-2 text-sm">
          <strong>Goal:</strong> safe and still working{page.steps.length > 0 && ` after step ${page.steps.length}`},
          with {bounds}.{!isChecked && " The checker is hidden here, so this page does not say whether it is met."}
        </p>
      )}
      {scenario.lesson?.exercise && page.points === undefined && (isSolved || !isChecked) && <AnswerLink />}
    </>
  );
}
