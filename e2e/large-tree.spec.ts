import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page, test } from "@playwright/test";
import { seriousViolations } from "./audit.ts";
import { cornerCsv, loadCsv, openApp, panel } from "./helpers.ts";

async function openLarge(page: Page, learner: string): Promise<Locator> {
  await panel(page, learner)
    .getByRole("button", { name: /^Export, edit or enlarge/ })
    .click();
  await page.getByRole("menuitem", { name: "Open large" }).click();
  await expect(page.getByRole("dialog").getByRole("treeitem").first()).toBeVisible();
  return page.getByRole("dialog");
}

test("a node shows its rule and exactly its rows", async ({ page }) => {
  await openApp(page, "?learners=cart");
  await loadCsv(page, "corner.csv", cornerCsv(300));
  const leaf = panel(page, "cart").getByRole("treeitem", { name: /predicts yes/ });
  const rows = Number(/(\d+) rows/.exec(String(await leaf.getAttribute("aria-label")))?.[1]);
  await leaf.click();

  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("list", { name: "Rule" }).getByRole("listitem")).toHaveText([
    /^if x1 > 0\.[34]/,
    /^and x2 > 0\.[23]/,
  ]);
  await dialog.getByRole("button", { name: "Next" }).click();
  await expect(dialog.getByText(`21–40 of ${rows}`)).toBeVisible();

  const downloading = page.waitForEvent("download");
  await dialog.getByRole("button", { name: "Download CSV" }).click();
  const lines = (await readFile(await (await downloading).path(), "utf8")).trim().split("\n").slice(1);
  expect(lines).toHaveLength(rows);
  expect(lines.filter((line) => !/^yes,.*,yes$/.test(line))).toEqual([]);

  await dialog.getByRole("treeitem", { name: /^All rows/ }).click();
  await dialog.getByRole("tab", { name: "Test rows" }).click();
  await expect(dialog.getByText("1–20 of 90")).toBeVisible();
});

test("each learner explains itself", async ({ page }) => {
  await openApp(page, "?learners=metatree,tao,gosdt&backend=wasm");
  const details = page.getByRole("region", { name: "The chosen node" });

  await openLarge(page, "metatree");
  await expect(details.getByRole("term")).toHaveText(["MetaTree", "CART"]);
  await expect(details.getByRole("figure", { name: "Flipper Length (mm)" })).toBeVisible();
  await page.keyboard.press("Escape");

  await openLarge(page, "gosdt");
  await expect(details).toContainText("Proved optimal");
  await expect(details.getByRole("img", { name: /bounds/ })).toBeVisible();
  await page.keyboard.press("Escape");

  await openLarge(page, "tao");
  await expect(details.getByRole("img", { name: /objective after each pass/ })).toBeVisible();
});

test("a tree of a thousand leaves folds, zooms and pans, and draws only what is in view", async ({
  page,
}) => {
  await openApp(page, "?learners=cart&depth=none");
  await loadCsv(page, "noise.csv", cornerCsv(5500, 2, 0.5));
  await expect(panel(page, "cart").locator("footer")).toContainText(/1,\d{3} leaves/);
  const dialog = await openLarge(page, "cart");
  const tree = dialog.getByRole("tree");
  const root = dialog.getByRole("treeitem", { name: /^All rows/ });

  await tree.press("ArrowLeft");
  await expect(dialog.getByRole("treeitem")).toHaveCount(1);
  await expect(root).toHaveAccessibleName(/leaves folded$/);
  await dialog.locator(".copse-fold").click();
  await expect(root).toHaveAttribute("aria-expanded", "true");

  const levels = dialog.getByLabel("Levels shown");
  await levels.selectOption({ label: String(await levels.getByRole("option").last().textContent()) });
  await expect(dialog.getByText("Click anywhere to read that part")).toBeVisible();
  await tree.press("End");
  const last = tree.locator("[data-active]");
  await expect(last).toHaveAccessibleName(/predicts/);
  await expect(last).toBeInViewport({ ratio: 0.9 });
  expect(await dialog.getByRole("treeitem").count()).toBeLessThan(100);

  const frame = async () => (await last.locator(".copse-frame").boundingBox()) ?? { x: 0, width: 0 };
  const before = await frame();
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(420, 300, { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => (await frame()).x - before.x).toBeCloseTo(120, 0);
  await tree.press("+");
  await expect.poll(async () => (await frame()).width / before.width).toBeCloseTo(1.5, 1);
  await page.mouse.wheel(0, 400);
  await expect.poll(async () => (await frame()).width).toBeLessThan(before.width);
});

test("the switch merges leaves that agree, and keeps a node chosen", async ({ page }) => {
  await openApp(page, "?learners=cart");
  await loadCsv(page, "noisy.csv", cornerCsv(600, 2, 0.05));
  const dialog = await openLarge(page, "cart");
  await expect(dialog.getByRole("treeitem")).toHaveCount(7);
  await dialog.getByRole("treeitem").nth(2).click();
  await dialog.getByRole("switch", { name: /^Merge/ }).check();
  await expect(dialog.getByRole("treeitem")).toHaveCount(5);
  await expect(dialog.getByRole("treeitem", { selected: true })).toHaveAccessibleName(/^x1 ≤.*predicts no/);
});

test("the large view passes axe, and fits 375 px", async ({ page }) => {
  await openApp(page, "?learners=gosdt");
  const dialog = await openLarge(page, "gosdt");
  await expect(dialog.getByText(/^1–20 of/)).toBeVisible();
  expect(await seriousViolations(page)).toEqual([]);
  await page.setViewportSize({ width: 375, height: 740 });
  await page.emulateMedia({ colorScheme: "dark" });
  await expect
    .poll(() => dialog.locator(".dialog-body").evaluate((body) => body.scrollWidth - body.clientWidth))
    .toBe(0);
  expect(await seriousViolations(page)).toEqual([]);
});
