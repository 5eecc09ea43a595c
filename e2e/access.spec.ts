import { expect, test } from "@playwright/test";
import { overflow, seriousViolations } from "./audit.ts";
import { csvOf, dropFile, loadCsv, notices, openApp, panel, waitForTrees } from "./helpers.ts";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await openApp(page, "?learners=cart,id3,gosdt&id3.minLeaf=0");
    await dropFile(page, "empty.csv", "");
    await expect(notices(page)).toBeVisible();
    expect(await seriousViolations(page)).toEqual([]);

    await page.getByRole("button", { name: "Learners" }).click();
    await expect(page.getByRole("dialog")).toBeVisible();
    expect(await seriousViolations(page)).toEqual([]);
  });
}

test("the theme and the depth can be set by keyboard, and the theme is remembered", async ({ page }) => {
  const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  await openApp(page, "?learners=cart");
  const light = await background();
  await page.getByRole("button", { name: "More", exact: true }).press("Enter");
  await expect(page.getByRole("menuitem", { name: "Paste or link" })).toBeFocused();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "More", exact: true })).toBeFocused();
  const dark = await background();
  expect(dark).not.toBe(light);

  await page.getByRole("slider", { name: "Depth" }).press("ArrowLeft");
  await expect(panel(page, "cart")).toContainText("2 leaves");
  await page.reload();
  await waitForTrees(page);
  expect(await background()).toBe(dark);
});

test("at 375 px nothing spills over the edge, even with long names", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await openApp(page, "?learners=cart,id3");
  expect(await overflow(page)).toBe(0);

  const long = "AVeryLongNameWithNoPlaceToBreak".repeat(4);
  const rows = Array.from({ length: 40 }, (_, row) => [row % 9, `${long}${row % 9 > 4}`]);
  await loadCsv(page, `${long}.csv`, csvOf([[`${long}X`, `${long}Y`], ...rows]));
  expect(await overflow(page)).toBe(0);
  await page.getByRole("button", { name: "Learners" }).click();
  await expect(page.getByRole("button", { name: "Done" })).toBeInViewport({ ratio: 1 });
});
