import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function findChromium() {
  return (
    process.env.ZENSCOPE_CHROMIUM ??
    onPath("chromium", "chromium-browser", "google-chrome") ??
    [chromium.executablePath()].find(existsSync)
  );
}

export function findFirefox() {
  return (
    process.env.ZENSCOPE_FIREFOX ??
    onPath("firefox", "firefox-esr") ??
    ["/Applications/Firefox.app/Contents/MacOS/firefox"].find(existsSync)
  );
}
