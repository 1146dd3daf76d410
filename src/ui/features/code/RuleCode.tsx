import { diffWordsWithSpace } from "diff";
import { BookOpen, Pencil, RotateCcw } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { RULE_COUNTERPARTS } from "../../../explain/code/counterparts";
import { HELPER_MEANINGS } from "../../../explain/code/helpers";
import type { Test } from "../../../explain/code/stepCode";
import { RULE_PURPOSES } from "../../../explain/rules/purposes";
import { RULE_TITLES } from "../../../explain/rules/titles";
import type { Span } from "../../../expressions/errors";
import { REAL_RULE_TEXTS } from "../../../expressions/realRules";
import { compileRule, scopeOfRule } from "../../../expressions/rules";
import { isAwaitingTask } from "../../../lessons/ruleTasks";
import { isOff } from "../../../model/params";
import type { EditableRuleId, RuleId } from "../../../model/ruleIds";
import { useDocument } from "../../kit/app";
import { IconButton } from "../../kit/IconButton";
import { ExpressionEditor } from "../../views/expression/ExpressionEditor";
import { Highlighted, WithCode } from "../../views/expression/Highlighted";
import { editRules, resetRules, useCanEdit } from "./editRules";
import { OtherNames } from "./OtherNames";

/** The words that only the real text has, and those that only the edited one has. */
function differenceOf(real: string, edited: string): { removed: Span[]; added: Span[] } {
  const parts = diffWordsWithSpace(real, edited);
  const spansOf = (kind: "added" | "removed", other: "added" | "removed"): Span[] => {
    let to = 0;
    return parts.flatMap((part) => {
      if (!part[other]) to += part.value.length;
      return part[kind] && part.value.trim() ? { from: to - part.value.length, to } : [];
    });
  };
  return { removed: spansOf("removed", "added"), added: spansOf("added", "removed") };
}

function Meanings({ text }: { readonly text: string }): ReactNode {
  const called = new Set(text.match(/\w+(?=\s*\()/g));
  return Object.entries(HELPER_MEANINGS).map(
    ([name, meaning]) =>
      called.has(name) && (
        <p key={name} className="text-xs text-muted">
          <code className="font-mono text-call">{name}</code> {meaning}
        </p>
      ),
  );
}

/** What it means here that the rule is true, and that it is false. */
export type Outcomes = readonly [string, string];

function Result({
  test,
  outcomes: [ifTrue, ifFalse],
}: {
  readonly test: Test;
  readonly outcomes: Outcomes;
}): ReactNode {
  if (test.isTrue) return <span className="font-semibold text-good">✓ {ifTrue}</span>;
  if (test.passes) return <span className="font-semibold text-off">false, but a rule is off</span>;
  return <span className="font-semibold text-ink">✕ {ifFalse}</span>;
}

interface Props {
  readonly rule: EditableRuleId;
  /** One for a guard; for a quorum, one for each configuration. None where the step does not get this far. */
  readonly tests: readonly (Test & { readonly voters?: string })[];
  /** A step's values are on show. */
  readonly hasStep: boolean;
  readonly outcomes: Outcomes;
  readonly isEditing: boolean;
  readonly onEdit: (rule: EditableRuleId | null) => void;
}

/** One rule: its text with a step's values, how it differs from the real one, and its editor. */
export function RuleCode({ rule, tests, hasStep, outcomes, isEditing, onEdit }: Props): ReactNode {
  const edited = useDocument(({ run }) => run.setup.rules?.[rule]);
  const off = useDocument(({ run }) => isOff(run.params, rule as RuleId));
  const isWithheld = useDocument(({ scenario }) => isAwaitingTask(scenario, rule)) && edited !== undefined;
  const canEdit = useCanEdit();
  const [showsNames, setShowsNames] = useState(false);
  const editButton = useRef<HTMLButtonElement>(null);
  const editor = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = editor.current;
    if (!isEditing || !element) return;
    // Its text and its faults make it grow.
    const observer = new ResizeObserver(
      () => element.matches(":focus-within") && element.scrollIntoView({ block: "nearest" }),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, [isEditing]);
  const real = REAL_RULE_TEXTS[rule];
  const text = edited ?? real;
  const difference = useMemo(() => (edited === undefined ? null : differenceOf(real, edited)), [real, edited]);
  const title = RULE_TITLES[rule];
  const protects = RULE_PURPOSES[rule];
  const stops = tests.some(({ passes }) => !passes);
  const [first] = tests;
  const finish = (): void => {
    editButton.current?.focus();
    onEdit(null);
  };
  return (
    <li
      data-code={rule}
      data-result={first ? (stops ? "stops" : "passes") : undefined}
      className={`flex flex-col gap-1 rounded-xl border px-3 pt-0.5 pb-2 lg:scroll-my-28 ${stops && !first?.voters ? "border-ink ring-1 ring-ink" : ""} ${off || difference ? "bg-off-soft" : ""}`}
    >
      <div className="-mr-2 -mb-1 flex items-center">
        <h3 className="flex-1 py-1 text-note/snug font-medium">
          {title}
          {(off || difference) && <span className="font-semibold text-off"> · {off ? "off" : "edited"}</span>}{" "}
          <span className="ml-1 inline-block text-xs">
            {first && !first.voters && <Result test={first} outcomes={outcomes} />}
            {hasStep && !first && <span className="font-normal text-muted">not reached</span>}
          </span>
        </h3>
        {difference && canEdit && !isWithheld && (
          <IconButton
            icon={RotateCcw}
            title="Reset to the real rule"
            onClick={() => {
              resetRules([rule]);
              editButton.current?.focus();
            }}
          />
        )}
        {!isWithheld && (
          <IconButton
            icon={BookOpen}
            title="In Lean, Java, Raft and Paxos"
            aria-pressed={showsNames}
            onClick={() => setShowsNames(!showsNames)}
          />
        )}
        {canEdit && (
          <button
            ref={editButton}
            type="button"
            className="btn btn-quiet btn-small"
            aria-label={`${isEditing ? "Done with" : "Edit"} “${title}”`}
            onClick={() => onEdit(isEditing ? null : rule)}
          >
            {!isEditing && <Pencil size={13} />}
            {isEditing ? "Done" : "Edit"}
          </button>
        )}
      </div>
      {isEditing && canEdit && (
        <div ref={editor} className="mt-1 flex scroll-mt-10 flex-col gap-1 lg:scroll-mt-44 lg:scroll-mb-36">
          <ExpressionEditor
            autoFocus
            label={`The rule “${title}”`}
            value={text}
            scope={scopeOfRule(rule)}
            compile={(source) => compileRule(rule, source)}
            draftKey={rule}
            onChange={(source, options) => editRules({ [rule]: source }, options)}
            onDone={finish}
          />
          <p className="text-xs text-muted">
            {off && "This rule is switched off, so its code has no effect. "}
            <WithCode
              text={`It can read ${Object.keys(scopeOfRule(rule))
                .map((name) => `\`${name}\``)
                .join(", ")}. The run is replayed as you type.`}
            />
          </p>
        </div>
      )}
      {(first ? tests : isEditing ? [] : [undefined]).map((test) => (
        <div key={test?.voters ?? ""}>
          {test?.voters && (
            <p className="text-xs text-muted">
              {test.voters} <Result test={test} outcomes={outcomes} />
            </p>
          )}
          <code className="expression block">
            <Highlighted text={text} values={test?.values} marks={isWithheld ? undefined : difference?.added} />
          </code>
        </div>
      ))}
      {isWithheld && <p className="text-xs text-muted">The real rule is shown after the lesson’s task.</p>}
      {difference && !isWithheld && (
        <div data-real className="border-t border-off/25 pt-1">
          <p className="text-xs text-muted">The real rule</p>
          <code className="expression block">
            <Highlighted text={real} marks={difference.removed} />
          </code>
        </div>
      )}
      {showsNames && !isWithheld && (
        <div className="flex flex-col gap-1 border-t pt-1.5">
          <p className="text-xs text-muted">
            {protects} <span className="font-mono">{rule}</span>
          </p>
          <Meanings text={text} />
          <OtherNames of={RULE_COUNTERPARTS[rule]} />
        </div>
      )}
    </li>
  );
}
