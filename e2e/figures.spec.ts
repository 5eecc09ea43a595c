import { expect, test } from "@playwright/test";
import { cornerCsv, csvOf, loadCsv, openApp, panel } from "./helpers.ts";
import { onCard, showView } from "./page-controls.ts";

test("with leaves merged, a card counts the leaves that it draws, and Trace takes the steps that it draws", async ({
  page,
}) => {
  await openApp(page, "?learners=cart&depth=3&merge-leaves=true");
  const card = panel(page, "cart");
  await expect(card.getByRole("treeitem", { name: /predicts/ })).toHaveCount(6);
  await expect(card.locator("footer")).toContainText("6 leaves, merged from 7");

  await loadCsv(page, "corner.csv", cornerCsv(300, 2, 0.05));
  await showView(page, "Trace a row");
  await page.getByRole("textbox", { name: "x1" }).fill("0.01");
  const steps = page.getByRole("list", { name: "Steps through CART" }).getByRole("listitem");
  const edges = page.getByRole("tabpanel").locator('g[data-traced="true"] > path[stroke-width="2"]');
  // Two questions of the three that the unmerged tree asks.
  await expect(steps).toHaveText([/^x\d is/, /^x\d is/, /^A leaf of/]);
  await expect(edges).toHaveCount(2);

  await page.goto("./?learners=cart&depth=3");
  await showView(page, "Trace a row");
  await page.getByRole("textbox", { name: "x1" }).fill("0.01");
  await expect(steps).toHaveCount(4);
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
  await onCard(page, "Open large");
  const root = await page
    .getByRole("dialog")
    .getByRole("treeitem", { name: /^All rows/ })
    .boundingBox();
  const tool = await page.getByRole("button", { name: "Zoom in" }).boundingBox();
  expect(root?.y).toBeGreaterThanOrEqual((tool?.y ?? 0) + (tool?.height ?? 0));
});
