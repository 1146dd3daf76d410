import { type ReactNode, useMemo } from "react";
import { answerOf } from "../../../lessons/sharing";
import { useDocument } from "../../kit/app";
import { LinkField } from "../../views/lesson/LinkField";

export function AnswerLink(): ReactNode {
  const scenario = useDocument((state) => state.scenario);
  const answer = useMemo(() => answerOf(scenario), [scenario]);
  return (
    <>
      <p>Hand in this link as your answer.</p>
      <LinkField label="Your answer" scenario={answer} />
    </>
  );
}
