// npm run build && npm run bench:drag
// Drags the root's cut on 100,000 rows in headless Chromium, and prints the longest main-thread task of each drag.

import { cornerCsv, loadCsv, waitForTrees } from "../../e2e/helpers.ts";
import { onCard } from "../../e2e/page-controls.ts";
import { inApp } from "./in-app.ts";
import { watchMainThread } from "./probes.ts";

const MOVES = 60;
/** How long to go on watching after the thumb is let go, while the page behind takes in the tree. */
const AFTERMATH_MS = 1500;

await inApp("?learners=cart&depth=3", async (page, browser) => {
  await waitForTrees(page);
  await loadCsv(page, "corner.csv", cornerCsv(100_000, 20, 0.1));
  await page.locator('[data-verdict="pick"]').waitFor({ timeout: 300_000 });
  await onCard(page, "Edit a copy");
  await page.getByRole("list", { name: "Competing splits" }).waitFor();

  const branch = page.getByRole("dialog").getByRole("treeitem").nth(1);
  for (const [from, to] of [
    [0.4, 0.9],
    [0.9, 0.1],
    [0.1, 0.5],
  ]) {
    const { x = 0, y = 0, width = 0 } = (await page.getByLabel("Cut on").boundingBox()) ?? {};
    const drawings = await branch.evaluateHandle((box) => {
      const changes: MutationRecord[] = [];
      new MutationObserver((records) => changes.push(...records)).observe(box, {
        attributeFilter: ["aria-label"],
      });
      return changes;
    });
    const stop = await watchMainThread(browser, page);
    const started = performance.now();
    await page.mouse.move(x + from * width, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + to * width, y + 20, { steps: MOVES });
    await page.mouse.up();
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    await page.waitForTimeout(AFTERMATH_MS);
    const { wall, cpu } = await stop();
    const drawn = await drawings.evaluate((changes) => changes.length);
    console.log(
      `${MOVES} moves in ${seconds} s, ${drawn} redrawn: ${wall} ms by the clock, ${cpu} ms of processor time`,
    );
  }
});
