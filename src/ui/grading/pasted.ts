import { create } from "zustand";

/** What the teacher has pasted. It outlasts the dialog, and is never filled from an open run: that may be a student's. */
export const usePasted = create(() => ({ exercise: "", answers: "" }));
