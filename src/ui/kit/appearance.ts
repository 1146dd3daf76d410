import { usePreferences } from "../../store/preferences";

function applyTheme(): void {
  document.documentElement.dataset.theme = usePreferences.getState().theme ?? "system";
}

export function followThemePreference(): void {
  applyTheme();
  usePreferences.subscribe(applyTheme);
}

/** Going back to the system's theme means following the system again. */
export function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (usePreferences.getState().theme ?? system) === "dark" ? "light" : "dark";
  usePreferences.setState({ theme: next === system ? null : next });
}
