import { expect, type Page, test } from "@playwright/test";
import { exchangeStorage } from "../released/page.ts";
import { findLearner } from "../src/learners/registry.ts";
import { readTable } from "../src/table/readers/read.ts";
import { toDataset } from "../src/table/training.ts";
import { saveTree } from "../src/tree/file.ts";
import { cornerCsv, drawingOf, dropFile, loadCsv, notices, openApp, panel, waitForTrees } from "./helpers.ts";

const storedKeys = async (page: Page) => (await exchangeStorage(page)).map(([key]) => key);

test("a reload brings back the table and its results, and one button forgets them", async ({ page }) => {
  await openApp(page, "?learners=metatree,cart");
  await loadCsv(page, "mine.csv", cornerCsv(200, 3, 0.1));
  await page.getByRole("slider", { name: "Depth" }).fill("1");
  await waitForTrees(page);
  await expect(page).toHaveURL(/\?depth=1&learners=metatree,cart$/);
  await expect.poll(() => storedKeys(page)).toEqual(["choices", "result cart", "result metatree", "table"]);
  const before = await drawingOf(page, "metatree");
  const facts = await panel(page, "metatree").locator("footer").innerText();

  for (const reopen of [() => page.reload(), () => page.goto("./")]) {
    await reopen();
    await waitForTrees(page, "mine.csv");
    expect(await drawingOf(page, "metatree")).toEqual(before);
    // The same time to fit shows that it was not fitted again.
    expect(await panel(page, "metatree").locator("footer").innerText()).toBe(facts);
  }

  await page.getByRole("button", { name: "Forget my data" }).click();
  await waitForTrees(page, "penguins.csv");
  expect(await storedKeys(page)).toEqual([]);
  await page.goto("./?learners=cart");
  await waitForTrees(page, "penguins.csv");
  await expect(page.getByRole("button", { name: "Forget my data" })).toBeHidden();
});

test("trying a sample does not lose the user's table", async ({ page }) => {
  await openApp(page, "?learners=cart");
  await loadCsv(page, "mine.csv", cornerCsv(50));
  await expect(page.getByRole("contentinfo")).toContainText("mine.csv is kept");
  await page.getByRole("button", { name: "Noisy XOR" }).click();
  await expect(page).toHaveURL(/sample=xor/);
  await page.reload();
  await waitForTrees(page, "xor.csv");
  await page.getByRole("button", { name: "Open it" }).click();
  await waitForTrees(page, "mine.csv");
});

test("a tree's JSON can be dropped on the page, and is scored on any table that suits it", async ({
  page,
}) => {
  const { data } = toDataset(await readTable(cornerCsv(300)));
  const json = saveTree(await findLearner("cart").fit(data, { maxDepth: 2, seed: 0 }));
  const saved = page.locator('[data-source="corner.json"]');
  await openApp(page, "?learners=cart");

  await dropFile(page, "corner.json", json);
  await expect(saved).toContainText("x1");
  await expect(saved).toContainText("Not scored on penguins.csv");
  await loadCsv(page, "corner.csv", cornerCsv(100));
  await expect(saved).toContainText("100.0% test accuracy");
  await expect.poll(() => storedKeys(page)).toContain("result cart");
  await page.reload();
  await expect(saved).toContainText("100.0% test accuracy");

  await dropFile(page, "cut.json", json.slice(0, 200));
  await expect(notices(page)).toContainText("cut short");
  await saved.getByRole("button", { name: "Remove" }).click();
  await expect(saved).toHaveCount(0);
  await expect(panel(page, "cart")).toHaveAttribute("data-source", "corner.csv");
});
