import { isAllClear } from "../../analysis/brokenProperties";
import { lastFrame } from "../../engine/replay";
import { otherBranches } from "../../scenario/branches";
import type { DocumentState } from "../../store/document";
import type { Region } from "../../store/preferences";
import { useDocument, useIsLive, usePreferences } from "../kit/app";
import { isFilled } from "../kit/Slot";
import { useSurfaces } from "../kit/surfaces";
import { HOME_PANEL, usePanels } from "./usePanels";

// These judge by the end of the run, so that the picture stays put while the cursor moves.

function hasOnlyTicks(state: DocumentState): boolean {
  const frame = lastFrame(state.run);
  return isAllClear(frame) && frame.firstViolations.length === 0 && !isFilled("invariants", { ...state, frame });
}

function hasNoMessages({ run }: DocumentState): boolean {
  const { inFlight, settled } = lastFrame(run).traffic;
  return inFlight.size + settled.size === 0;
}

const hasNoHistory = ({ run, scenario }: DocumentState): boolean =>
  run.steps.every(({ kind }) => kind === "bootstrap") && otherBranches(scenario).length === 0;

interface Layout {
  readonly folded: Record<Region, boolean>;
  /** The left column lists no messages, so it needs room only for its buttons. */
  readonly isStepsNarrow: boolean;
}

/** What the user has folded; and where the user has not chosen, the picture gets the room of an empty part. */
export function useLayout(): Layout {
  const folded = usePreferences((state) => state.folded);
  const hasForm = useSurfaces(({ form }) => form !== null);
  const isHomeAsked = useSurfaces(({ activePanel }) => activePanel === HOME_PANEL);
  const isHomeAlone = usePanels().length === 1;
  const isLive = useIsLive();
  const isIdle = useDocument(hasOnlyTicks) && isHomeAlone && !isHomeAsked;
  const isNew = useDocument(hasNoHistory);
  return {
    folded: {
      steps: Boolean(folded.steps) && !hasForm,
      panels: folded.panels ?? isIdle,
      timeline: folded.timeline ?? isNew,
    },
    isStepsNarrow: (useDocument(hasNoMessages) || isLive) && !hasForm,
  };
}
