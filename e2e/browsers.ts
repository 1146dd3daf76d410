import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Chromium's engine without its windows and services, which the tests would only pay for. */
export function findHeadlessShell() {
  return process.env.ZENSCOPE_CHROMIUM ?? onPath("chromium-headless-shell", "chrome-headless-shell");
}

export function findChromium() {
  return (
    process.env.ZENSCOPE_CHROMIUM ??
    onPath("chromium", "chromium-browser", "google-chrome") ??
    [chromium.executablePath()].find(existsSync) ??
    findHeadlessShell()
  );
}

export function findFirefox() {
  return (
    process.env.ZENSCOPE_FIREFOX ??
    onPath("firefox", "firefox-esr") ??
    ["/Applications/Firefox.app/Contents/MacOS/firefox"].find(existsSync)
  );
}
