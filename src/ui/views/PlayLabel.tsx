import { useSelector } from "@xstate/react";
import type { ReactNode } from "react";
import { playback } from "../../store/playback";

/** Shows `playing` or `paused`. It is a module of its own so that XState loads after the first picture. */
export default function PlayLabel({ playing, paused }: Record<"playing" | "paused", ReactNode>): ReactNode {
  return useSelector(playback, (snapshot) => snapshot.matches("playing")) ? playing : paused;
}
