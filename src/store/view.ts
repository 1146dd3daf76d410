import { create } from "zustand";
import type { Frame } from "../engine/frame";
import type { Run } from "../engine/replay";
import type { NodeId, NodeSet } from "../model/nodeSet";
import type { Step } from "../scenario/scenario";
import { currentDocument, useDocument } from "./document";
import type { Marks } from "./marks";

/** A form is asking for nodes: a click on one in the picture goes to it. */
export interface Picking {
  readonly c: NodeId | null;
  readonly picked: NodeSet;
  /** What a picked node is tagged with. */
  readonly tag: string;
  readonly toggle: (node: NodeId) => void;
}

/** How the open run is being looked at. None of this is saved. */
export interface ViewState {
  /** What is selected; every view marks its part of it. */
  readonly marks: Marks | null;
  /** Steps that are hovered or focused, whose effect the picture shows. */
  readonly preview: readonly Step[] | null;
  readonly picking: Picking | null;
  /** The numbers of the steps that the timeline draws faintly. */
  readonly dimmed: ReadonlySet<number> | null;
  /** The branch that is shown side by side with the open one. */
  readonly comparedWith: string | null;
  /** The autopilot is making steps, and draws the messages itself. */
  readonly isLive: boolean;
  /** A lesson asks what will happen to these flights, so nothing on the screen may tell. Null while none does. */
  readonly asked: readonly string[] | null;
}

export const useView = create<ViewState>(() => ({
  marks: null,
  preview: null,
  picking: null,
  dimmed: null,
  comparedWith: null,
  isLive: false,
  asked: null,
}));

export const select = (marks: Marks | null): void => useView.setState({ marks });
export const useIsSelected = (subject: string): boolean => useView(({ marks }) => marks?.subject === subject);

/** Selects what `marksOf` finds in the open run. A second press on the same subject clears it. */
export function toggleSelection(marksOf: (run: Run, frame: Frame) => Marks): void {
  const { run, frame } = currentDocument();
  const marks = marksOf(run, frame);
  select(useView.getState().marks?.subject === marks.subject ? null : marks);
}

export const showPreview = (preview: readonly Step[] | null): void => useView.setState({ preview });
export const dimSteps = (dimmed: ReadonlySet<number> | null): void => useView.setState({ dimmed });
export const compareWith = (comparedWith: string | null): void => useView.setState({ comparedWith });

useDocument.subscribe((now, before) => {
  if (now.frame !== before.frame) showPreview(null);
  // Marks and dimming count steps, so they hold only while the steps stay the same.
  if (now.run !== before.run) useView.setState({ marks: null, dimmed: null });
  if (now.workId !== before.workId) compareWith(null);
});
