import { readFile } from "node:fs/promises";
import { expect, type Page, test } from "@playwright/test";
import { seededRandom } from "../src/core/random.ts";
import { overflow, seriousViolations } from "./audit.ts";
import { csvOf, drawingOf, loadCsv, notices, openApp, panel, waitForTrees } from "./helpers.ts";
import { chooseSample } from "./page-controls.ts";
import { inPreview } from "./saved-work.ts";

const random = seededRandom(0);
const LOANS = csvOf([
  ["debt", "age", "loan"],
  ...Array.from({ length: 900 }, () => {
    const debt = Math.round(1e3 * random()) / 1e3;
    return [debt, 20 + Math.round(50 * random()), random() < debt ** 4 / 3 ? "bad" : "good"];
  }),
]);

const verdict = (page: Page) => page.getByRole("region", { name: "Verdict" });
const score = (page: Page) => panel(page, "cart");

async function start(page: Page): Promise<void> {
  await openApp(page, "?learners=cart,c45");
  await loadCsv(page, "loans.csv", LOANS);
}

test("a file with a rare class starts with the classes alike, and accuracy is one click away", async ({
  page,
}) => {
  await start(page);
  await expect(verdict(page)).toContainText(/of the rows are "bad", so the classes are treated alike/);
  await expect(verdict(page)).toContainText(/^Use .*catches \d+% of "bad"/);
  await expect(score(page)).toContainText("test balanced accuracy");
  await expect(page).toHaveURL(/cost=balanced/);

  await verdict(page).getByRole("button", { name: "Use plain accuracy" }).click();
  await expect(score(page)).toContainText("test accuracy");
  await expect(page).toHaveURL(/\?goal=accuracy&learners=cart,c45#[^?]*target=loan$/);
  await expect(verdict(page)).toContainText("accuracy misleads");
  await page.reload();
  await waitForTrees(page, "loans.csv");
  await expect(score(page)).toContainText("test accuracy");
  await verdict(page).getByRole("button", { name: "Treat the classes alike" }).click();
  await expect(score(page)).toContainText("test balanced accuracy");
});

test("a link with no goal means accuracy, while the sample's button and the element start balanced", async ({
  page,
}) => {
  await openApp(page, "?sample=damage&learners=cart");
  await expect(score(page)).toContainText("test accuracy");
  await chooseSample(page, "Aircraft damage");
  await expect(score(page)).toContainText("test balanced accuracy");

  await page.goto("./embed.html?sample=damage&learners=cart");
  await expect(score(page)).toContainText("test balanced accuracy");
  await expect(page.locator(".caption details")).toContainText('For plain accuracy, use goal="accuracy"');
  await page.locator("copse-demo").evaluate((element) => element.setAttribute("goal", "accuracy"));
  await expect(score(page)).toContainText("test accuracy");
});

test("a link with CART's former balanced option gets the balanced goal, unless it has a goal or predicts a number", async ({
  page,
}) => {
  await openApp(page, "?sample=damage&learners=cart&cart.balanced=true");
  await expect(notices(page)).toContainText('"Treat the classes alike" takes its place');
  await expect(page).toHaveURL(/\?sample=damage&cost=balanced&learners=cart$/);

  await openApp(page, "?sample=damage&learners=cart&cart.balanced=true#cost=major=5");
  await expect(notices(page)).toContainText("the same goal as the other learners");
  await expect(score(page)).toContainText("test cost per row");

  for (const link of [
    "sample=gapminder&learners=cart&cart.balanced=true",
    "sample=xor&learners=cart&cart.balanced=false",
  ]) {
    await openApp(page, `?${link}`);
    await expect(page).not.toHaveURL(/balanced/);
    await expect(notices(page)).toBeHidden();
  }
});

test("a weight is chosen in the preview, is said on the page, and lasts", async ({ page }) => {
  await start(page);
  await inPreview(page, (dialog) => dialog.getByLabel("Weight", { exact: true }).selectOption("age"));
  await expect(page).toHaveURL(/weight=age/);
  await expect(verdict(page)).toContainText('weighted by "age"');
  expect(await seriousViolations(page)).toEqual([]);

  await openApp(page);
  await expect(verdict(page)).toContainText('weighted by "age"');
  const target = page.getByLabel("Target", { exact: true });
  await target.selectOption("age");
  await expect(page).toHaveURL(/target=age$/);
  await target.selectOption("loan");
  await expect(page).toHaveURL(/cost=balanced.*target=loan&weight=age$/);
});

test("a cost or a recall drives the trees and goes into the link, and a bad cost leaves them", async ({
  page,
}) => {
  await page.setViewportSize({ width: 375, height: 800 });
  await start(page);
  await page.getByRole("button", { name: /^Goal/ }).click();
  await page.getByRole("radio", { name: 'Missing a "bad" costs 5 false alarms' }).check();
  await expect(score(page)).toContainText("test cost per row");
  await expect(page).toHaveURL(/&cost=bad%3D5$/);
  await waitForTrees(page);
  expect([await overflow(page), await seriousViolations(page)]).toEqual([0, []]);

  const before = await drawingOf(page, "cart");
  await page.getByLabel("Cost of a miss").fill("-2");
  await expect(page.getByRole("alert")).toHaveText("Cost of a miss must be a number above 0.");
  await waitForTrees(page);
  expect(await drawingOf(page, "cart")).toEqual(before);

  await page.getByRole("radio", { name: /^Catch at least 90%/ }).check();
  await expect(score(page)).toContainText(/\d% test recall/);
  await expect(page).toHaveURL(/min-recall=0.9/);

  // A refused number does not leave its first digits in force.
  await page.getByLabel("Percent to catch").selectText();
  await page.keyboard.type("150", { delay: 200 });
  await expect(page.getByRole("alert")).toHaveText(
    "Percent to catch must be a number above 0 and up to 100.",
  );
  await expect(page).toHaveURL(/min-recall=0.9&/);

  await page.getByRole("radio", { name: /^Missing/ }).check();
  await page.getByLabel("Cost of a miss").fill("12");
  await expect(page).toHaveURL(/cost=bad%3D12/);
  await page.getByRole("radio", { name: "Be right most often" }).check();
  await expect(page).not.toHaveURL(/cost=/);
  await page.getByRole("radio", { name: 'Missing a "bad" costs 12 false alarms' }).check();
  await expect(page).toHaveURL(/cost=bad%3D12/);
});

test("a share to flag shows what each rule catches, and gives the ranked list", async ({ page }) => {
  await start(page);
  await page.getByRole("button", { name: /^Goal/ }).click();
  await page.getByRole("radio", { name: /^Rank the rows/ }).check();
  await expect(score(page)).toContainText(/\d% test AUC/);
  await page.getByRole("radio", { name: /^Flag the riskiest 10%/ }).check();
  await expect(page).toHaveURL(/flag-share=0.1/);
  await expect(score(page)).toContainText(/\d% test recall/);
  await expect(panel(page, "cart")).toContainText(/flags \d+% of rows/);
  await page.keyboard.press("Escape");
  await waitForTrees(page);

  await page.getByRole("tab", { name: "Leaves" }).click();
  await page.getByRole("button", { name: "Ranked list" }).click();
  const saved = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: /^Of this table/ }).click();
  const [header, ...lines] = (await readFile(await (await saved).path(), "utf8")).trim().split("\n");
  const risks = lines.map((line) => Number(line.split(",")[1]));
  expect([header, risks.length]).toEqual(["rank,p(bad),leaf,debt,age,loan", 90]);
  expect(risks).toEqual(risks.toSorted((a, b) => b - a));
});

test("a click on the curve limits every tree, and a limit that none can meet is undone", async ({ page }) => {
  await start(page);
  await page.getByRole("tab", { name: "Size" }).click();
  await page.locator(".chart-band", { hasText: "at most 3 leaves" }).click();
  await expect(panel(page, "cart")).toContainText("3 leaves");
  await expect(page).toHaveURL(/\?max-leaves=3&/);

  await page.getByRole("button", { name: "≤ 3 leaves" }).click();
  await page.getByLabel("Fewest rows in a leaf").pressSequentially("5000", { delay: 200 });
  await expect(page.getByRole("alert")).toContainText("No tree can have 5,000 rows in every leaf");
  await expect(page).not.toHaveURL(/min-leaf/);
  await expect(panel(page, "cart")).toHaveAttribute("data-state", "done");
  await page.getByLabel("Most leaves").fill("");
  await expect(page).not.toHaveURL(/max-leaves|depth/);
});

test("the element takes the goal and the limits as attributes", async ({ page }) => {
  await page.goto("./embed.html?sample=damage&learners=cart,tao&max-leaves=3&min-leaf=200#cost=major=20");
  const demo = page.locator("copse-demo");
  await expect(demo.locator('[data-state="done"]')).toHaveCount(2);
  for (const { costs, options, nodes } of await demo.evaluate(({ trees }) => trees)) {
    expect([costs, options]).toMatchObject([[20, 1], { maxDepth: "none", maxLeaves: 3, minLeaf: 200 }]);
    expect(nodes.length).toBeLessThanOrEqual(5);
  }
  await demo.evaluate((element) => element.setAttribute("cost", "fatal=5"));
  await expect(demo.getByRole("alert")).toContainText('no class "fatal"');
});
