import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { sum } from "d3-array";
import { cornerCsv, loadCsv, openApp, waitForTrees } from "./helpers.ts";

const SCRIPT_BUDGET = 250_000;
/** The model's code and the comparison below the cards, which no tree but MetaTree's waits for. */
const LATER = /\/(fit-by-model|model\.worker|Finding|Analysis)-[^/]*\.js$/;

test("the first trees need at most 250 KB of gzipped script, and nothing of the model", async ({ page }) => {
  const sizes = new Map<string, number>();
  // What is not answered here never arrives.
  await page.route(/\.(wasm|onnx)$/, () => undefined);
  await page.route("**/*.js", async (route) => {
    const response = await route.fetch();
    // A second worker's script comes from the cache.
    sizes.set(response.url(), gzipSync(await response.body()).length);
    await route.fulfill({ response });
  });
  await page.route(LATER, () => undefined);
  await page.goto("./");
  await expect(page.locator('[data-learner][data-state="done"] .copse-diagram')).toHaveCount(5);
  expect(sum(sizes.values())).toBeLessThanOrEqual(SCRIPT_BUDGET);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("after one visit the app works offline, model and all", async ({ page, context }) => {
  await openApp(page);
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
  await context.setOffline(true);
  await context.route("**/*", (route) =>
    route.request().serviceWorker() ? route.abort() : route.fallback(),
  );

  await page.goto("./?sample=weather&depth=1");
  await waitForTrees(page, "weather.csv");
  await loadCsv(page, "offline.csv", cornerCsv(100));
  await expect(page.locator('[data-learner][data-state="done"]')).toHaveCount(6);
  await page.getByRole("button", { name: "Learners" }).click();
  await page.getByRole("switch", { name: "OC1" }).check();
  await expect(page.locator('[data-learner="oc1"]')).toHaveAttribute("data-state", "done");
});
