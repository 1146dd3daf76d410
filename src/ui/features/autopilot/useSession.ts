import type { Session } from "../../../autopilot/session";
import { useLive } from "../../../store/autopilotDriver";
import { useFrame } from "../../../store/document";

/** Reads the session on every animation frame, and renders when the answer changes. It is null at any other step. */
export function useSession<Value>(read: (session: Session | null, ticks: number) => Value): Value {
  const frame = useFrame();
  return useLive(({ session, reached, ticks }) => read(reached === frame ? session : null, ticks));
}
