import { PersistentMap } from "../collections/persistentMap";
import { scanFrames } from "../engine/scanFrames";
import type { Step, StepOf } from "../scenario/scenario";

type Request = StepOf<"clientWrite" | "exclude" | "setExclusions">;
type Reply = StepOf<"clientReply" | "exclusionReply">;

export interface LoggedRequest {
  /** Its place among the steps, from 0. */
  readonly position: number;
  readonly request: Request;
  /** Null while the client waits. */
  readonly reply: Reply | null;
}

interface ClientLog {
  /** By position. A `setExclusions` is here only once it is answered, since older files hold no answers to those. */
  readonly requests: PersistentMap<number, LoggedRequest>;
  readonly unanswered: PersistentMap<number, LoggedRequest>;
}

const EMPTY: ClientLog = { requests: new PersistentMap(), unanswered: new PersistentMap() };

const isOfWrite = (step: Request | Reply): step is StepOf<"clientWrite" | "clientReply"> =>
  step.kind === "clientWrite" || step.kind === "clientReply";

/** A reply names its request by `nth` among the unanswered ones that are alike: writes by node and value, exclusions all. */
export const isAlike = (a: Request | Reply, b: Request | Reply): boolean =>
  isOfWrite(a) ? isOfWrite(b) && a.node === b.node && a.value === b.value : !isOfWrite(b);

function after(log: ClientLog, step: Step | null, position: number): ClientLog {
  const { requests, unanswered } = log;
  if (step?.kind === "clientWrite" || step?.kind === "exclude" || step?.kind === "setExclusions") {
    const logged = { position, request: step, reply: null };
    return {
      requests: step.kind === "setExclusions" ? requests : requests.set(position, logged),
      unanswered: unanswered.set(position, logged),
    };
  }
  if (step?.kind === "clientReply" || step?.kind === "exclusionReply") {
    let skipped = 0;
    for (const logged of unanswered.values()) {
      if (!isAlike(logged.request, step) || ++skipped < (step.nth ?? 1)) continue;
      return {
        requests: requests.set(logged.position, { ...logged, reply: step }),
        unanswered: unanswered.delete(logged.position),
      };
    }
  }
  if (step?.kind === "runAutopilot" && step.fresh) {
    // Servers that start afresh take such a list as in force, and never answer it.
    const lists = [...unanswered.values()].filter(({ request }) => request.kind === "setExclusions");
    if (lists.length > 0)
      return { requests, unanswered: lists.reduce((rest, list) => rest.delete(list.position), unanswered) };
  }
  return log;
}

/** It stays the same object until a step asks or answers. */
export const clientLogAt = scanFrames(EMPTY, (log, { step, index }) => after(log, step, index - 1));

/** The writes and exclusions among the steps, oldest first, each with its own answer. */
export const requestsIn = (steps: readonly Step[]): LoggedRequest[] => [
  ...steps.reduce(after, EMPTY).requests.values(),
];
