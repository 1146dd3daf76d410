import type { Params } from "../model/params";
import type { Frame } from "../scenario/run/frame";
import { type Mail, mailOf } from "../scenario/run/mail";

let latest: readonly { frame: Frame; mail: Mail }[] = [];

/** The picture, the step list and the keys all ask about the same frame, or two when branches are compared. */
export function mailAt(params: Params, frame: Frame): Mail {
  const known = latest.find((entry) => entry.frame === frame);
  if (known) return known.mail;
  const mail = mailOf(params, frame);
  latest = [{ frame, mail }, ...latest.slice(0, 2)];
  return mail;
}
