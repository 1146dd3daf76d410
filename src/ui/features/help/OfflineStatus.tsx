import { type ReactNode, useEffect, useState } from "react";

const POLL_MS = 1000;

async function status(): Promise<string> {
  if (!isSecureContext) return "ZenScope cannot work offline from this address, because it is not HTTPS.";
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
  if (!registration?.active) return "ZenScope is not stored for offline use in this browser yet.";
  const update = registration.waiting ? " A newer version starts once you have closed all its tabs." : "";
  return `ZenScope is stored in this browser, and works offline.${update}`;
}

/** The only place where an update is mentioned, so that it never interrupts a lecture. */
export function OfflineStatus(): ReactNode {
  const [words, setWords] = useState("");
  useEffect(() => {
    const look = (): void => void status().then(setWords);
    look();
    const timer = setInterval(look, POLL_MS);
    return () => clearInterval(timer);
  }, []);
  return <p className="min-h-5 text-muted">{words}</p>;
}
