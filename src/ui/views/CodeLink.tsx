import type { ReactNode } from "react";
import type { Frame } from "../../engine/frame";
import { showCode } from "../kit/showCode";
import { useSurfaces } from "../kit/surfaces";

/** The way from a step's sentence to its handler. A bootstrap that went well is only the setting of the scene. */
export function CodeLink({ frame: { step, outcome, missingRule } }: { readonly frame: Frame }): ReactNode {
  const isShown = useSurfaces(({ activePanel }) => activePanel === "code");
  const isScenery = step?.kind === "bootstrap" && outcome.type === "accepted" && !missingRule;
  const hasHandler = outcome.type !== "noted" && !(outcome.type === "refused" && !outcome.input);
  if (isShown || isScenery || !hasHandler) return null;
  return (
    <>
      {" "}
      <button type="button" className="link font-normal" onClick={() => showCode()}>
        Show the code
      </button>
    </>
  );
}
