import { usePreferences } from "./app";

/** The address as typed, made whole; null if it is no web address. */
export function baseAddress(typed: string): string | null {
  const text = typed.trim().replace(/#.*/s, "");
  const whole = /^[a-z][a-z0-9+.-]*:\/\//i.test(text) ? text : `https://${text}`;
  return /^https?:/i.test(whole) && !/\s/.test(whole) && URL.canParse(whole) ? new URL(whole).href : null;
}

/** Where shared links point: the user's choice, the address that the build was given, or this page. */
export function useShareBase(): string {
  const chosen = usePreferences((state) => state.publicBase);
  const built: string = import.meta.env.VITE_PUBLIC_BASE ?? "";
  return baseAddress(chosen) ?? baseAddress(built) ?? location.href.replace(/[?#].*/s, "");
}

export function reachOf(base: string): "computer" | "network" | "anywhere" {
  const { protocol, hostname } = new URL(base);
  if (protocol === "file:" || /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname))
    return "computer";
  return /^(10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+)+$|\.local$|^[^.]+$/.test(hostname)
    ? "network"
    : "anywhere";
}
