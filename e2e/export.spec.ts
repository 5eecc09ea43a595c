import { expect, type Page, test } from "@playwright/test";
import { exportTree } from "../src/export/export-tree.ts";
import { TEXT_FORMATS } from "../src/export/formats.ts";
import { loadTree } from "../src/tree/file.ts";
import { seriousViolations } from "./audit.ts";
import { cornerCsv, csvOf, downloaded, loadCsv, notices, openApp } from "./helpers.ts";
import { onCard } from "./page-controls.ts";

async function choose(page: Page, item: string, menu = "Export, edit or enlarge the CART tree") {
  await page.getByRole("button", { name: menu, exact: true }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

async function predict(page: Page, csv: string) {
  const choosing = page.waitForEvent("filechooser");
  await choose(page, "Predict another file");
  await (await choosing).setFiles({ name: "new.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
}

test.beforeEach(async ({ page }) => {
  await openApp(page, "?learners=cart");
  await loadCsv(page, "corner.csv", cornerCsv(300));
});

test("every text format is the library's own output for the tree on the page", async ({ page }) => {
  const tree = loadTree((await downloaded(page, () => choose(page, "JSON"))).text);
  expect(tree.nodes[0].rows).toBe(210);
  for (const { label, extension, id } of TEXT_FORMATS.filter(({ id }) => id !== "json")) {
    const file = await downloaded(page, () => choose(page, label));
    expect([file.name, file.text]).toEqual([`corner-cart.${extension}`, exportTree(tree, id)]);
  }
});

test("the SVG opens by itself, and the PNG is the same picture at twice the size", async ({ page }) => {
  const svg = await downloaded(page, () => choose(page, "SVG picture"));
  const png = await downloaded(page, () => choose(page, "PNG picture"));
  await page.goto(`data:image/svg+xml;base64,${svg.bytes.toString("base64")}`);
  await expect(page.locator("text").first()).toHaveText("CART tree for label");
  await expect(page.locator("parsererror")).toHaveCount(0);
  expect(png.bytes.readUInt32BE(16)).toBe(2 * Number(await page.locator("svg").getAttribute("width")));

  const colours = await page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context?.drawImage(image, 0, 0);
    return new Set(new Uint32Array(context?.getImageData(0, 0, image.width, image.height).data.buffer ?? []))
      .size;
  }, png.bytes.toString("base64"));
  expect(colours).toBeGreaterThan(100);
});

test("a second file comes back with predictions, and runs no formula", async ({ page }) => {
  const csv = csvOf([
    ["note", "x2", "x1"],
    ["=1+1", 0.9, 0.9],
    ["fine", 0.9, 0.1],
  ]);
  const file = await downloaded(page, () => predict(page, csv));
  expect(file.name).toBe("new-predictions.csv");
  expect(file.text.trim().split("\n")).toEqual([
    "prediction,p(no),p(yes),note,x2,x1",
    "yes,0,1,'=1+1,0.9,0.9",
    "no,1,0,fine,0.9,0.1",
  ]);

  await predict(page, "x1,other\n0.5,1\n");
  await expect(notices(page).getByRole("alert")).toContainText('"x2"');
});

test("one click refits on all rows, and leaves the page's tree as it was", async ({ page }) => {
  await choose(page, "Refit on all rows");
  await expect(page.getByRole("dialog").getByRole("treeitem", { name: /^All rows.*300 rows/ })).toBeVisible();
  const file = await downloaded(page, () => choose(page, "JSON", "Export"));
  expect([file.name, loadTree(file.text).nodes[0].rows]).toEqual(["corner-cart-all-rows.json", 300]);
  await page.getByRole("button", { name: "Close" }).click();
  await expect(page.getByRole("treeitem", { name: /^All rows.*210 rows/ })).toBeVisible();
});

test("a table is scored elsewhere in a chosen dialect, with details and a key", async ({ page }) => {
  const tree = loadTree((await downloaded(page, () => choose(page, "JSON"))).text);
  await choose(page, "Score a table elsewhere");
  const dialog = page.getByRole("dialog", { name: "Score a table elsewhere" });
  await dialog.getByLabel("Run it in").selectOption("PostgreSQL");
  await dialog.getByLabel("Key columns").selectOption("x2");
  expect(await seriousViolations(page, "dialog")).toEqual([]);
  const save = () => dialog.getByRole("button", { name: "Download" }).click();
  const sql = exportTree(tree, "sql", { dialect: "postgres", details: true, keep: ["x2"] });
  expect((await downloaded(page, save)).text).toBe(sql);
  await dialog.getByLabel("Run it in").selectOption("Python");
  expect((await downloaded(page, save)).text).toBe(exportTree(tree, "python", { details: true }));
});

test("in the large view, a prediction's gravest warning leads, and the rest open and dismiss", async ({
  page,
}) => {
  await onCard(page, "Open large");
  const choosing = page.waitForEvent("filechooser");
  await choose(page, "Predict another file", "Export");
  const buffer = Buffer.from("New cases\n\nx1,x2\nNA,0.5\nNA,0.2\nNA,?\n");
  await (await choosing).setFiles({ name: "new.csv", mimeType: "text/csv", buffer });
  await expect(notices(page).getByRole("alert")).toContainText('"x1" is missing in all 3 rows');
  await notices(page)
    .getByText(/more notes/)
    .click();
  await expect(notices(page).getByText(/Skipped 1 title row/)).toBeVisible();
  await notices(page).getByRole("button", { name: "Dismiss" }).click();
  await expect(notices(page)).toBeHidden();
  await expect(page.getByRole("dialog")).toBeVisible();
});
