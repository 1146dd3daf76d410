import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import {
  HANDLER_IDS,
  HANDLER_TEXTS,
  type HandlerId,
  handlerOfRule,
  handlerOfStep,
} from "../../../explain/code/handlers";
import { codeOfStep } from "../../../explain/code/stepCode";
import { narratorOf } from "../../../explain/narrator";
import type { EditableRuleId } from "../../../model/ruleIds";
import { useDocument } from "../../kit/app";
import { Slot } from "../../kit/Slot";
import { type CodeRequest, useCodeRequest } from "../../kit/showCode";
import { useWidePanel } from "../../kit/useWidePanel";
import { loadEditor } from "../../views/expression/ExpressionEditor";
import { Edits } from "./Edits";
import { useCanEdit } from "./editRules";
import { HandlerCode } from "./HandlerCode";
import { OtherNames } from "./OtherNames";
import { Presets } from "./Presets";
import { StepLine } from "./StepLine";
import { useShownStep } from "./useShownStep";
import { useSteadyEditor } from "./useSteadyEditor";

/** A handler that was asked for. It stays until the cursor moves or, with a rule being edited, until that is done. */
interface Choice {
  readonly handler: HandlerId;
  readonly cursor: number;
  readonly editing: EditableRuleId | null;
}

/** Coming back to the tab must not answer an old request again. */
const answeredRequests = new WeakSet<CodeRequest>();

function Panel(): ReactNode {
  const { run, cursor } = useDocument();
  const request = useCodeRequest();
  const canEdit = useCanEdit();
  useEffect(() => {
    // If this fails, the editor says so when it is opened.
    if (canEdit) loadEditor().catch(() => {});
  }, [canEdit]);
  const shown = useShownStep();
  const { before, after, isPreview } = shown;
  const narrator = useMemo(() => narratorOf(run), [run]);
  const code = useMemo(() => codeOfStep(narrator, before, after), [narrator, before, after]);
  const [choice, setChoice] = useState<Choice | null>(null);
  const [showsPresets, setShowsPresets] = useState(false);
  const ofStep = after.step && handlerOfStep(after.step);

  const [answered, setAnswered] = useState(() => (answeredRequests.has(request) ? request : null));
  useEffect(() => void answeredRequests.add(request), [request]);
  if (answered !== request) {
    const { rule } = request;
    const isAtHand = rule && ofStep && HANDLER_TEXTS[ofStep].quorum === rule;
    setAnswered(request);
    setChoice(rule && { handler: isAtHand ? ofStep : handlerOfRule(rule), cursor, editing: null });
    setShowsPresets(false);
  } else if (choice && !choice.editing && choice.cursor !== cursor) setChoice(null);

  // A step without a handler leaves the last one in sight.
  const [latest, setLatest] = useState<HandlerId>("startJoin");
  const handler = (choice && (choice.editing || !isPreview) ? choice.handler : ofStep) ?? choice?.handler ?? latest;
  if (!isPreview && handler !== latest) setLatest(handler);

  const body = useRef<HTMLDivElement>(null);
  const stoppedBy = code?.handler === handler && [...code.tests].find(([, { passes }]) => !passes)?.[0];
  const target = choice ? request.rule : !isPreview && stoppedBy;
  const isEditing = Boolean(choice?.editing);
  useEffect(() => {
    if (!isEditing) body.current?.querySelector(`[data-code="${target}"]`)?.scrollIntoView({ block: "nearest" });
  }, [target, request]);
  useSteadyEditor(body, choice?.editing ?? null);

  return (
    // While a rule is edited, even a short handler has room to scroll by the height of the answers.
    <div
      ref={body}
      className={`flex flex-col gap-2.5 ${isEditing ? "min-h-[calc(100%+10rem)] [overflow-anchor:none]" : ""}`}
    >
      <div className="-top-4 z-10 -mx-4 -mt-4 border-b bg-surface px-4 py-2 empty:hidden lg:sticky">
        <Slot name="codeTop" props={{}} />
      </div>
      <div className="flex gap-2">
        <select
          aria-label="Handler"
          className="input font-medium"
          value={handler}
          onChange={({ target: { value } }) => {
            setChoice({ handler: value as HandlerId, cursor, editing: null });
            setShowsPresets(false);
          }}
        >
          {HANDLER_IDS.map((id) => (
            <option key={id} value={id}>
              {HANDLER_TEXTS[id].title} · {HANDLER_TEXTS[id].lean?.name}
            </option>
          ))}
        </select>
        {canEdit && (
          <button
            type="button"
            className="btn"
            aria-pressed={showsPresets}
            onClick={() => setShowsPresets(!showsPresets)}
          >
            Presets
          </button>
        )}
      </div>
      {showsPresets && canEdit ? (
        <Presets />
      ) : (
        <>
          <div className="-mt-1">
            <OtherNames of={HANDLER_TEXTS[handler]} />
            <p data-step-line className="text-note/6 text-muted">
              <StepLine handler={handler} shown={shown} code={code} />
              {!canEdit && " The rules are fixed here."}
            </p>
          </div>
          {after.step && handler === ofStep && <Slot name="code" props={{ before, after, step: after.step }} />}
          <HandlerCode
            handler={handler}
            code={code?.handler === handler ? code : null}
            names={narrator.names}
            editing={choice?.editing ?? null}
            onEdit={(editing) => setChoice({ handler, cursor, editing })}
          />
        </>
      )}
      <Edits />
    </div>
  );
}

/** Other work starts with no handler chosen and no editor open. */
export default function CodePanel(): ReactNode {
  useWidePanel();
  return <Panel key={useDocument(({ workId }) => workId)} />;
}
