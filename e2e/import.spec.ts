import { expect, type Page, test } from "@playwright/test";
import { seriousViolations } from "./audit.ts";
import { drawingOf, dropFile, loadCsv, notices, openApp, waitForTrees } from "./helpers.ts";
import { pasteOrLink, showReading } from "./page-controls.ts";

/** Sorted by class, so the row number would make a perfect tree. Every date and price can be read two ways. */
const ORDERS = [
  "Orders, first quarter",
  "",
  "row_id;placed;price;region;late",
  ...Array.from({ length: 40 }, (_, row) => {
    const region = row % 10 === 3 ? "n/a" : ["north", "south"][row % 2];
    return `${row + 1};0${1 + (row % 9)}/0${1 + (row % 4)}/2024;${1 + (row % 7)}.250;${region};${row < 20 ? "no" : "yes"}`;
  }),
].join("\r\n");

async function review(page: Page, name: string) {
  await page.getByRole("button", { name }).click();
  const dialog = page.getByRole("dialog", { name });
  return {
    dialog,
    row: (column: string) => dialog.getByRole("row", { name: new RegExp(`Use ${column}\\b`) }),
  };
}

test.beforeEach(({ page }) => openApp(page, "?learners=cart"));

test("the preview shows how each column was read, and each guess can be overridden", async ({ page }) => {
  await loadCsv(page, "orders.csv", ORDERS);
  const { dialog, row } = await review(page, "orders.csv");
  await showReading(page);
  await expect(dialog.getByLabel("Delimiter").locator(":checked")).toHaveText("Auto: Semicolon");
  await expect(dialog.getByLabel("Header line")).toHaveAttribute("placeholder", "Auto: 3");
  await expect(row("region")).toContainText("4 (10%)");
  expect(await seriousViolations(page, "dialog")).toEqual([]);
  await expect(row("region").getByRole("img").locator("rect")).toHaveCount(2);

  await expect(row("price")).toContainText("1.25 to 7.25");
  await dialog.getByLabel("Decimal mark").selectOption(",");
  await expect(row("price")).toContainText("1250 to 7250");
  await expect(row("placed")).toContainText("2024-01-01 to 2024-04-09");
  await dialog.getByLabel("Date order").selectOption("mdy");
  await expect(row("placed")).toContainText("2024-01-01 to 2024-09-04");
  await dialog.getByLabel("Type of price").selectOption("category");
  await expect(row("price")).toContainText("7 labels: 1.250, 2.250");

  await dialog.getByRole("tab", { name: "Rows" }).click();
  await expect(dialog.getByRole("row").nth(2).getByRole("cell")).toHaveText([
    "2",
    "2024-02-02",
    "2.250",
    "south",
    "no",
  ]);

  await dialog.getByRole("button", { name: "Grow trees" }).click();
  // The notes about ambiguous dates and prices are gone.
  await expect(page.getByRole("button", { name: "3 notes" })).toBeVisible();
  await review(page, "orders.csv");
  await expect(dialog.getByLabel("Type of price")).toHaveValue("category");
});

test("an identifier stays out of the trees until it is included", async ({ page }) => {
  await loadCsv(page, "orders.csv", ORDERS);
  const isInTree = async () => (await drawingOf(page, "cart")).join().includes("row_id");
  expect(await isInTree()).toBe(false);

  const { dialog, row } = await review(page, "orders.csv");
  await expect(row("row_id")).toContainText("identifier");
  await dialog.getByLabel("Use row_id").check();
  await dialog.getByLabel("Use region").uncheck();
  await expect(dialog.getByRole("status")).toContainText("from 3 columns and 40 rows");
  await dialog.getByRole("button", { name: "Grow trees" }).click();
  await expect.poll(isInTree).toBe(true);
});

test("a refused file can be reviewed and put right", async ({ page }) => {
  const rows = [
    // The likeliest target has too many classes.
    "taille;qualité;label",
    ...Array.from({ length: 6000 }, (_, row) => `${row % 9};${row % 9 > 4 ? "été" : "hiver"};L${row % 1200}`),
  ];
  const latin = Uint8Array.from(rows.join("\n"), (letter) => letter.charCodeAt(0));
  await dropFile(page, "lots.csv", latin);
  await notices(page).getByRole("button", { name: "Review the file" }).click();
  const dialog = page.getByRole("dialog", { name: "lots.csv" });

  await showReading(page);
  await dialog.getByLabel("Encoding").selectOption("windows-1251");
  await expect(dialog.getByLabel("Use qualitй")).toBeVisible();
  await dialog.getByLabel("Encoding").selectOption("");
  await dialog.getByLabel("Header line").fill("9999");
  await expect(dialog.getByRole("alert")).toContainText("Line 9999 holds no column names");
  await dialog.getByRole("button", { name: /^1 taille/ }).click();
  await dialog.getByLabel("Predict").selectOption("qualité");
  await dialog.getByLabel("Use label").uncheck();
  await dialog.getByRole("button", { name: "Grow trees" }).click();
  await waitForTrees(page, "lots.csv");
  expect((await drawingOf(page, "cart")).join()).toContain("été");
});

test("a table can be pasted, or downloaded from a URL", async ({ page }) => {
  const dialog = page.getByRole("dialog", { name: "Paste or link" });
  await pasteOrLink(page);
  await dialog.getByLabel("Paste cells").fill(ORDERS.replaceAll(";", "\t"));
  await dialog.getByRole("button", { name: "Use this table" }).click();
  await waitForTrees(page, "Pasted table");

  await page
    .context()
    .route("**/files/*", (route) =>
      route.fulfill(route.request().url().endsWith("orders.csv") ? { body: ORDERS } : { status: 404 }),
    );
  const download = async (name: string) => {
    await dialog.getByLabel("URL").fill(new URL(`files/${name}`, page.url()).href);
    await dialog.getByRole("button", { name: "Download" }).click();
  };
  await pasteOrLink(page);
  await download("gone.csv");
  await expect(dialog.getByRole("alert")).toContainText("404");
  await download("orders.csv");
  await waitForTrees(page, "orders.csv");
});
