import { expect, type Locator, type Page, test } from "@playwright/test";
import { seededRandom } from "../src/core/random.ts";
import { compare, readTable } from "../src/index.ts";
import { overflow, seriousViolations } from "./audit.ts";
import { cornerCsv, csvOf, loadCsv, openApp, panel, testScoreOf, waitForTrees } from "./helpers.ts";
import { setTestShare, showView } from "./page-controls.ts";

const VIEWS = [
  "Leaderboard",
  "Errors",
  "ROC and gains",
  "Agreement",
  "Trace a row",
  "Regions",
  "Features",
  "Stability",
  "Size",
];

const verdict = (page: Page) => page.getByRole("region", { name: "Verdict" });
const analysis = (page: Page) => page.getByRole("region", { name: "Comparison" });
const tile = (page: Page, label: string) =>
  analysis(page).locator("figure", { has: page.getByText(label, { exact: true }) });

async function openView(page: Page, name: string): Promise<void> {
  await showView(page, name);
  await expect(analysis(page).getByRole("heading", { level: 3 })).toBeVisible();
}

async function start(page: Page, query: string, csv: string): Promise<void> {
  await openApp(page, query);
  await loadCsv(page, "table.csv", csv);
}

/** The cell of a table's row, by the headings of both. */
async function cell(table: Locator, row: string, column: string): Promise<Locator> {
  await expect(table.getByRole("columnheader", { name: column, exact: true })).toBeVisible();
  const headings = await table.locator("thead tr > *").allInnerTexts();
  const line = table
    .getByRole("row")
    .filter({ has: table.page().getByRole("rowheader", { name: row, exact: true }) });
  return line.locator("> *").nth(headings.indexOf(column));
}

function generated(
  names: string[],
  rows: number,
  row: (random: () => number, index: number) => unknown[],
): string {
  const random = seededRandom(3);
  return csvOf([
    names,
    ...Array.from({ length: rows }, (_, index) => row(() => Math.round(random() * 1e3) / 1e3, index)),
  ]);
}

/** The class is the XOR of `a` and `b`. `decoy` hints at it, which leads a greedy learner astray. */
const XOR = generated(["a", "b", "decoy", "class"], 400, (random) => {
  const [a, b] = [random(), random()];
  const isOdd = a > 0.5 !== b > 0.5;
  return [a, b, random() + (isOdd ? 0.25 : 0), isOdd ? "odd" : "even"];
});

test("the verdict names a real leader, and the leaderboard bears it out", async ({ page }) => {
  await start(page, "?learners=cart,gosdt", XOR);
  await expect(verdict(page)).toContainText("Use GOSDT: its lead over CART is real.");
  await expect(verdict(page)).toContainText(/ in [2-5] × 5-fold cross-validation on 400 rows/);

  const table = analysis(page).getByRole("table").first();
  await expect(table.getByRole("rowheader")).toHaveText(["GOSDT", "CART", "Forest", "Baseline"]);
  await expect(verdict(page)).toContainText(/A forest scores \d+\.\d%/);
  await expect(await cell(table, "Forest", "Accuracy")).toHaveText(/^\d+\.\d%$/);
  await expect(await cell(table, "CART", "Against the leader")).toContainText("Really behind");
  await expect(table.getByRole("columnheader")).toHaveCount(6);
  await expect(panel(page, "cart").locator(".copse-score strong")).toHaveText(
    await (await cell(table, "CART", "Accuracy")).innerText(),
  );
  await page.getByRole("switch", { name: "More columns" }).check();
  await expect(await cell(table, "Baseline", "AUC")).toHaveText("0.500");
  await expect(await cell(table, "GOSDT", "Gap to optimum")).toHaveText("0.0");
  await expect(await cell(table, "CART", "Gap to optimum")).toHaveText(/^\+\d\d\.\d$/);

  await page.getByLabel("Scored by").selectOption("Held-out rows");
  const heldOut = await testScoreOf(page, "cart");
  await expect(await cell(table, "CART", "Accuracy")).toHaveText(heldOut);
});

test("the forest is a line on the size curve, and a link can skip it", async ({ page }) => {
  await openApp(page, "?learners=cart");
  await openView(page, "Size");
  await expect(analysis(page).locator('[data-series="Forest"]')).toContainText("Forest");

  await openApp(page, "?learners=cart&reference=false");
  await expect(page.locator('[data-verdict="pick"]')).toHaveAttribute("data-finished", "true");
  await expect(page.getByRole("main")).not.toContainText(/forest/i);
});

test("on noise, the verdict recommends nothing", async ({ page }) => {
  await start(page, "?learners=cart,id3", cornerCsv(300, 3, 0.5));
  await expect(verdict(page)).toContainText(
    "No tree is clearly better than always guessing the commonest class.",
  );
});

test("folds follow time when the hold-out does", async ({ page }) => {
  await openApp(page, "?sample=weather&learners=cart,id3#time=date");
  await expect(verdict(page)).toContainText("20-fold cross-validation on 1,461 rows, in order of date");
});

test("testing a large table uses a sample, can be stopped, and starts afresh after a refit", async ({
  page,
}) => {
  await start(page, "?learners=cart,id3,c45&depth=none", cornerCsv(21_000, 8, 0.3));
  await verdict(page).getByRole("button", { name: "Stop testing" }).click();
  await expect(verdict(page).getByRole("button", { name: "Resume testing" })).toBeVisible();
  await expect(verdict(page)).toContainText("on the held-out rows");

  await setTestShare(page, "50%");
  await waitForTrees(page);
  await expect(verdict(page)).toContainText("a sample of 20,000 of the 21,000 rows", { timeout: 90_000 });
});

test("a confusion matrix opens its rows by keyboard, and a row leads to its trace", async ({ page }) => {
  await start(page, "?learners=cart,gosdt", XOR);
  await openView(page, "Errors");
  const cells = tile(page, "CART").getByRole("button");
  await expect(cells).toHaveCount(4);
  const counts = (await cells.allInnerTexts()).map(Number);
  expect(counts.reduce((sum, count) => sum + count)).toBe(120);

  await cells.first().focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  const dialog = page.getByRole("dialog", { name: "odd, predicted as even by CART" });
  await expect(dialog.locator("tbody tr")).toHaveCount(counts[2]);
  expect(await seriousViolations(page)).toEqual([]);

  await dialog
    .getByRole("button", { name: /^Trace row/ })
    .first()
    .press("Enter");
  await expect(analysis(page)).toContainText("is a held-out row, and is really odd");
  await expect(tile(page, "CART").locator("figcaption")).toContainText("even");
  await expect(page.getByRole("tab", { name: "Predictions" })).toBeFocused();
});

test("the agreement matrix opens the rows on which two trees differ", async ({ page }) => {
  await start(page, "?learners=cart,gosdt", XOR);
  await openView(page, "Agreement");
  const pair = analysis(page).getByRole("button", { name: /CART and GOSDT differ/ });
  const [, differing] = /on (\d+) rows/.exec((await pair.getAttribute("aria-label")) ?? "") ?? [];
  await expect(pair).toHaveText(`${Math.round(100 - Number(differing) / 1.2)}%`);
  await pair.click();
  await expect(page.getByRole("dialog")).toContainText(`of ${differing} held-out rows`);
  for (const line of await page.getByRole("dialog").locator("tbody tr").allInnerTexts()) {
    expect(line).toMatch(/^\s*\d+\s+\w+\s+(odd\s+even|even\s+odd)\s/);
  }
});

test("typing over a row sends it down another path", async ({ page }) => {
  await start(page, "?learners=cart,gosdt", XOR);
  await openView(page, "Trace a row");
  const field = (name: string) => analysis(page).getByLabel(name, { exact: true });
  await field("Row").fill("1");
  await expect(field("a")).toHaveValue(XOR.split("\n")[1].split(",")[0]);

  const answer = tile(page, "GOSDT").locator("figcaption");
  await field("a").fill("0.1");
  await field("b").fill("0.9");
  await expect(answer).toContainText("odd");
  await field("a").fill("0.9");
  await expect(answer).toContainText("even");
  await expect(tile(page, "GOSDT")).toContainText(/a is 0\.9, > 0\.[45]/);
  await field("a").fill("tall");
  await expect(field("a")).toHaveAccessibleDescription("Type a number");
  await expect(answer).toHaveText("GOSDT");
});

test("regions and feature use show what each tree looks at", async ({ page }) => {
  await start(page, "?learners=cart,gosdt", XOR);
  await openView(page, "Features");
  const importance = analysis(page).getByRole("table", { name: "Permutation importance" });
  await expect(await cell(importance, "a", "GOSDT")).toHaveText(/^[45]\d\.\d$/);
  await expect(await cell(importance, "decoy", "GOSDT")).toBeEmpty();
  const uses = analysis(page).getByRole("table", { name: "Use of each feature" });
  await expect(await cell(uses, "decoy", "CART")).toHaveText("100%");
  await expect(await cell(uses, "decoy", "GOSDT")).toBeEmpty();

  await openView(page, "Regions");
  await page.getByLabel("Across").selectOption("a");
  await page.getByLabel("Up", { exact: true }).selectOption("b");
  const map = page.getByRole("img", { name: "Decision regions of GOSDT over a and b" });
  await expect(map.locator("[data-regions] path")).toHaveCount(2);
  await expect(tile(page, "CART")).toContainText("Uses 1 more feature");
  await page.getByRole("switch", { name: "Regrow on these two" }).check();
  await expect(tile(page, "CART").locator("figcaption")).toHaveText(/^CARTAccuracy \d/);
});

test("a shaky pick gets the library's caution, and the Stability tab has the same figures", async ({
  page,
}) => {
  const equals = generated(["a", "b", "c", "d", "class"], 240, (random) => {
    const [a, b, c, d] = [random(), random(), random(), random()];
    return [a, b, c, d, a + b + c + d > 2 ? "high" : "low"];
  });
  const { cautions } = (await compare(await readTable(equals), { learners: ["cart"] })).verdict;
  const [caution, root, same, rest, refits] =
    /^The CART tree is shaky: its root is "(.)" in (\d+)( of (\d+).*)/.exec(cautions.at(-1));
  await start(page, "?learners=cart", equals);
  await expect(verdict(page)).toContainText(caution);

  await openView(page, "Stability");
  const cart = tile(page, "CART");
  await expect(cart.locator("figcaption")).toHaveText("CARTShaky");
  await expect(cart).toContainText(`its root is "${root}" in ${same}${rest}`);
  await expect(await cell(cart.getByRole("table"), root, "Root")).toHaveText(
    `${Math.round((100 * same) / refits)}%`,
  );
  await expect(await cell(cart.getByRole("table"), root, "Where it is cut")).toHaveText(/^0\.\d+ to 0\.\d+$/);
});

test("a regression's worst miss is found by its identifier, in the list and in its trace", async ({
  page,
}) => {
  const orders = generated(["size", "order_id", "price"], 200, (random, row) => {
    const size = random();
    return [size, `A-${row}`, 100 * size + (row === 77 ? 60 : random())];
  });
  await start(page, "?learners=cart&test-share=0", orders);
  await openView(page, "Errors");
  await page.getByRole("button", { name: "Worst misses of CART" }).press("Enter");
  const table = page.getByRole("dialog").getByRole("table");
  await expect(table.getByRole("columnheader")).toHaveText([
    "Row",
    "order_id",
    "Actual",
    "CART",
    "Miss",
    "size",
  ]);
  await expect(table.locator("tbody tr").first()).toContainText(/^78A-77.* too low/);
  expect(await seriousViolations(page)).toEqual([]);
  await table.getByRole("button", { name: "Trace row 78" }).click();
  await expect(analysis(page)).toContainText('Row 78 (order_id "A-77") is a training row');
});

test("the curves show what depth and voting buy", async ({ page }) => {
  await start(page, "?learners=cart,gosdt", XOR);
  await openView(page, "Size");
  await page.getByLabel("By", { exact: true }).selectOption("Depth");
  await expect(analysis(page)).toContainText("Means of 5-fold");
  const figures = analysis(page).getByRole("table");
  await expect(await cell(figures, "2", "GOSDT")).toHaveText(/^(9[5-9]|100)\./);
  await expect(await cell(figures, "3", "GOSDT")).toHaveText("–");
  await expect(analysis(page).locator("[data-series]")).toHaveCount(2);

  await page.getByLabel("By", { exact: true }).selectOption("Trees");
  await expect(page.getByRole("img", { name: "Accuracy against trees" })).toBeVisible();
  await expect(figures.getByRole("rowheader")).toHaveText(["1", "3", "5", "10", "20"]);
  await expect(await cell(figures, "20", "CART")).toHaveText(/%$/);
});

test("with 26 classes, the page says that depth 2 is too shallow, and offers a depth that is not", async ({
  page,
}) => {
  const letters = generated(["x", "y", "letter"], 520, (random, index) => [
    (index % 26) + random(),
    random(),
    String.fromCharCode(65 + (index % 26)),
  ]);
  await start(page, "?learners=cart", letters);
  await expect(verdict(page)).toContainText(
    "Depth 2 allows 4 leaves with two-way splits, fewer than the 26 classes.",
  );
  await verdict(page).getByRole("button", { name: "Try depth 5" }).click();
  await expect(verdict(page)).not.toContainText("26 classes");
  await waitForTrees(page);
  await openView(page, "Errors");
  await expect(tile(page, "CART").getByRole("rowheader")).toHaveCount(26);
  expect(await seriousViolations(page)).toEqual([]);
});

const MARKUP = '<img src="x">';
const AWKWARD = generated([MARKUP, "__proto__", "kind"], 120, (random) => {
  const [size, soil] = [random(), random() > 0.5 ? MARKUP : "a soil with a very long name ".repeat(4).trim()];
  return [size, soil, size + random() / 3 > 0.6 && soil === MARKUP ? MARKUP : "未知のクラス"];
});

for (const { name, query, csv, colorScheme } of [
  { name: "awkward names", query: "?learners=cart,gosdt", csv: AWKWARD, colorScheme: "light" },
  { name: "regression", query: "?sample=gapminder&learners=cart,tao", colorScheme: "dark" },
] as const) {
  test(`every view of ${name} fits 375 px and passes axe`, async ({ page }) => {
    await page.setViewportSize({ width: 375, height: 800 });
    await page.emulateMedia({ colorScheme });
    await (csv ? start(page, query, csv) : openApp(page, query));
    await expect(verdict(page)).toContainText("5-fold");

    for (const view of VIEWS.filter((view) => name !== "regression" || view !== "ROC and gains")) {
      await openView(page, view);
      await expect(analysis(page).locator("table, [role=img], .copse-diagram svg").first()).toBeVisible();
      await expect(analysis(page).locator("[role=alert], img")).toHaveCount(0);
      expect(await overflow(page), view).toBe(0);
      expect(await seriousViolations(page, ".analysis"), view).toEqual([]);
    }
  });
}
