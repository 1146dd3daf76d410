import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as unguarded } from "@playwright/test";
import sirv from "sirv";
import { button, expect, fromMenu, picture, sentence, test } from "./app";
import { startSite } from "./site";

test.use({ serviceWorkers: "allow" });
// A service worker stores some three hundred files for each release.
test.slow();

/** Serves a copy of the build under a path, as a static host would. */
async function publish(info) {
  const folder = info.outputPath("site/courses/zen");
  cpSync("dist/app", folder, { recursive: true });
  const site = await startSite(sirv(info.outputPath("site"), { dev: true }));
  return { ...site, folder, address: `${site.address}courses/zen/` };
}

/** A release in which the page has changed, and every script and style has another name. */
function release(folder) {
  const renamed = readdirSync(join(folder, "assets")).filter((name) => /\.(js|css)$/.test(name));
  const anyName = new RegExp(renamed.map((name) => name.replaceAll(".", "\\.")).join("|"), "g");
  for (const path of ["index.html", "sw.js", ...renamed.map((name) => `assets/${name}`)]) {
    const text = readFileSync(join(folder, path), "utf8").replace(anyName, "next-$&");
    writeFileSync(join(folder, path), path === "sw.js" ? text.replaceAll('revision:"', 'revision:"next') : text);
  }
  for (const name of renamed) renameSync(join(folder, "assets", name), join(folder, "assets", `next-${name}`));
}

async function visit(page, address, storage) {
  await page.goto(`${address}icon.svg`);
  await page.evaluate((items) => void Object.assign(localStorage, items), storage);
  await page.goto(address);
  await expect
    .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state), { timeout: 60_000 })
    .toBe("activated");
  await page.locator("[data-invitation]").click();
  return sentence(page).textContent();
}

const isNextRelease = (page) => page.evaluate(() => document.querySelector("script").src.includes("/next-"));

test("after one visit, the app reloads offline with the work and all its files", async ({
  page,
  context,
  storage,
}, info) => {
  const site = await publish(info);
  const words = await visit(page, site.address, storage);
  await expect(page).toHaveURL(/#v1/);
  site.stop();
  await context.setOffline(true);
  await page.reload();
  await expect(sentence(page)).toHaveText(words);
  const files = readdirSync(join(site.folder, "assets")).map((name) => `assets/${name}`);
  const fetched = await page.evaluate((all) => Promise.all(all.map(async (file) => (await fetch(file)).ok)), files);
  expect(fetched).toEqual(files.map(() => true));
  await fromMenu(page, "Help");
  await expect(page.getByRole("dialog")).toContainText("works offline");
  await page.goto(`${site.address}?from=mail`);
  await expect(picture(page)).toBeVisible();
});

test("an update leaves an open tab whole, and starts with the work once it closes", async ({
  page,
  context,
  storage,
}, info) => {
  const site = await publish(info);
  const words = await visit(page, site.address, storage);
  let loads = 0;
  page.on("load", () => loads++);
  release(site.folder);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting?.state), { timeout: 60_000 })
    .toBe("installed");

  // The host no longer has the help's script, which this tab has not loaded yet.
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("A newer version starts once");
  expect([loads, await isNextRelease(page)]).toEqual([0, false]);

  await expect(page).toHaveURL(/#v1/);
  await page.goto("about:blank");
  const later = await context.newPage();
  await expect(async () => {
    await later.goto("about:blank");
    await later.waitForTimeout(300);
    await later.goto(site.address);
    expect(await isNextRelease(later)).toBe(true);
  }).toPass();
  await fromMenu(later, "Open a file");
  await button(later.getByRole("dialog"), /^Untitled/).click();
  await expect(sentence(later)).toHaveText(words);
  site.stop();
});

// The usual `test` fails on any report from the policy, and here they are the point.
unguarded("the page cannot reach another origin", async ({ page }) => {
  const reached = [];
  const other = await startSite((request, response) => {
    reached.push(request.url);
    response.setHeader("access-control-allow-origin", "*").end();
  });
  await page.goto("./");
  const blocked = await page.evaluate(async (address) => {
    const directives = [];
    addEventListener("securitypolicyviolation", (event) => directives.push(event.effectiveDirective));
    const load = (tag, attributes) =>
      new Promise((settle) =>
        document.head.append(
          Object.assign(document.createElement(tag), attributes, { onload: settle, onerror: settle }),
        ),
      );
    await fetch(address).catch(() => {});
    await load("img", { src: address });
    await load("script", { src: address });
    await load("link", { rel: "stylesheet", href: address });
    while (directives.length < 4) await new Promise((settle) => setTimeout(settle));
    return directives;
  }, other.address);
  expect(blocked).toEqual(["connect-src", "img-src", "script-src-elem", "style-src-elem"]);
  expect(reached).toEqual([]);
  await page.goto(other.address);
  expect(reached).toContain("/");
  other.stop();
});
