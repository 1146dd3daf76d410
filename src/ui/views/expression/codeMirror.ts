import { acceptCompletion, autocompletion, type CompletionSource, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, insertNewline } from "@codemirror/commands";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, tooltips } from "@codemirror/view";
import type { Scope } from "../../../expressions/compile";
import { completionsAfter } from "../../../expressions/completion";
import type { Span } from "../../../expressions/errors";
import { highlightsOf } from "./tokens";

const highlighting = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    highlightsOf(doc.toString()).map(({ from, to, className }) =>
      Decoration.mark({ class: className }).range(from, to),
    ),
  ),
);

/** Underlines where the fault is, until the text changes. */
export const markFault = StateEffect.define<Span | null>();

const faultMark = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const effect = effects.find((other) => other.is(markFault));
    if (!effect) return docChanged ? Decoration.none : marks;
    const [from, to] = [Math.max(0, effect.value?.from ?? 0), Math.min(effect.value?.to ?? 0, newDoc.length)];
    return Decoration.set(from < to ? Decoration.mark({ class: "cm-fault" }).range(from, to) : []);
  },
  provide: (field) => EditorView.decorations.from(field),
});

const completionIn =
  (scopeNow: () => Scope): CompletionSource =>
  ({ state, pos, explicit }) => {
    const before = state.sliceDoc(0, pos);
    if (!explicit && !/(\.|[A-Za-z_][\w$]*)$/.test(before)) return null;
    const { from, suggestions } = completionsAfter(before, scopeNow());
    // A finished name needs no list, which would take the next Enter for itself.
    const word = before.slice(from);
    const fitting = suggestions.filter(({ name }) => name.startsWith(word));
    if (!explicit && fitting.length === 1 && fitting[0]?.name === word) return null;
    return { from, options: suggestions.map(({ name, detail }) => ({ label: name, detail })) };
  };

const theme = EditorView.theme({
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "inherit", lineHeight: "inherit", maxHeight: "16rem" },
  ".cm-content": { padding: "0.375rem 0", caretColor: "var(--color-ink)" },
  ".cm-line": { padding: "0 0.5rem" },
  ".cm-placeholder": { color: "var(--color-muted)" },
  ".cm-fault": { textDecoration: "underline wavy var(--color-ink)", background: "var(--color-mark)" },
  ".cm-fault *": { color: "var(--color-ink)" },
  ".cm-tooltip": {
    background: "var(--color-surface)",
    border: "1px solid var(--color-edge)",
    borderRadius: "0.5rem",
    overflow: "hidden",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "inherit", maxHeight: "14em" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.25rem 0.5rem" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: "var(--color-ink)",
    color: "var(--color-surface)",
  },
  ".cm-completionDetail": { fontFamily: "var(--font-sans)", fontStyle: "normal", opacity: "0.8" },
});

/** Enter ends the typing, Shift+Enter breaks the line, and Tab leaves the field unless it takes a completion. */
export const expressionSupport = (scopeNow: () => Scope, onEnter: () => void): Extension => [
  history(),
  closeBrackets(),
  autocompletion({ override: [completionIn(scopeNow)], icons: false }),
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    {
      key: "Enter",
      run() {
        onEnter();
        return true;
      },
      shift: insertNewline,
    },
    ...defaultKeymap,
    ...historyKeymap,
  ]),
  tooltips({ position: "fixed" }),
  EditorView.lineWrapping,
  highlighting,
  faultMark,
  theme,
];
