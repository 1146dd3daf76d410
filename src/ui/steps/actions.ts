import { namesOf } from "../../explain/names";
import { whyHeld } from "../../explain/offers";
import { whyRefused } from "../../explain/sentences";
import { advance } from "../../scenario/run/advance";
import type { Flight } from "../../scenario/run/flights";
import type { Parcel } from "../../scenario/run/mail";
import { currentDocument, take } from "../../store/document";
import { notify } from "../../store/notice";

export const END_AND_DELIVER = "End the period and deliver";

export const deliverDespitePeriod = ({ delivery }: Flight): boolean => take([{ kind: "endPeriod" }, delivery]);

/** A message that would be refused may still be tried; one that is held back or excluded only says why. */
export function deliver({ flight, prospect }: Parcel): void {
  const { run, frame } = currentDocument();
  const names = namesOf(run.setup);
  if (prospect === "held") notify(`This message is held back: ${whyHeld(names, frame, flight)}`);
  else if (prospect !== "excluded") take([flight.delivery]);
  else {
    const reason = whyRefused(names, advance(run.params, frame, flight.delivery));
    notify(reason, { title: END_AND_DELIVER, run: () => deliverDespitePeriod(flight) });
  }
}

export const drop = ({ delivery }: Flight): boolean => take([{ kind: "drop", delivery }]);
