import { type Broken, damageBy } from "../../../analysis/brokenProperties";
import { lastFrame } from "../../../engine/replay";
import { studiedIn } from "../../../scenario/studied";
import { useDocument } from "../../kit/app";

/** What the open run breaks: if it is among them, the property under study. */
export const useDamage = (): Broken | undefined =>
  useDocument(({ scenario, run }) => damageBy(lastFrame(run), studiedIn(scenario)));
