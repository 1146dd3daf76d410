import { useEffect, useEffectEvent, useRef, useState } from "react";
import { ExpressionError } from "../../../expressions/errors";
import type { Scenario } from "../../../scenario/scenario";
import { app, currentDocument, useDocument } from "../../kit/app";

export interface DraftOptions {
  /** The text in use. */
  readonly value: string;
  /** Throws an `ExpressionError` for a text that cannot be used. */
  readonly compile: (text: string) => unknown;
  /** Names this field within the open work, so that a text with a fault outlasts a reload. */
  readonly draftKey: string;
  /** Gets only texts that compile, at each pause. Pass `options` on to `edit`: the edits up to `finish` are then one Undo. */
  readonly onChange: (text: string, options: { readonly joinsLast: boolean }) => void;
}

export interface Draft {
  readonly text: string;
  readonly fault: ExpressionError | null;
  readonly type: (text: string) => void;
  /** Uses the text now, and starts a new Undo entry. Gives whether it could be used. */
  readonly finish: () => boolean;
}

const PAUSE_MS = 300;

/** The text in an editor, which runs ahead of the text in use while it is being typed or has a fault. */
export function useDraft({ value, compile, draftKey, onChange }: DraftOptions): Draft {
  const workId = useDocument((state) => state.workId);
  const key = `zenscope.draft.${JSON.stringify([workId, draftKey, value])}`;
  const { session } = app.environment;
  const [typed, setTyped] = useState({ key, text: session.getItem(key) ?? value, isPaused: true });
  if (typed.key !== key) setTyped({ key, text: session.getItem(key) ?? value, isPaused: true });
  const lastResult = useRef<Scenario | null>(null);
  const { text, isPaused } = typed;

  function faultIn(source: string): ExpressionError | null {
    try {
      if (source !== value) compile(source);
      return null;
    } catch (error) {
      if (error instanceof ExpressionError) return error;
      throw error;
    }
  }

  /** What was typed since the last pause. */
  const pending = useRef<string | null>(null);
  function use(): boolean {
    const source = pending.current ?? text;
    const isTyped = pending.current !== null;
    pending.current = null;
    setTyped((old) => ({ ...old, isPaused: true }));
    if (faultIn(source)) return false;
    session.removeItem(key);
    const before = currentDocument();
    if (!isTyped || source === value || before.workId !== workId) return true;
    onChange(source, { joinsLast: before.scenario === lastResult.current });
    const { scenario } = currentDocument();
    if (scenario !== before.scenario) lastResult.current = scenario;
    return true;
  }

  const onPause = useEffectEvent(use);
  useEffect(() => {
    if (typed.isPaused) return;
    const timer = setTimeout(onPause, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  useEffect(() => {
    const onLeave = (): void => void (pending.current !== null && onPause());
    // Capturing, so that the edit is made before the work is saved or left.
    const types = ["pagehide", "visibilitychange", "popstate"];
    for (const type of types) addEventListener(type, onLeave, true);
    return () => {
      for (const type of types) removeEventListener(type, onLeave, true);
      onLeave();
    };
  }, []);

  return {
    text,
    fault: isPaused ? faultIn(text) : null,
    type(source) {
      pending.current = source;
      session.setItem(key, source);
      setTyped({ key, text: source, isPaused: false });
    },
    finish() {
      const isUsed = use();
      lastResult.current = null;
      return isUsed;
    },
  };
}
