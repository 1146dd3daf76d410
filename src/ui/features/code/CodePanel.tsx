import type { ReactNode } from "react";
import { frameBefore } from "../../../engine/replay";
import { useDocument } from "../../kit/app";
import { Slot } from "../../kit/Slot";

export default function CodePanel(): ReactNode {
  const { run, frame } = useDocument();
  return (
    <>
      <Slot name="codeTop" props={{}} />
      {frame.step && <Slot name="code" props={{ before: frameBefore(run, frame), after: frame, step: frame.step }} />}
    </>
  );
}
