import type { ReactNode } from "react";
import { isTeachersCopy, outgoing } from "../../../lessons/sharing";
import { saveScenario } from "../../../store/files";
import { app, currentDocument } from "../../kit/app";
import { Dialog } from "../../kit/Dialog";
import { closeDialog } from "../../kit/surfaces";

function save(withSolution: boolean): void {
  saveScenario(app, outgoing(currentDocument(), withSolution).scenario);
  closeDialog();
}

/** A file may be a teacher's backup or a class's copy, and the wrong one loses work or gives the solution away. */
export default function SaveExerciseDialog(): ReactNode {
  const isTeachers = isTeachersCopy(currentDocument().scenario);
  return (
    <Dialog title="Save as a file">
      <p>{isTeachers ? "Who is the file for?" : "What should the file hold?"}</p>
      <div className="flex flex-wrap gap-2">
        <button type="button" className="btn" onClick={() => save(false)}>
          {isTeachers ? "Students: the exercise alone" : "The exercise alone"}
        </button>
        <button type="button" className="btn" onClick={() => save(true)}>
          {isTeachers ? "Me: with my solution and steps" : "My answer, with the steps that I took"}
        </button>
      </div>
    </Dialog>
  );
}
