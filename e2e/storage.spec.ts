import { expect, test } from "@playwright/test";
import { exchangeStorage } from "../released/page.ts";
import { workbookOf } from "../src/table/readers/test-files.ts";
import { overflow, seriousViolations } from "./audit.ts";
import { cornerCsv, drawingOf, dropFile, loadCsv, notices, openApp, panel, waitForTrees } from "./helpers.ts";
import { chooseSample, inMenu, setSeed } from "./page-controls.ts";
import {
  cornerTree,
  dropModel,
  inPreview,
  keptTables,
  ownTrees,
  retype,
  savedWork,
  saveProject,
  setDepth,
  storedKinds,
  viewOf,
} from "./saved-work.ts";

test.use({ serviceWorkers: "block" });

test("a reload brings back the table and its results, and one button forgets them", async ({ page }) => {
  await openApp(page, "?learners=metatree,cart");
  await loadCsv(page, "mine.csv", cornerCsv(200, 3, 0.1));
  await page.getByRole("slider", { name: "Depth" }).fill("1");
  await waitForTrees(page);
  await expect(page).toHaveURL(
    /\?depth=1&learners=metatree,cart#file=mine.csv&fingerprint=\w{16}&target=label$/,
  );
  await expect.poll(() => storedKinds(page)).toEqual(["file", "result", "result", "work"]);
  const before = await drawingOf(page, "metatree");
  const timeToFit = async () => {
    await page.getByRole("switch", { name: "More columns" }).check();
    return /\d+ m?s/.exec(
      await page
        .getByRole("row", { name: /^MetaTree/ })
        .first()
        .innerText(),
    )[0];
  };
  const time = await timeToFit();

  for (const reopen of [() => page.reload(), () => page.goto("./")]) {
    await reopen();
    await waitForTrees(page, "mine.csv");
    expect(await drawingOf(page, "metatree")).toEqual(before);
    // The same time to fit shows that it was not fitted again.
    expect(await timeToFit()).toBe(time);
  }

  await page.getByRole("button", { name: "Forget my data" }).click();
  await waitForTrees(page, "penguins.csv");
  expect(await storedKinds(page)).toEqual([]);
  await page.goto("./?learners=cart");
  await waitForTrees(page, "penguins.csv");
  await expect(page.getByRole("button", { name: "Forget my data" })).toBeHidden();
});

test("a reload the moment that the trees appear loses nothing", async ({ page }) => {
  await openApp(page, "?learners=cart");
  for (const rows of [30, 300, 3000, 30_000]) {
    await dropFile(page, `${rows}.csv`, cornerCsv(rows));
    await page.waitForSelector(`[data-source="${rows}.csv"][data-state="done"]`);
    await page.reload();
    await waitForTrees(page, `${rows}.csv`, 20_000);
  }
});

test("trying a sample does not lose the user's table", async ({ page }) => {
  await openApp(page, "?learners=cart");
  await loadCsv(page, "mine.csv", cornerCsv(50));
  await expect(page.getByRole("contentinfo")).toContainText("mine.csv is kept");
  await chooseSample(page, "Noisy XOR");
  await expect(page).toHaveURL(/sample=xor/);
  await page.reload();
  await waitForTrees(page, "xor.csv");
  await (await savedWork(page)).getByRole("button", { name: "Open mine.csv" }).click();
  await waitForTrees(page, "mine.csv");
});

test("a tree's JSON can be dropped on the page, and is scored on any table that suits it", async ({
  page,
}) => {
  const json = await cornerTree();
  const saved = page.locator('[data-source="corner.json"]');
  await openApp(page, "?learners=cart");

  await dropFile(page, "corner.json", json);
  await expect(saved).toContainText("x1");
  await expect(saved).toContainText("Not scored on penguins.csv");
  await loadCsv(page, "corner.csv", cornerCsv(100));
  await expect(saved).toContainText("100.0% test accuracy");
  await expect.poll(() => keptTables(page)).toEqual(["corner.csv"]);
  await page.reload();
  await expect(saved).toContainText("100.0% test accuracy");

  await dropFile(page, "cut.json", json.slice(0, 200));
  await expect(notices(page)).toContainText("cut short");
  await saved.getByRole("button", { name: "Remove" }).click();
  await expect(saved).toHaveCount(0);
  await expect(panel(page, "cart")).toHaveAttribute("data-source", "corner.csv");
});

test("each tab keeps its own table and settings, even on the same table or the first sample", async ({
  context,
}) => {
  const tabs = [
    await context.newPage(),
    await context.newPage(),
    await context.newPage(),
    await context.newPage(),
  ];
  const [plain, first, second, duplicate] = tabs;
  await plain.route("**/*.{onnx,wasm}", (route) => route.abort());
  await openApp(plain);
  await openApp(first, "?learners=cart");
  await loadCsv(first, "A.csv", cornerCsv(100, 3, 0.2));
  await setDepth(first, 4);
  await openApp(second, "?learners=cart");
  await loadCsv(second, "B.csv", cornerCsv(60, 2, 0.2));
  await duplicate.goto(first.url());
  await setDepth(duplicate, 1);

  const views = await Promise.all(tabs.map((tab) => viewOf(tab)));
  expect(new Set(views.map((view) => JSON.stringify(view))).size).toBe(4);
  for (const [index, tab] of tabs.entries()) {
    await tab.reload();
    expect(await viewOf(tab)).toEqual(views[index]);
  }
});

test("two tabs on one table lose none of each other's trees", async ({ page, context }) => {
  const json = await cornerTree();
  await openApp(page, "?learners=cart");
  await loadCsv(page, "A.csv", cornerCsv(100));
  await loadCsv(page, "old.json", json);
  const other = await context.newPage();
  await other.goto(page.url());
  await waitForTrees(other, "old.json");

  await page.locator('[data-source="old.json"]').getByRole("button", { name: "Remove" }).click();
  await loadCsv(page, "first.json", json);
  await loadCsv(other, "second.json", json);
  await setDepth(page, 1);
  await page.reload();
  await expect.poll(async () => (await ownTrees(page)).sort()).toEqual(["first.json", "second.json"]);
});

test("a model stays with its table when another tab changes a setting", async ({ page, context }) => {
  await openApp(page, "?learners=cart");
  await loadCsv(page, "A.csv", cornerCsv(40));
  const other = await context.newPage();
  await other.goto(page.url());
  await waitForTrees(other, "A.csv");
  await dropModel(page);
  await other.getByLabel("Target", { exact: true }).selectOption("x1");
  await waitForTrees(other);
  await expect(await savedWork(page)).toContainText("predicts x1 · mine.onnx");
});

test("a sample keeps a changed type, a dropped tree and a model, and leaves the user's table alone", async ({
  page,
}) => {
  await openApp(page, "?learners=cart,metatree&depth=1");
  await loadCsv(page, "Pasted table", cornerCsv(80, 3, 0.1));
  await setSeed(page, 3);
  const own = await viewOf(page);

  await chooseSample(page, "Penguins");
  await waitForTrees(page, "penguins.csv");
  const plain = await viewOf(page);
  await retype(page, "Flipper Length (mm)", "text");
  await expect.poll(() => viewOf(page)).not.toEqual(plain);
  await loadCsv(page, "corner.json", await cornerTree());
  await dropModel(page);
  const views = [await viewOf(page), await viewOf(page, "metatree")];

  await page.reload();
  await expect(panel(page, "metatree")).toContainText("Model: mine.onnx");
  expect([await viewOf(page), await viewOf(page, "metatree")]).toEqual(views);
  expect(await ownTrees(page)).toEqual(["corner.json"]);
  await inMenu(page, "Samples", () =>
    expect(page.getByRole("menuitemradio", { name: "Penguins" })).toBeChecked(),
  );

  await (await savedWork(page)).getByRole("button", { name: "Open Pasted table" }).click();
  await expect.poll(() => viewOf(page)).toEqual(own);
  expect(await ownTrees(page)).toEqual([]);
  await expect(panel(page, "metatree")).not.toContainText("mine.onnx");
});

test("a file that is dropped again is as it was left, and can start afresh", async ({ page }) => {
  const csv = cornerCsv(100, 3, 0.1);
  const target = page.getByLabel("Target", { exact: true });
  await openApp(page, "?learners=cart");
  await loadCsv(page, "A.csv", csv);
  await target.selectOption("x3");
  await loadCsv(page, "B.csv", cornerCsv(50));
  await loadCsv(page, "A.csv", csv);
  await expect(target).toHaveValue("x3");
  await notices(page).getByRole("button", { name: "Start afresh" }).click();
  await expect(target).toHaveValue("label");
});

test("each sheet of a workbook keeps its own settings", async ({ page }) => {
  const rows = Array.from({ length: 40 }, (_, row) => [row % 9, row % 5, row % 9 > 4 ? "tall" : "short"]);
  const book = workbookOf({
    Q3: [["height", "age", "kind"], ...rows],
    Q4: [["width", "age", "kind"], ...rows],
  });
  const target = page.getByLabel("Target", { exact: true });
  await openApp(page, "?learners=cart");
  await loadCsv(page, "plants.xlsx", book);
  await target.selectOption("height");
  await page.getByLabel("Sheet").selectOption("Q4");
  await expect(target).toHaveValue("kind");
  await target.selectOption("width");
  await retype(page, "age", "category");
  await expect(page).toHaveURL(/age/);
  await page.getByLabel("Sheet").selectOption("Q3");
  await expect(target).toHaveValue("height");

  await inPreview(page, async (dialog) => {
    await dialog.getByLabel("Sheet").selectOption("Q4");
    await expect(dialog.getByLabel("Predict")).toHaveValue("width");
    await expect(dialog.getByLabel("Type of age")).toHaveValue("category");
  });
  await expect(target).toHaveValue("width");
  await inPreview(page, async (dialog) => {
    await dialog.getByLabel("Sheet").selectOption("Q3");
    await expect(dialog.getByLabel("Type of age")).toHaveValue("number");
  });
  await expect(target).toHaveValue("height");
  expect(await keptTables(page)).toEqual(["plants.xlsx", "plants.xlsx"]);
});

test("forgetting reaches every tab, none of which writes anything back", async ({ page, context }) => {
  await openApp(page, "?learners=cart");
  await loadCsv(page, "secret.csv", cornerCsv(100));
  await loadCsv(page, "corner.json", await cornerTree());
  const other = await context.newPage();
  await other.goto(page.url());
  await waitForTrees(other, "secret.csv");

  await page.getByRole("button", { name: "Forget my data" }).click();
  await expect(notices(other)).toContainText("forgotten in another tab");
  for (const tab of [page, other]) {
    await waitForTrees(tab, "penguins.csv");
    await setDepth(tab, 1);
    await waitForTrees(tab);
    expect(await ownTrees(tab)).toEqual([]);
    expect(tab.url() + (await tab.content())).not.toContain("secret");
  }
  expect(await exchangeStorage(page)).toEqual([]);
});

test("one table can be forgotten, and that undone, while a file that another shares stays", async ({
  page,
}) => {
  await openApp(page, "?learners=cart");
  for (const name of ["A.csv", "copy of A.csv"]) await loadCsv(page, name, cornerCsv(100));
  await loadCsv(page, "B.csv", cornerCsv(50));
  const dialog = await savedWork(page);
  const names = dialog.getByRole("listitem").locator("bdi");
  await dialog.getByRole("button", { name: "Forget A.csv" }).click();
  await dialog.getByRole("button", { name: "Forget B.csv" }).click();
  await expect(names).toHaveText(["copy of A.csv"]);
  await notices(page).getByRole("button", { name: "Undo" }).click();
  await expect(names).toHaveText(["B.csv", "copy of A.csv"]);
  await page.keyboard.press("Escape");

  for (const name of ["copy of A.csv", "B.csv"]) {
    await (await savedWork(page)).getByRole("button", { name: `Open ${name}` }).click();
    await waitForTrees(page, name);
  }
});

test("full storage evicts nothing, and the table is kept once there is room", async ({
  page,
  context,
  baseURL,
}) => {
  const session = await context.newCDPSession(page);
  const limit = (quotaSize?: number) =>
    session.send("Storage.overrideQuotaForOrigin", { origin: new URL(`${baseURL}`).origin, quotaSize });
  await limit(300_000);
  await openApp(page, "?learners=cart");
  await loadCsv(page, "first.csv", cornerCsv(100));
  await loadCsv(page, "second.csv", cornerCsv(10_000, 5));
  await expect(notices(page)).toContainText("storage is full, so a reload may not bring back second.csv");
  expect(await keptTables(page)).toEqual(["first.csv"]);

  await chooseSample(page, "Noisy XOR");
  await notices(page).getByRole("button", { name: "Go back to it" }).click();
  await waitForTrees(page, "second.csv");
  await expect(notices(page)).toContainText("storage is full");

  await limit();
  const dialog = await savedWork(page);
  await dialog.getByRole("button", { name: "Try again" }).click();
  await expect(dialog.getByRole("listitem").locator("bdi")).toHaveText(["second.csv", "first.csv"]);
  await expect(notices(page)).toBeHidden();
});

test("a table that the browser has cleared by itself stays on the page, with a warning", async ({
  page,
  context,
  baseURL,
}) => {
  await openApp(page, "?learners=cart");
  await loadCsv(page, "A.csv", cornerCsv(100));
  await expect.poll(() => storedKinds(page)).toContain("result");
  const session = await context.newCDPSession(page);
  await session.send("Storage.clearDataForOrigin", {
    origin: new URL(`${baseURL}`).origin,
    storageTypes: "indexeddb",
  });
  await setDepth(page, 1);
  await expect(notices(page)).toContainText("a reload may not bring back A.csv");
  await waitForTrees(page, "A.csv");
});

test("a project file takes the table, its settings, trees and model to another browser", async ({
  page,
  browser,
}) => {
  await openApp(page, "?learners=cart,metatree&depth=1");
  await loadCsv(page, "mine.csv", cornerCsv(60, 3, 0.1));
  await retype(page, "x2", "text");
  await expect(page).toHaveURL(/read=/);
  await loadCsv(page, "corner.json", await cornerTree());
  await dropModel(page);
  const views = [await viewOf(page), await viewOf(page, "metatree")];
  const bytes = await saveProject(page, "mine.copse");

  const colleague = await browser.newPage();
  await openApp(colleague, "?learners=id3");
  await dropFile(colleague, "cut.copse", bytes.slice(0, -30));
  await expect(notices(colleague)).toContainText("Could not use cut.copse. The project is damaged");
  await waitForTrees(colleague, "penguins.csv");

  const choosing = colleague.waitForEvent("filechooser");
  await (await savedWork(colleague)).getByRole("button", { name: "Open a project" }).click();
  await (await choosing).setFiles({
    name: "renamed.zip",
    mimeType: "application/zip",
    buffer: Buffer.from(bytes),
  });
  for (const next of [() => colleague.reload(), () => setDepth(colleague, 2)]) {
    await waitForTrees(colleague, "mine.csv");
    expect([await viewOf(colleague), await viewOf(colleague, "metatree")]).toEqual(views);
    expect(await ownTrees(colleague)).toEqual(["corner.json"]);
    expect(colleague.url()).toBe(page.url());
    await next();
  }

  const depth = colleague.getByRole("slider", { name: "Depth" });
  await dropFile(colleague, "mine.copse", bytes);
  await expect(depth).toHaveValue("1");
  await notices(colleague).getByRole("button", { name: "Use mine" }).click();
  await expect(depth).toHaveValue("2");
  expect(await ownTrees(colleague)).toEqual(["corner.json"]);
  await colleague.close();
});

test("the list passes axe and fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await openApp(page, "?learners=cart");
  await loadCsv(page, `${"AVeryLongName".repeat(6)}.csv`, cornerCsv(40));
  const dialog = await savedWork(page);
  await expect(dialog).toContainText("Safari does after a week");
  await expect(dialog.getByRole("button", { name: /^Forget/ })).toBeInViewport({ ratio: 1 });
  expect(await overflow(page)).toBe(0);
  expect(await seriousViolations(page, "dialog")).toEqual([]);
});
