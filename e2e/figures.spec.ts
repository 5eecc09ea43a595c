import { expect, test } from "@playwright/test";
import { csvOf, loadCsv, openApp, panel } from "./helpers.ts";

test("with leaves merged, a card counts the leaves that it draws, and Trace takes the steps that it draws", async ({
  page,
}) => {
  await openApp(page, "?learners=cart&depth=2&merge-leaves=true");
  const card = panel(page, "cart");
  await expect(card.getByRole("treeitem", { name: /predicts/ })).toHaveCount(3);
  await expect(card.locator("footer")).toContainText("3 leaves, merged from 4");

  await page.getByRole("tab", { name: "Trace" }).click();
  await page.getByLabel("Row", { exact: true }).fill("300");
  await page.keyboard.press("Enter");
  const drawn = page.getByRole("tabpanel").locator('[data-traced="true"]');
  await expect(drawn).toHaveCount(1);
  await expect(page.getByRole("list", { name: "Steps through CART" }).getByRole("listitem")).toHaveCount(2);
});

test("long class names can be told apart in the leaves and the key", async ({ page }) => {
  const names = ["by phone", "online"].map((how) => `Customer closed the account after a complaint ${how}`);
  await openApp(page, "?learners=cart");
  await loadCsv(
    page,
    "long.csv",
    csvOf([["x", "why"], ...Array.from({ length: 60 }, (_, row) => [row % 6, names[Number(row % 6 > 2)]])]),
  );
  await expect(panel(page, "cart").locator("text", { hasText: /online/ })).toHaveCount(1);
  const key = page.getByRole("list", { name: "Colours for why" }).getByText(names[1]);
  expect(await key.evaluate((name) => name.scrollWidth <= name.clientWidth)).toBe(true);
});

test("on a phone the large view's tools leave the root clear", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await openApp(page, "?learners=cart&depth=4");
  await page.getByRole("button", { name: "Open the CART tree" }).click();
  const root = await page
    .getByRole("dialog")
    .getByRole("treeitem", { name: /^All rows/ })
    .boundingBox();
  const tool = await page.getByRole("button", { name: "Zoom in" }).boundingBox();
  expect(root?.y).toBeGreaterThanOrEqual((tool?.y ?? 0) + (tool?.height ?? 0));
});
