/** The `cluster.election.*` settings, in milliseconds. */
export interface SchedulerSettings {
  readonly initialTimeout: number;
  readonly backOffTime: number;
  readonly maxTimeout: number;
  readonly duration: number;
}

const LOWEST_LONG = -(2n ** 63n);

/** A Java long's lowest value has no absolute value, and counts as 0. */
function nonNegative(random: bigint): bigint {
  if (random === LOWEST_LONG) return 0n;
  return random < 0n ? -random : random;
}

export const maxDelay = (settings: SchedulerSettings, attempt: number): number =>
  Math.min(settings.maxTimeout, settings.initialTimeout + attempt * settings.backOffTime);

/** The wait in milliseconds before an attempt (counted from 0), given the random 64-bit integer drawn for it. */
export function attemptDelay(settings: SchedulerSettings, attempt: number, random: bigint): number {
  const gracePeriod = attempt === 0 ? 0 : settings.duration;
  return 1 + Number(nonNegative(random) % BigInt(maxDelay(settings, attempt))) + gracePeriod;
}
