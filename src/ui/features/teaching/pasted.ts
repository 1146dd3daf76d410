import { create } from "zustand";
import type { AnswerText } from "../../../lessons/grading/submissions";

interface Pasted {
  readonly exercise: string;
  readonly answers: string;
  readonly files: readonly AnswerText[];
}

/** What the teacher has pasted. It outlasts the dialog, and is never filled from an open run: that may be a student's. */
export const usePasted = create<Pasted>(() => ({ exercise: "", answers: "", files: [] }));
