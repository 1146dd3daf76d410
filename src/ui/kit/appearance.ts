import { app } from "./app";

function applyTheme(): void {
  document.documentElement.dataset.theme = app.preferences.getState().theme ?? "system";
}

export function followThemePreference(): void {
  applyTheme();
  app.preferences.subscribe(applyTheme);
}

/** Going back to the system's theme means following the system again. */
export function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (app.preferences.getState().theme ?? system) === "dark" ? "light" : "dark";
  app.preferences.setState({ theme: next === system ? null : next });
}
