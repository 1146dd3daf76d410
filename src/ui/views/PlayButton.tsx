import { Pause, Play } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { CommandButton } from "../kit/CommandButton";

const PlayLabel = lazy(() => import("./PlayLabel"));

const [PAUSED, PLAYING] = (
  [
    [Play, "Play"],
    [Pause, "Pause"],
  ] as const
).map(([Icon, word]) => (
  <>
    <Icon size={14} fill="currentColor" />
    <span className="max-lg:sr-only">{word}</span>
  </>
));

export function PlayButton(): ReactNode {
  return (
    <CommandButton id="play" className="btn w-21 max-lg:w-10 max-lg:px-0">
      <Suspense fallback={PAUSED}>
        <PlayLabel paused={PAUSED} playing={PLAYING} />
      </Suspense>
    </CommandButton>
  );
}
