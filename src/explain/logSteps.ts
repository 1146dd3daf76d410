// What is said of the steps of a run that was rebuilt from logs.
import { type Disagreement, disagreementAt } from "../analysis/conformance";
import type { Frame } from "../engine/frame";
import type { Scenario, Step } from "../scenario/scenario";
import { counted, formatCount, listed } from "../scenario/text";

const DISAGREEMENTS: Readonly<Record<Disagreement, string>> = {
  accepted: "The server accepted this, but in the model",
  refused: "The server refused this, but in the model",
  quorum: "The server had a quorum here, but in the model",
  noQuorum: "The server had no quorum here, but in the model",
  earlierTerm: "The server came back in an earlier term, but in the model",
};

/** Follows “a server and the model disagree”. */
export const disagreementDoubt = ({ inference }: Frame): string =>
  inference ? ", which inferred steps may have caused" : "";

/** Goes before the step's sentence, wherever that is shown. */
export function sentenceOpening(frame: Frame): string {
  if (frame.step?.inferred) return "Inferred: ";
  const server = disagreementAt(frame);
  return server ? `${DISAGREEMENTS[server]} ` : "";
}

/** The last millisecond of the year 9999. */
const LATEST = 253_402_300_799_999;

/** “2025-03-04 09:00:00.123”. A time that was logged without a zone is shown as it was written, any other in UTC. */
const loggedTime = (time: number): string =>
  // biome-ignore lint/style/noRestrictedGlobals: This writes a date, and does not read the clock.
  new Date(Math.min(time, LATEST)).toISOString().slice(0, -1).replace("T", " ");

/** Where and when a step was logged. Null if it was not. */
export const describeLogged = ({ line, time }: Step): string | null =>
  line === undefined ? null : `Log line ${formatCount(line)}${time === undefined ? "" : `, ${loggedTime(time)}`}`;

/** “Not drawn: 240 nodes that cannot vote.” Null if every node is drawn. */
export function describeLeftOut({ logs }: Scenario): string | null {
  const { eligible = 0, others = 0 } = logs?.leftOut ?? {};
  const parts = [
    ...(eligible > 0 ? [counted(eligible, "eligible node")] : []),
    ...(others > 0 ? [`${counted(others, "node")} that cannot vote`] : []),
  ];
  return parts.length > 0 ? `Not drawn: ${listed(parts)}.` : null;
}
