import { type Job, work } from "./jobs";
import { newStatus, type Status } from "./status";

type WithoutBytes<Given> = Given extends Job ? Omit<Given, "bytes"> : never;

/** Does a job on this thread, until it ends or `isEnough`. */
export function runJob(job: WithoutBytes<Job>, isEnough: (status: Status) => boolean): Status {
  const status = newStatus();
  for (const _ of work({ ...job, bytes: 500e6 }, status)) if (isEnough(status)) break;
  return status;
}
