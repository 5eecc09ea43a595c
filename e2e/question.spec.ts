import { expect, type Page, test } from "@playwright/test";
import { randomIndex, seededRandom } from "../src/core/random.ts";
import { predict, readTable } from "../src/index.ts";
import { loadTree } from "../src/tree/file.ts";
import { seriousViolations } from "./audit.ts";
import {
  csvOf,
  downloaded,
  drawingOf,
  dropFile,
  loadCsv,
  notices,
  openApp,
  panel,
  waitForTrees,
} from "./helpers.ts";

const random = seededRandom(3);
/** The price per area is highest in Elm, and for large rooms. A few sales are very dear. */
const SALES = Array.from({ length: 400 }, () => {
  const [year, area, rooms] = [2005, 40, 1].map((least, at) => least + randomIndex(random, [8, 100, 5][at]));
  const town = ["Ash", "Elm", "Oak"][randomIndex(random, 3)];
  const rate = (town === "Elm" ? 300 : 100) * (area / rooms > 40 ? 2 : 1);
  return [year, town, area, rooms, Math.round(area * rate * (random() < 0.02 ? 9 : 1))];
});
const SALES_CSV = csvOf([["year", "town", "floor area", "rooms", "price"], ...SALES]);

async function exported(page: Page, item: string): Promise<string> {
  await page.getByRole("button", { name: "Export, edit or enlarge the CART tree", exact: true }).click();
  return (await downloaded(page, () => page.getByRole("menuitem", { name: item }).click())).text;
}

const summary = (page: Page) => page.locator(".table-summary");
const formula = (page: Page, place: number) => page.getByRole("group", { name: `Formula ${place}` });

test.beforeEach(({ page }) => openApp(page, "?learners=cart,c45"));

test("a price per area for recent sales goes from the raw file to the exports, and is kept", async ({
  page,
}) => {
  await loadCsv(page, "sales.csv", SALES_CSV);
  await summary(page).click();
  await page.getByRole("tab", { name: "Filter" }).click();
  await page.getByLabel("Keep rows by").selectOption("year");
  await page.getByLabel("From", { exact: true }).fill("2009");
  await expect(page.getByLabel("Rows to use")).toHaveValue("year >= 2009");

  await page.getByRole("tab", { name: "Formulas" }).click();
  await formula(page, 1).getByLabel("Name").fill("per_area");
  await formula(page, 1).getByRole("combobox").pressSequentially("price / flo");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["floor area"]);
  expect(await seriousViolations(page)).toEqual([]);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Predict this" }).click();
  const recent = SALES.filter(([year]) => year >= 2009).length;
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText(
    `Predicting "per_area" from 3 columns and ${recent} of 400 rows`,
  );
  await page.getByRole("button", { name: "Grow trees" }).click();
  await expect(summary(page)).toContainText(`${recent} of 400`);
  await waitForTrees(page);
  expect(await exported(page, "SQL")).toContain('"per_area" is computed as "price / `floor area`"');

  const drawing = await drawingOf(page, "cart");
  await openApp(page);
  await expect(summary(page)).toContainText(`${recent} of 400`);
  await expect.poll(() => drawingOf(page, "cart")).toEqual(drawing);
});

test("a tree carries its formula, and a faulty one leaves the trees alone", async ({ page }) => {
  await loadCsv(page, "sales.csv", SALES_CSV);
  const before = await drawingOf(page, "cart");
  await summary(page).click();
  await page.getByRole("tab", { name: "Formulas" }).click();
  await formula(page, 1).getByLabel("Name").fill("roomy");
  for (const [text, fault] of [
    ["nope + 1", 'no column named "nope"'],
    ["town * 2", '"town" holds labels'],
    ["roomy + 1", "refers to itself"],
    ["alert(1)", 'no function "alert"'],
  ]) {
    await formula(page, 1).getByRole("combobox").fill(text);
    await expect(formula(page, 1)).toContainText(fault);
    await expect(page.getByRole("button", { name: "Grow trees" })).toBeDisabled();
  }
  await formula(page, 1).getByRole("combobox").fill("`floor area` / rooms > 40");
  await page.getByRole("tab", { name: "Filter" }).click();
  await page.getByLabel("Rows to use").fill("year > 2050");
  await expect(page.getByRole("alert")).toContainText("keeps 0 of the 400 rows");
  expect(await drawingOf(page, "cart")).toEqual(before);

  await page.getByRole("button", { name: "Use all rows" }).click();
  await page.getByRole("button", { name: "Grow trees" }).click();
  await page.getByRole("button", { name: "Fit the logarithm" }).click();
  await expect(page).toHaveURL(/log-target=true/);
  await expect.poll(() => drawingOf(page, "cart")).toContain("roomy");
  await waitForTrees(page);
  const tree = loadTree(await exported(page, "JSON"));
  const [small, large] = predict(
    tree,
    await readTable("town,floor area,rooms\nElm,100,5\nElm,100,1", { like: tree }),
  );
  expect(small).toBeGreaterThan(10_000);
  expect(large).toBeGreaterThan(1.5 * small);
});

test("a table of counts is recognised, says so, and can be read as it is", async ({ page }) => {
  const cells = ["A", "B", "C"].flatMap((ward) =>
    ["day", "night"].flatMap((shift) =>
      ["no", "yes"].map((late) => [ward, shift, late, (shift === "night") === (late === "yes") ? 80 : 20]),
    ),
  );
  await loadCsv(page, "wards.csv", csvOf([["ward", "shift", "late", "Freq"], ...cells]));
  await expect(summary(page)).toContainText("600");
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText("12 rows stand for 600 rows");
  expect(await drawingOf(page, "cart")).toContain("shift");
  await summary(page).click();
  await expect(page.getByLabel("Count", { exact: true })).toHaveValue("Freq");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Use it as an ordinary column" }).click();
  await expect(summary(page)).toContainText("12 × 4");
});

test("a direction binds those who can keep it, and marks a tree that breaks it", async ({ page }) => {
  const rows = Array.from({ length: 400 }, (_, row) => [
    row % 100,
    row % 100 > 30 && row % 100 < 85 ? "ill" : "well",
  ]);
  await loadCsv(
    page,
    "hump.csv",
    csvOf([["dose", "state"], ...rows.map(([dose, state], at) => [dose + at / 1e3, state])]),
  );
  const free = await exported(page, "JSON");
  await page.getByRole("button", { name: /^Goal/ }).click();
  await page.getByLabel("Class to catch").selectOption("ill");
  await page.getByLabel("Keep a direction").selectOption("dose");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("main")).toContainText(/C4.5.*cannot keep to a direction/i);
  await waitForTrees(page);
  const bound = loadTree(await exported(page, "JSON"));
  expect(predict(bound, await readTable("dose\n10\n50\n95", { like: bound }))).toEqual([
    "well",
    "ill",
    "ill",
  ]);
  await expect(panel(page, "cart").locator(".copse-wrong-way")).toHaveCount(0);

  await dropFile(page, "free.json", free);
  await expect(page.locator(".copse-wrong-way")).toHaveCount(1);
  await expect(notices(page).getByRole("alert")).toHaveCount(0);
});
