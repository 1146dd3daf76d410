import type { Session } from "../../../autopilot/session";
import { DEFAULT_OPTIONS, type Options } from "../../../autopilot/settings";
import { driverOf } from "../../../store/autopilot/driver";
import { storeHook, useDocument, useFrame } from "../../kit/app";

export const useLive = storeHook(driverOf);

export const useOptions = (): Options => useDocument(({ scenario }) => scenario.autopilot ?? DEFAULT_OPTIONS);

/** Reads the session at every update of a live run, and renders when the answer changes. It is null at any other step. */
export function useSession<Value>(read: (session: Session | null, ticks: number) => Value): Value {
  const frame = useFrame();
  return useLive(({ session, reached, ticks }) => read(reached === frame ? session : null, ticks));
}
