import { pathToFileURL } from "node:url";
import { expect, type Page, test } from "@playwright/test";
import { seededRandom } from "../src/core/random.ts";
import { csvOf, loadCsv, openApp, panel } from "./helpers.ts";

const random = seededRandom(2);
const CITIES = ["חיפה", "תל אביב", "عكا", "אילת"];
const CSV = csvOf([
  ["גיל", "הכנסה נטו", "עיר", "תוצאה"],
  ...Array.from({ length: 300 }, (_, row) => {
    const [age, income] = [Math.round(80 * random()), Math.round(-40 * random())];
    const isYes = income > -12 && row % 4 < 2;
    return [row < 2 ? "לברר" : age, income, CITIES[row % 4], isYes === random() > 0.02 ? "כן" : "לא"];
  }),
]);

/** The lines in which a letter, digit or sign of Copse's is drawn on the wrong side of its neighbour. */
function disordered(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const lines = new Map<Element, { isOwn: boolean; box: DOMRect }[]>();
    const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      let line = node.parentElement;
      while (line.tagName !== "text" && getComputedStyle(line).display === "inline")
        line = line.parentElement;
      if (!/[א-ي]/.test(line.textContent)) continue;
      for (const { 0: character, index } of node.textContent.matchAll(/[!-~≤−א-ي]/g)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + 1);
        const box = range.getBoundingClientRect();
        if (box.width > 0)
          lines.set(line, [...(lines.get(line) ?? []), { isOwn: !/[א-ي]/.test(character), box }]);
      }
    }
    const isBackwards = ([a, b]: { isOwn: boolean; box: DOMRect }[]) =>
      b && (a.isOwn || b.isOwn) && Math.abs(a.box.top - b.box.top) < 5 && b.box.right < a.box.left + 1;
    return [...lines]
      .filter(([, characters]) => characters.some((_, at) => isBackwards(characters.slice(at, at + 2))))
      .map(([line]) => line.textContent);
  });
}

test("right-to-left names and labels reorder no word, figure or sign of Copse's", async ({
  page,
}, testInfo) => {
  await openApp(page, "?learners=cart,oc1&depth=2");
  await loadCsv(page, "customers.csv", CSV);
  const expectInOrder = async (where: string, shown = page) => {
    expect.soft(await disordered(shown), where).toEqual([]);
  };
  await expect(page.getByRole("button", { name: "Report", exact: true })).toBeEnabled();
  await page
    .getByRole("button", { name: /notes?$/ })
    .first()
    .click();
  await expectInOrder("the trees, the verdict and the notes");
  await page.keyboard.press("Escape");

  await page.getByRole("tab", { name: "Leaves" }).click();
  await expect(page.getByRole("table", { name: "Leaves" })).toContainText("≤ -");
  await expectInOrder("the leaves");

  await panel(page, "cart").getByRole("treeitem").last().click();
  await expect(page.getByRole("list", { name: "Rule" })).toContainText("-");
  await expectInOrder("a leaf's rule");
  await page.getByRole("dialog").getByRole("treeitem").first().click();
  await expect(page.getByRole("list", { name: "Competing splits" })).toContainText("≤ -");
  await expectInOrder("the competing splits");
  await page.keyboard.press("Escape");

  for (const item of ["Report", "SVG picture", "Rules"]) {
    await page.getByRole("button", { name: "Export, edit or enlarge the CART tree" }).click();
    const downloading = page.waitForEvent("download");
    await page.getByRole("menuitem", { name: item }).click();
    if (item === "Report") await page.getByRole("button", { name: "Download", exact: true }).click();
    const path = testInfo.outputPath((await downloading).suggestedFilename());
    await (await downloading).saveAs(path);
    const file = await page.context().newPage();
    await file.goto(pathToFileURL(path).href);
    await expect(file.locator(":root")).toContainText("הכנסה");
    await expectInOrder(item, file);
  }
});
