// npm run build && npx tsx bench/browser/first-verdict.ts [--table FILE] [--turns 3] [BUILT_CHECKOUT...]
// A first visit in a new headless Chromium, on which a table is chosen at once: the time from opening the page to
// that table's trees and to its verdict, in this checkout and by turns in any others.
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { median, sum } from "d3-array";
import { findChromium, QUIET_FLAGS } from "../../scripts/browsers.ts";
import { serveFolder } from "../../src/cli/serve.ts";
import { markdownTable } from "../accuracy/report.ts";
import { generate, writeCsv } from "../speed/data.ts";

const { values: flags, positionals } = parseArgs({
  options: { table: { type: "string" }, turns: { type: "string", default: "3" } },
  allowPositionals: true,
});
const table = flags.table ?? writeCsv("1000x10.csv", generate(1000, 10));
/** A browser that has just been launched is still busy with itself. */
const SETTLING_MS = 1500;
const checkouts = [".", ...positionals];

/** Seconds to the last tree and to the verdict, and the processor time of all Chromium's processes by then. */
async function visit(checkout: string): Promise<number[]> {
  const server = await serveFolder(join(checkout, "dist"), 0);
  const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_FLAGS });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const session = await browser.newBrowserCDPSession();
    const cpuTime = async (): Promise<number> =>
      sum((await session.send("SystemInfo.getProcessInfo")).processInfo, (each) => each.cpuTime);
    const secondsUntil = async (selector: string): Promise<number> => {
      const seen = (wanted: string) => document.querySelector(wanted) && performance.now() / 1000;
      return Number(
        await (await page.waitForFunction(seen, selector, { polling: 20, timeout: 120_000 })).jsonValue(),
      );
    };
    await page.waitForTimeout(SETTLING_MS);
    const before = await cpuTime();
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await page.locator("input[type=file]").first().setInputFiles(table);
    const grown = `body:has([data-source=${JSON.stringify(basename(table))}]):not(:has([data-learner]:not([data-state=done])))`;
    const trees = await secondsUntil(grown);
    const verdict = await secondsUntil(`${grown} [data-verdict]:not([data-verdict=untested])`);
    return [trees, verdict, (await cpuTime()) - before];
  } finally {
    await browser.close();
    server.close();
  }
}

const visits: number[][][] = checkouts.map(() => []);
for (let turn = 0; turn < Number(flags.turns); turn++)
  for (const [index, checkout] of checkouts.entries()) visits[index].push(await visit(checkout));
const medians = visits.map((all) => [0, 1, 2].map((figure) => median(all, (one) => one[figure]) as number));
const lines = medians.map((figures, index) => [
  checkouts[index],
  ...figures.map((seconds) => `${seconds.toFixed(2)} s`),
  (medians[0][1] / figures[1]).toFixed(2),
]);
console.log(
  markdownTable(
    ["Checkout", "Every tree", "Verdict", "Processor time", "This checkout's share of the verdict's time"],
    lines,
  ),
);
