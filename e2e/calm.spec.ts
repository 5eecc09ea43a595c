import { expect, type Page, test } from "@playwright/test";
import { overflow, seriousViolations } from "./audit.ts";
import { cornerCsv, csvOf, downloaded, dropFile, loadCsv, notices, openApp, panel } from "./helpers.ts";
import { onCard, showView } from "./page-controls.ts";
import { cornerTree } from "./saved-work.ts";

const TWENTY = csvOf([
  ["x", "y", "species"],
  ...Array.from({ length: 600 }, (_, row) => [
    (row % 20) + ((row * 7) % 13) / 10,
    row % 11,
    `Species number ${row % 20}`,
  ]),
]);

const verdictIsIn = (page: Page) =>
  expect(page.locator('[data-finished="true"]')).toBeVisible({ timeout: 90_000 });

function controlsInSight(page: Page): Promise<number> {
  return page
    .locator("button, a[href], input, select, textarea, summary")
    .evaluateAll(
      (all) =>
        all.filter(
          (each) =>
            each.checkVisibility({ visibilityProperty: true }) &&
            each.getBoundingClientRect().top < innerHeight,
        ).length,
    );
}

for (const [name, open] of Object.entries({
  "a plain table": (page: Page) => openApp(page),
  "a rare class": (page: Page) => openApp(page, "?sample=damage&cost=balanced&reference=false"),
  "a regression": (page: Page) => openApp(page, "?sample=gapminder"),
  "20 classes": (page: Page) =>
    openApp(page, "?reference=false").then(() => loadCsv(page, "twenty.csv", TWENTY)),
})) {
  test(`the first screen for ${name} has at most 28 controls, and passes axe`, async ({ page }) => {
    await open(page);
    await verdictIsIn(page);
    expect(await controlsInSight(page)).toBeLessThanOrEqual(28);
    expect(await page.getByRole("tab").count()).toBeLessThanOrEqual(6);
    expect(await seriousViolations(page)).toEqual([]);
    await page.setViewportSize({ width: 1280, height: 800 });
    const leaderboard = page.getByRole("region", { name: "Leaderboard" });
    expect(await leaderboard.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    await page.setViewportSize({ width: 375, height: 700 });
    await expect.poll(() => overflow(page)).toBe(0);
  });
}

test("the pick comes first, and is never the repeat", async ({ page }) => {
  await openApp(page, "?sample=xor&learners=cart,id3,gosdt");
  const first = page.locator("[data-learner]").first();
  await expect(first).toContainText("Our pick");
  await expect(first).toHaveAttribute("data-learner", "gosdt");
  await openApp(page, "?sample=penguins&learners=gosdt,cart,metatree");
  await expect(first).toContainText("Our pick");
  await expect(first).not.toHaveAttribute("data-same");
});

test("a tree with one answer says so, and a lone leaf says why", async ({ page }) => {
  await openApp(page, "?sample=penguins&learners=cart&min-leaf=200");
  await expect(panel(page, "cart")).toContainText("One leaf, since no split leaves 200 rows on each side.");
  await openApp(page, "?sample=damage&learners=cart&depth=1#cost=major=1000");
  await expect(panel(page, "cart")).toContainText("It flags every row.");
});

test("the manual opens beside the app, with its links and demos", async ({ page }) => {
  await openApp(page, "?learners=cart");
  const opening = page.waitForEvent("popup");
  await page.getByRole("link", { name: "Manual" }).click();
  const manual = await opening;
  await expect(manual.locator('copse-demo [data-learner="cart"]').first()).toHaveAttribute(
    "data-state",
    "done",
  );
  await manual.getByRole("navigation").getByRole("link", { name: "Compare trees" }).click();
  await manual.getByRole("link", { name: "Methods" }).first().click();
  await expect(manual.getByRole("heading", { name: "The guards" })).toBeInViewport();
});

test("a notice in a dialog covers none of its buttons, and a warning ends with the next change", async ({
  page,
}) => {
  await page.setViewportSize({ width: 700, height: 500 });
  await openApp(page, "?learners=cart&seed=many");
  await page.getByRole("button", { name: "Learners" }).click();
  const [notice, done] = await Promise.all(
    [page.getByRole("dialog").locator(".notice"), page.getByRole("button", { name: "Done" })].map((each) =>
      each.boundingBox(),
    ),
  );
  expect(notice.y + notice.height).toBeLessThanOrEqual(done.y);
  await page.getByRole("switch", { name: "ID3" }).check();
  await expect(notices(page)).toBeHidden();
});

test("a hold-out by time waits while its column is the target, and the page says so", async ({ page }) => {
  for (const address of [
    "./?sample=weather&learners=cart#time=date",
    "./embed.html?sample=weather&learners=cart&time=date",
  ]) {
    await page.goto(address);
    const waiting = page.getByText('While "date" is the target, it cannot decide which rows are held out');
    const before = await panel(page, "cart").getByRole("tree").textContent();
    for (const target of ["wind", "date", "weather"]) {
      await page.getByLabel("Target", { exact: true }).selectOption(target);
      await expect(page.getByRole("list", { name: `Colours for ${target}` })).toBeVisible();
      await expect(waiting).toHaveCount(Number(target === "date"));
    }
    await expect(panel(page, "cart").getByRole("tree")).toHaveText(before);
  }
});

test("a dropped tree is offered the file that it can score", async ({ page }) => {
  await openApp(page, "?learners=cart");
  await loadCsv(page, "corner.json", await cornerTree());
  await dropFile(page, "new.csv", cornerCsv(30).replace(/,\w+$/gm, ""));
  const { text } = await downloaded(page, () =>
    page.getByRole("button", { name: "Predict its rows" }).click(),
  );
  expect(text.trim().split("\n")).toHaveLength(31);
  await expect(page.locator('[data-source="corner.json"]')).toBeVisible();
});

test("the large view opens on a leaf that can be read, even on a phone with 20 classes", async ({ page }) => {
  await openApp(page, "?learners=cart&depth=4");
  await loadCsv(page, "twenty.csv", TWENTY);
  for (const width of [1440, 375]) {
    await page.setViewportSize({ width, height: 800 });
    await onCard(page, "Open large");
    const stage = await page.locator(".copse-explorer-stage").boundingBox();
    expect(stage.height).toBeGreaterThan(300);
    const leaves = page.getByRole("dialog").getByRole("treeitem", { name: /predicts/ });
    await expect(leaves.first()).toBeAttached();
    const boxes = await Promise.all((await leaves.all()).map((leaf) => leaf.boundingBox()));
    const isInside = ({ x, y, width, height }) =>
      x >= stage.x &&
      y >= stage.y &&
      x + width <= stage.x + stage.width &&
      y + height <= stage.y + stage.height;
    expect(boxes.filter(isInside).length).toBeGreaterThan(0);
    await page.keyboard.press("Escape");
  }
});

test("regression regions say their values, in the app and among an element's tabs", async ({ page }) => {
  for (const address of [
    "./?sample=gapminder&learners=cart",
    "./embed.html?sample=gapminder&learners=cart&view=analysis",
  ]) {
    await page.goto(address);
    await showView(page, "Regions");
    await expect(page.locator("[data-values]")).toContainText("80.29");
  }
});
