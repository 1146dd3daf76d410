import { Pause, Play } from "lucide-react";
import type { ReactNode } from "react";
import { useView } from "../kit/app";
import { CommandButton } from "../kit/CommandButton";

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
  const isPlaying = useView(({ mode }) => mode === "replaying");
  return (
    <CommandButton id="play" className="btn w-21 max-lg:w-10 max-lg:px-0">
      {isPlaying ? PLAYING : PAUSED}
    </CommandButton>
  );
}
