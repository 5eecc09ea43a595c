// npm run build && npm run bench:browser [-- ROWS COLUMNS]
// Gives the built app a large CSV in headless Chromium, and prints its time, memory and longest main-thread task.
import { statSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { cpus } from "node:os";
import { gzipSync } from "node:zlib";
import { chromium, type Page, type Response } from "@playwright/test";
import { findChromium, QUIET_FLAGS } from "../../scripts/browsers.ts";
import { serveFolder } from "../../src/cli/serve.ts";
import { generate, writeCsv } from "../speed/data.ts";
import { watchMainThread, watchMemory } from "./probes.ts";

const [rows = 1_000_000, columns = 20] = process.argv.slice(2).map(Number);
const NAME = `browser-${rows}x${columns}.csv`;
/** How long to go on watching after the last tree, while cross-validation starts. */
const AFTERMATH_MS = 10_000;

const path = writeCsv(NAME, generate(rows, columns));
const server = await serveFolder(process.env.COPSE_DIST ?? "dist", 0);
// A profile on disk, as users have. A private one would hold the stored file in memory.
const context = await chromium.launchPersistentContext("", {
  executablePath: findChromium(),
  args: QUIET_FLAGS,
  viewport: { width: 1440, height: 900 },
});
try {
  const [page] = context.pages();
  const browser = context.browser();
  if (!browser) throw new Error("Chromium did not start.");
  page.setDefaultTimeout(1_200_000);
  console.log(`Chromium ${browser.version()}, ${cpus().length} cores of ${cpus()[0].model}`);
  console.log(`Gzipped script before the first tree: ${Math.round((await firstVisit(page)) / 1000)} KB`);

  const stopMemory = await watchMemory(browser);
  const stopMainThread = await watchMainThread(browser, page);
  console.log(`\n${rows} x ${columns}, ${Math.round(statSync(path).size / 1e6)} MB of CSV`);
  await timeTrees(page);
  await page.waitForTimeout(AFTERMATH_MS);
  await timeStop(page);
  const memory = await stopMemory();
  const longest = await stopMainThread();
  console.log(
    `\nMemory of all Chromium's processes: ${memory.first} MB before, ${memory.peak} MB at the peak`,
  );
  console.log(
    `Longest main-thread task: ${longest.wall} ms by the clock, ${longest.cpu} ms of processor time`,
  );
} finally {
  await context.close();
  server.close();
}

/** Resolves to the size of all the scripts that had arrived by the time the first tree was on screen. */
async function firstVisit(page: Page): Promise<number> {
  const scripts: Response[] = [];
  page.context().on("response", (response) => /\.m?js$/.test(response.url()) && scripts.push(response));
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`, { waitUntil: "commit" });
  // The page notes the time, since more script has arrived by when Playwright would notice.
  const firstTreeAt = await page.evaluate(
    () =>
      new Promise<number>((resolve) => {
        const observer = new MutationObserver(() => {
          if (!document.querySelector('[data-state="done"]')) return;
          observer.disconnect();
          resolve(Date.now());
        });
        observer.observe(document, { subtree: true, attributes: true, childList: true });
      }),
  );
  const early = scripts.filter((response) => {
    const { startTime, responseStart } = response.request().timing();
    return startTime + responseStart < firstTreeAt;
  });
  const sizes = [...new Set(early.map((response) => response.url()))].map(
    async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length,
  );
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  return (await Promise.all(sizes)).reduce((sum, size) => sum + size);
}

async function timeTrees(page: Page): Promise<void> {
  const started = performance.now();
  const log = (what: string): void =>
    console.log(`${((performance.now() - started) / 1000).toFixed(1).padStart(7)} s  ${what}`);
  await page.locator("input[type=file]").setInputFiles(path);
  const panels = page.locator(`[data-source="${NAME}"]`);
  await panels.first().waitFor();
  log("read");
  const reports = (await panels.all()).map(async (panel) => {
    await panel.and(page.locator(':not([data-state="running"])')).waitFor();
    const [learner, state] = await panel.evaluate(({ dataset }) => [dataset.learner, dataset.state]);
    log(`${learner} ${state}: ${await panel.locator("footer > span").first().innerText()}`);
  });
  await Promise.all(reports);
}

/** Stops deep trees in mid-fit, and times how soon the page shows it. */
async function timeStop(page: Page): Promise<void> {
  const depth = page.getByRole("slider", { name: "Depth" });
  await depth.fill("10");
  await page.locator("[data-learner] progress[value]").first().waitFor();
  const stop = page.getByRole("button", { name: "Stop", exact: true });
  const ms = await stop.evaluate(async (button: HTMLElement) => {
    const started = performance.now();
    button.click();
    do await new Promise(requestAnimationFrame);
    while (document.querySelector('[data-learner][data-state="running"]'));
    return performance.now() - started;
  });
  console.log(`\nStop, in mid-fit at depth 10: ${Math.round(ms)} ms`);
}
