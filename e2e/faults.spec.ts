import { expect, type Page, test } from "@playwright/test";
import { holdModel, watchGpu } from "./gpu.ts";
import {
  cornerCsv,
  drawingOf,
  dropFile,
  findWorker,
  loadCsv,
  notices,
  openApp,
  panel,
  waitForTrees,
} from "./helpers.ts";
import { measureMemory } from "./memory.ts";

test.use({ serviceWorkers: "block" });

async function expectTableSurvives(page: Page, name: string): Promise<void> {
  await page.getByRole("slider", { name: "Depth" }).fill("1");
  await waitForTrees(page, name);
  await expect(page.locator('[data-learner]:not([data-state="done"])')).toHaveCount(0);
  await expect(panel(page, "cart")).toContainText("2 leaves");
}

test("when the GPU device is lost in mid-fit, WebAssembly finishes the tree", async ({ page }) => {
  const release = await holdModel(page);
  await page.goto("./?backend=webgpu&learners=metatree,cart");
  await watchGpu(page, 10);
  await dropFile(page, "corner.csv", cornerCsv(60));
  await expect(panel(page, "cart")).toHaveAttribute("data-source", "corner.csv");
  release();

  await waitForTrees(page, "corner.csv");
  await expect(notices(page)).toContainText("MetaTree now runs on WebAssembly");
  await expect(panel(page, "metatree")).toHaveAttribute("data-backend", "wasm");
  await expectTableSurvives(page, "corner.csv");
});

test("when the table's worker dies, idle or in mid-fit, another takes over", async ({ page }) => {
  // With one core there is one table worker, so the fit is sure to meet the one that dies.
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }));
  await openApp(page, "?learners=cart");
  await loadCsv(page, "corner.csv", cornerCsv(500));
  const first = await findWorker(page, "table");
  await Promise.all([first.waitForEvent("close"), first.evaluate(() => setTimeout(() => self.close()))]);
  await expect(notices(page)).toContainText("A worker stopped");
  await expectTableSurvives(page, "corner.csv");
  await notices(page).getByRole("button", { name: "Dismiss" }).click();

  const second = await findWorker(page, "table");
  await second.evaluate(() =>
    addEventListener("message", ({ data }) => {
      if (JSON.stringify(data).includes('"fit"')) throw new Error("Out of memory");
    }),
  );
  await page.getByRole("slider", { name: "Depth" }).fill("2");
  await expect(notices(page)).toContainText("A worker stopped");
  await waitForTrees(page, "corner.csv");
  await expect(panel(page, "cart")).toContainText("3 leaves");
});

test("when the model's worker dies, another takes over", async ({ page }) => {
  await openApp(page, "?learners=metatree,cart");
  await (await findWorker(page, "model")).evaluate(() => setTimeout(() => self.close()));
  await expect(notices(page)).toContainText("The model's worker stopped");
  await expectTableSurvives(page, "penguins.csv");
});

for (const [what, pattern] of Object.entries({ model: "**/*.onnx", "model's runtime": "**/*.wasm" })) {
  test(`when the ${what} fails to download, the other trees finish and it can be tried again`, async ({
    page,
  }) => {
    await page.route(pattern, (route) => route.abort());
    await openApp(page);
    await expect(panel(page, "metatree")).toHaveAttribute("data-state", "error");
    await expect(panel(page, "metatree")).toContainText(`Could not download the ${what}`);
    await expect(page.locator('[data-learner][data-state="done"]')).toHaveCount(5);

    await page.unroute(pattern);
    await panel(page, "metatree").getByRole("button", { name: "Try again" }).click();
    await expect(panel(page, "metatree")).toHaveAttribute("data-state", "done");
  });
}

test("when storage is full, the page says so and goes on working", async ({ page, context, baseURL }) => {
  const session = await context.newCDPSession(page);
  const origin = new URL(baseURL as string).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 50_000 });
  await openApp(page, "?learners=cart");
  await loadCsv(page, "large.csv", cornerCsv(10_000, 5));
  await expect(notices(page)).toContainText("storage is full");
  await expect(page.getByRole("contentinfo")).not.toContainText("large.csv");
  await expectTableSurvives(page, "large.csv");
});

test("when the depth slider is dragged wildly, the last depth wins", async ({ page }) => {
  const learners = ["metatree", "cart", "c45", "tao"];
  const drawings = () => Promise.all(learners.map((learner) => drawingOf(page, learner)));
  await openApp(page, `?depth=1&learners=${learners}`);
  await loadCsv(page, "noisy.csv", cornerCsv(5000, 6, 0.2));
  const atDepthOne = await drawings();

  const slider = await page.getByRole("slider", { name: "Depth" }).boundingBox();
  const moveTo = (share: number) =>
    page.mouse.move(slider.x + share * slider.width, slider.y + slider.height / 2, { steps: 6 });
  await moveTo(0.05);
  await page.mouse.down();
  for (const share of [1, 0.2, 0.9, 0.1, 0.7, 0.3, 1, 0.5, 0.8, 0.15]) await moveTo(share);
  await waitForTrees(page);
  for (const share of [1, 0.4, 0.9, 0]) await moveTo(share);
  await page.mouse.up();

  await waitForTrees(page);
  expect(await drawings()).toEqual(atDepthOne);
  await expect(page).toHaveURL(/depth=1&/);
  await expect(notices(page)).toBeHidden();
});

test("of two files dropped in a row, the later wins even if it is read first", async ({ page }) => {
  await openApp(page, "?learners=cart");
  await dropFile(page, "slow.csv", cornerCsv(200_000, 5));
  await loadCsv(page, "quick.csv", cornerCsv(50));
  await expect(page.getByText("Reading slow.csv")).toBeHidden();
  await expectTableSurvives(page, "quick.csv");
});

test("fifty loads in a row leak no memory", async ({ page }) => {
  test.slow();
  const csv = cornerCsv(2000, 10, 0.05);
  const loadTimes = async (count: number, prefix: string) => {
    for (let load = 0; load < count; load++) await loadCsv(page, `${prefix}${load}.csv`, csv);
    // Folds that are under way hold listeners of their own.
    await expect(page.locator("[data-verdict]")).toContainText("A forest");
    return measureMemory(page);
  };
  await openApp(page);
  const before = await loadTimes(10, "warm-up");
  const after = await loadTimes(50, "table");

  test.info().annotations.push({ type: "memory", description: JSON.stringify({ before, after }) });
  // One leaked table and its matrices would come to half a megabyte, so fifty to 25.
  expect(after.bytes - before.bytes).toBeLessThan(6e6);
  expect(after.nodes - before.nodes).toBeLessThan(500);
  expect(after.listeners - before.listeners).toBeLessThan(50);
  expect(page.workers().length).toBeLessThanOrEqual(5);
});
