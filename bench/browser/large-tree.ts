// npm run build && npm run bench:tree
// Explores a tree of over 1,000 leaves in headless Chromium, and prints each gesture's longest main-thread task.

import { cornerCsv, loadCsv, waitForTrees } from "../../e2e/helpers.ts";
import { onCard } from "../../e2e/page-controls.ts";
import { inApp } from "./in-app.ts";
import { watchMainThread } from "./probes.ts";

/** How long to go on watching after a gesture, while React finishes drawing. */
const AFTERMATH_MS = 1000;

await inApp("?learners=cart&depth=none", async (page, browser) => {
  await waitForTrees(page);
  // Labels drawn at random make an unpruned tree large and ragged.
  await loadCsv(page, "noise.csv", cornerCsv(5500, 2, 0.5));
  console.log(await page.locator("[data-learner] footer").innerText());

  const { mouse, keyboard } = page;
  const tree = page.getByRole("dialog").getByRole("tree");
  const levels = page.getByLabel("Levels shown");
  const drag = async (): Promise<void> => {
    await mouse.move(900, 400);
    await mouse.down();
    await mouse.move(100, 300, { steps: 10 });
    await mouse.up();
  };
  const gestures: Record<string, () => Promise<unknown>> = {
    open: async () => {
      await onCard(page, "Open large");
      await tree.waitFor();
    },
    "unfold everything": async () =>
      levels.selectOption({ index: (await levels.locator("option").count()) - 1 }),
    "zoom in from the map": () => mouse.click(500, 250),
    pan: drag,
    "zoom out": async () => {
      for (let step = 0; step < 4; step++) await mouse.wheel(0, 100);
    },
    "pan, zoomed out": drag,
    "choose a node": async () => {
      await tree.press("ArrowDown");
      await keyboard.press("Enter");
    },
    "fold and unfold": async () => {
      await keyboard.press("Home");
      await keyboard.press("ArrowLeft");
      await tree.locator('[data-active][aria-expanded="false"]').waitFor();
      await keyboard.press("ArrowRight");
    },
  };
  for (const [name, gesture] of Object.entries(gestures)) {
    const stop = await watchMainThread(browser, page);
    await gesture();
    await page.waitForTimeout(AFTERMATH_MS);
    const { wall, cpu } = await stop();
    console.log(`${name.padEnd(22)}${wall} ms by the clock, ${cpu} ms of processor time`);
  }
});
