import { gzipSync } from "node:zlib";
import { expect, type Page, test } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { exchangeStorage } from "../released/page.ts";
import { hold, idOf } from "../src/app/store/project.ts";
import { parquetOf, workbookOf } from "../src/table/readers/test-files.ts";
import { seriousViolations } from "./audit.ts";
import { csvOf, drawingOf, dropFile, loadCsv, notices, openApp, waitForTrees } from "./helpers.ts";
import { pasteOrLink, showReading } from "./page-controls.ts";

const rows = Array.from({ length: 40 }, (_, row) => [row % 10, row % 10 > 4 ? "tall" : "short"]);
const bytes = (buffer: Uint8Array) => Uint8Array.from(buffer);

async function review(page: Page, name: string) {
  await page.getByRole("button", { name }).click();
  return page.getByRole("dialog", { name });
}

test.use({ serviceWorkers: "block" });
test.beforeEach(({ page }) => openApp(page, "?learners=cart"));

test("a workbook opens on its first table, another sheet can be picked, and a damaged one leaves the trees", async ({
  page,
}) => {
  const book = workbookOf({
    About: [["Survey"]],
    Q3: [["height", "kind"], ...rows],
    Q4: [["width", "kind"], ...rows],
  });
  await loadCsv(page, "plants.xlsx", book);
  expect(await drawingOf(page, "cart")).toContain("height");
  await page.getByLabel("Sheet").selectOption("Q4");
  await expect.poll(() => drawingOf(page, "cart")).toContain("width");
  await page.reload();
  await waitForTrees(page, "plants.xlsx");
  await expect(page.getByLabel("Sheet")).toHaveValue("Q4");

  await dropFile(page, "cut.xlsx", book.slice(0, 700));
  await expect(notices(page)).toContainText("damaged or cut short");
  expect(await drawingOf(page, "cart")).toContain("width");

  const dialog = await review(page, "plants.xlsx");
  await dialog.getByRole("tab", { name: "File" }).click();
  await expect(dialog.getByRole("button", { name: "1 width,kind" })).toBeVisible();
  await expect(dialog.getByLabel("Delimiter")).toHaveCount(0);
});

test("the workbook reader loads only for a workbook, and needs no WebAssembly or eval", async ({
  context,
}) => {
  const scripts: string[] = [];
  await context.route("**/*", async (route) => {
    const response = await route.fetch();
    if (route.request().url().endsWith(".js")) scripts.push(await response.text());
    const headers = { ...response.headers(), "content-security-policy": "default-src 'self'" };
    await route.fulfill({ response, headers });
  });
  const hasReader = () => scripts.some((script) => script.includes("fullCalcOnLoad"));
  const page = await context.newPage();
  await openApp(page, "?learners=cart");
  await loadCsv(page, "plants.csv", csvOf([["height", "kind"], ...rows]));
  expect(hasReader()).toBe(false);

  const shares = rows.map(([n, kind]) => [{ value: Number(n) / 10, format: "0%" }, kind]);
  await loadCsv(page, "shares.xlsx", workbookOf({ S: [["share", "form"], ...shares] }));
  expect(await drawingOf(page, "cart")).toContain("≤ 45");
  expect(hasReader()).toBe(true);
  await context.unrouteAll({ behavior: "ignoreErrors" });
});

for (const place of ["a project file", "the browser"]) {
  test(`work that 6e43076 left in ${place} keeps its hidden sheet, and its columns under their new names`, async ({
    page,
  }) => {
    const body = rows.map(([n, kind], row) => [
      kind,
      Number(n) + 0.5,
      (row % 7) + 0.5,
      ...(row ? [] : [null, "note"]),
    ]);
    const old = {
      rows: [["kind", "Size"], [null, 2022, 2023], ...body],
      merges: ["A1:A2", "B1:C1"],
      isHidden: true,
    };
    const book = workbookOf({ Old: old, New: [["height", "form"], ...rows] });
    const { blob: _, ...file } = await hold("plants.xlsx", new Blob([bytes(book)]));
    const settings = { target: "column 3", exclude: ["Size", "column 5"], learners: ["cart"] };
    const work = { file, settings, trees: [] };
    if (place === "the browser") {
      const id = idOf(work);
      await exchangeStorage(page, [
        [["work", id], { ...work, format: 2, id, usedAt: 1, files: [file.fingerprint] }],
        [["file", file.fingerprint], bytes(book)],
      ]);
      await openApp(page);
    } else {
      const manifest = strToU8(JSON.stringify({ format: 1, ...work }));
      await dropFile(page, "plants.copse", zipSync({ "project.json": manifest, table: book }));
    }
    await waitForTrees(page, "plants.xlsx");
    await expect(page.getByLabel("Sheet")).toHaveValue("Old");
    await expect(page.getByLabel("Target", { exact: true })).toHaveValue("Size 2023");
    await expect((await review(page, "plants.xlsx")).getByLabel("Use Size 2022")).not.toBeChecked();
  });
}

test("Parquet, a gzip file of two members and Korean text are read", async ({ page }) => {
  const column = (place: number) => rows.map((cells) => cells[place]);
  await loadCsv(
    page,
    "p.parquet",
    parquetOf([
      { name: "depth", data: column(0), type: "DOUBLE" },
      { name: "kind", data: column(1), type: "STRING" },
    ]),
  );
  expect(await drawingOf(page, "cart")).toContain("depth");

  await loadCsv(page, "two.csv.gz", bytes(Buffer.concat([gzipSync("x,kind\n"), gzipSync(csvOf(rows))])));
  await expect(page.getByRole("button", { name: "two.csv.gz" })).toContainText("40 × 2");

  const name = Buffer.from("b5b5bdc320bcadbfef20bacebbea208c63b9e6", "hex");
  await loadCsv(page, "korean.csv", bytes(Buffer.concat([name, Buffer.from(`,kind\n${csvOf(rows)}`)])));
  expect(await drawingOf(page, "cart")).toContain("도시 서울 부산 똠방");
});

test("a file opens on its likeliest target, and asks where none stands out", async ({ page }) => {
  const table = (first: string) =>
    csvOf([
      [first, "Age", "Income"],
      ...rows.map(([n, kind], row) => [kind, 20 + Number(n), 1000.5 + ((row * 37) % 41)]),
    ]);
  const question = page.getByRole("region", { name: "Choice of column to predict" });
  await loadCsv(page, "attrition.csv", table("Attrition"));
  await expect(page.getByLabel("Target")).toHaveValue("Attrition");
  await expect(question).toBeHidden();

  await loadCsv(page, "people.csv", table("Build"));
  expect(await seriousViolations(page)).toEqual([]);
  await question.getByRole("button", { name: "Build" }).click();
  await expect(page.getByLabel("Target")).toHaveValue("Build");
  await expect(question).toBeHidden();
});

test("the preview keeps corrections across a change of layout, edits an order, and shows the group column unused", async ({
  page,
}) => {
  await loadCsv(
    page,
    "t.csv",
    csvOf([
      ["height", "shade", "plot", "kind"],
      ...rows.map(([n, kind], row) => [n, ["dusk", "noon", "dawn"][row % 3], `p${row % 8}`, kind]),
    ]),
  );
  await page.goto("./?learners=cart#group=plot");
  await page.reload();
  await waitForTrees(page, "t.csv");
  const dialog = await review(page, "t.csv");
  await expect(dialog.getByLabel("Use plot")).not.toBeChecked();

  await dialog.getByLabel("Type of shade").selectOption("ordered");
  await dialog.getByRole("button", { name: "Order of shade" }).click();
  await dialog.getByLabel("One label to a line").fill("dawn\nnoon\ndusk");
  await dialog.getByRole("button", { name: "Use this order" }).click();
  await expect(dialog).toContainText("dawn < noon < dusk");
  await showReading(page);
  await dialog.getByLabel("Delimiter").selectOption(";");
  await expect(dialog).toContainText('no column "shade" to correct');
  await dialog.getByLabel("Delimiter").selectOption(",");
  await expect(dialog).toContainText("dawn < noon < dusk");
});

test("paste works from the slider, a refused paste stays in its box, and a link says what to do", async ({
  page,
}) => {
  await page.getByRole("slider").evaluate(
    (slider, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      slider.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    csvOf([["x", "kind"], ...rows]),
  );
  await waitForTrees(page, "Pasted table");

  await pasteOrLink(page);
  await page.getByLabel("Paste cells").fill("only\none");
  await page.getByRole("button", { name: "Use this table" }).click();
  await expect(notices(page)).toContainText("Could not use");
  await expect(page.getByLabel("Paste cells")).toHaveValue("only\none");
  await notices(page).getByRole("button", { name: "Dismiss" }).click();

  await page.route("**/closed.csv", (route) => route.abort());
  await page.route("**/open.csv", (route) =>
    route.fulfill({ contentType: "text/html", body: csvOf([["x", "kind"], ...rows]) }),
  );
  for (const name of ["closed", "open"]) {
    await page.getByLabel("Or give a file's URL").fill(new URL(`${name}.csv`, page.url()).href);
    await page.getByRole("button", { name: "Download" }).click();
    if (name === "closed")
      await expect(page.getByRole("alert")).toContainText("download the file and drop it");
  }
  await waitForTrees(page, "open.csv");
});
