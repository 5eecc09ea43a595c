import { expect, type Locator, test } from "@playwright/test";
import { cornerCsv, csvOf, loadCsv, openApp, panel } from "./helpers.ts";

/** Pairs of labels that overlap as this browser draws them, with its own fonts. */
function collisions(tree: Locator): Promise<string[]> {
  return tree.locator("text").evaluateAll((labels) => {
    const boxes = labels.map((label) => ({ text: label.textContent, box: label.getBoundingClientRect() }));
    return boxes.flatMap(({ text, box: a }, index) =>
      boxes
        .slice(0, index)
        .filter(
          ({ box: b }) =>
            a.left < b.right && b.left < a.right && Math.abs(a.y + a.height / 2 - b.y - b.height / 2) < 11,
        )
        .map((other) => `${text} / ${other.text}`),
    );
  });
}

test("a card's button is in its header, and not also inside its drawing", async ({ page }) => {
  await openApp(page, "?learners=cart");
  await expect(panel(page, "cart").locator("header button")).toBeVisible();
  await expect(page.locator(".copse-tree button")).toHaveCount(0);
});

test("hovering a split lights up its column in every tree", async ({ page }) => {
  await openApp(page, "?learners=cart,id3");
  await loadCsv(page, "corner.csv", cornerCsv(300));
  await panel(page, "cart")
    .getByRole("treeitem", { name: /splits on x2/ })
    .hover();
  await expect(panel(page, "id3").locator("[data-lit]")).toHaveAccessibleName(/splits on x2/);
  await page.mouse.move(0, 0);
  await expect(page.locator("[data-lit]")).toHaveCount(0);
});

test("the light goes out when the split was taken from under the pointer", async ({ page }) => {
  await openApp(page, "?learners=cart,id3");
  await loadCsv(page, "corner.csv", cornerCsv(300));
  await expect(page.locator("[data-learner]").first()).toContainText("Our pick");
  const split = panel(page, "cart").getByRole("treeitem", { name: /splits on x2/ });
  await split.hover();
  await expect(page.locator("[data-lit]")).toHaveCount(2);
  // As when the pick moves to the front, or a tree is regrown, the browser tells the split nothing more.
  await split.evaluate((box) => box.remove());
  await page.mouse.move(0, 0);
  await expect(page.locator("[data-lit]")).toHaveCount(0);
});

test("a light that the keyboard put on outlasts a nudge of the mouse", async ({ page }) => {
  await openApp(page, "?learners=cart");
  await page.mouse.move(0, 0);
  await panel(page, "cart").getByRole("tree").press("Home");
  await page.mouse.move(300, 30, { steps: 3 });
  await expect(panel(page, "cart").getByRole("treeitem").first()).toHaveAttribute("data-lit");
});

test("long, CJK and right-to-left labels never overlap, and markup stays text", async ({ page }) => {
  const classes = [
    "要再検査のため保留中の申請書類一式",
    "مقبول بعد المراجعة الثانية من اللجنة",
    "<img src=x> WWWWWWWWWWWWWWWWWW",
    "ok",
  ];
  const soils = [
    "קרקע חולית מאזור החוף הצפוני",
    "粘土質の重い土壌",
    "a very long name for loam",
    "MMMMMMMMMMMM",
  ];
  const rows = Array.from({ length: 200 }, (_, row) => [
    row,
    soils[row % 4],
    classes[2 * (row % 2) + Number(row > 99)],
  ]);
  const header = ["樹木の高さをメートルで測定した値（春の調査、第二回）", "<b>نوع التربة</b>", "verdict"];
  await openApp(page, "?learners=cart,c45");
  await loadCsv(page, "labels.csv", csvOf([header, ...rows.map(([x, ...rest]) => [Number(x) / 7, ...rest])]));
  await expect(panel(page, "cart").getByRole("treeitem", { name: /predicts <img src=x>/ })).toBeVisible();
  await expect(page.locator("main img, main b")).toHaveCount(0);
  for (const width of [1440, 375]) {
    await page.setViewportSize({ width, height: 900 });
    for (const tree of await page.getByRole("tree").all()) {
      await expect.poll(async () => (await tree.boundingBox())?.width).toBeLessThan(width);
      expect(await collisions(tree)).toEqual([]);
    }
  }
});

test("a split with thirty branches shows its largest, and the rest in the large view", async ({ page }) => {
  const rows = Array.from({ length: 600 }, (_, row) => [`shop ${row % 30}`, ["low", "mid", "high"][row % 3]]);
  await openApp(page, "?learners=c45");
  await loadCsv(page, "shops.csv", csvOf([["shop", "sales"], ...rows]));
  await page.setViewportSize({ width: 480, height: 900 });
  await page.getByRole("treeitem", { name: /^26 more branches/ }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("tree").press("End");
  await dialog.getByRole("tree").press("ArrowRight");
  await expect(dialog.getByRole("treeitem", { name: /^shop is/ }).first()).toHaveAttribute(
    "aria-setsize",
    "30",
  );
});

test("the keyboard walks a tree and opens a node", async ({ page }) => {
  await openApp(page, "?learners=cart");
  await loadCsv(page, "corner.csv", cornerCsv(300));
  const tree = panel(page, "cart").getByRole("tree");
  await tree.press("End");
  await expect(tree.locator("[data-active]")).toHaveAccessibleName(/^x2 > 0\.3.*predicts yes/);
  await expect(tree).toHaveAttribute(
    "aria-activedescendant",
    String(await tree.locator("[data-active]").getAttribute("id")),
  );
  await tree.press("ArrowLeft");
  await tree.press("Enter");
  await expect(page.getByRole("dialog").getByRole("treeitem", { selected: true })).toHaveAccessibleName(
    /splits on x2/,
  );
  await page.keyboard.press("Escape");
  await expect(tree).toBeFocused();
});
