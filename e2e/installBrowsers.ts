import { spawnSync } from "node:child_process";
import { findChromium, findFirefox, findHeadlessShell } from "./browsers";

const run = (command) => spawnSync(command, { shell: true, stdio: "inherit" });

function installFromDebian(name) {
  if (process.getuid?.() === 0)
    run(`apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${name}`);
}

// The system's package comes first, since it brings the libraries that a browser needs.
if (!findHeadlessShell()) installFromDebian("chromium-headless-shell");
if (!findChromium()) installFromDebian("chromium");
if (!findChromium()) run("npx playwright install chromium");
if (!findChromium()) {
  console.error("The tests need Chromium. Run `sudo apt-get install chromium`, or set ZENSCOPE_CHROMIUM to one.");
  process.exit(1);
}

if (!findFirefox()) installFromDebian("firefox-esr");
if (!findFirefox())
  console.error("No Firefox found, so its smoke test is skipped. Install it, or set ZENSCOPE_FIREFOX.");
