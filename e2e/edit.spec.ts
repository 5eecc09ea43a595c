import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page, test } from "@playwright/test";
import initSqlJs from "sql.js";
import { WARD } from "../src/study/edit/test-edits.ts";
import { overflow, seriousViolations } from "./audit.ts";
import { swipe } from "./fingers.ts";
import { dropFile, loadCsv, openApp, panel, waitForTrees, zoomOf } from "./helpers.ts";
import { onCard, setTestShare, showView } from "./page-controls.ts";
import { setDepth } from "./saved-work.ts";

const ROWS = WARD.rows.map(({ stay, ...row }) => row);
const CSV = [Object.keys(ROWS[0]), ...ROWS.map(Object.values)].join("\n");

const status = (page: Page) => page.locator(".editor-status [role=status]");
const settled = (page: Page) => expect(page.locator(".editor")).toHaveAttribute("aria-busy", "false");
const nodes = (page: Page) => page.getByRole("dialog").getByRole("treeitem");

async function tabTo(page: Page, target: Locator, key = "Tab") {
  await target.waitFor();
  for (let presses = 0; presses < 80; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  throw new Error(`The keyboard does not reach ${target}.`);
}

/** Exports from the menu of the open dialog, by keyboard. */
async function exported(page: Page, item: string) {
  await tabTo(page, page.getByRole("button", { name: "Export", exact: true }), "Shift+Tab");
  await page.keyboard.press("Enter");
  await tabTo(page, page.getByRole("menuitem", { name: item, exact: true }), "ArrowDown");
  const downloading = page.waitForEvent("download");
  await page.keyboard.press("Enter");
  return readFile(await (await downloading).path(), "utf8");
}

test.beforeEach(async ({ page }) => {
  await openApp(page, "?learners=cart");
  await loadCsv(page, "ward.csv", CSV);
});

test("a tree is edited by keyboard alone, survives a reload, and its SQL predicts as edited", async ({
  page,
}) => {
  const { keyboard } = page;
  const tree = page.getByRole("dialog").getByRole("tree");
  const type = async (label: string, text: string) => {
    await tabTo(page, page.getByLabel(label, { exact: true }));
    await keyboard.type(text);
  };
  const chooseNode = async (...keys: string[]) => {
    await tabTo(page, tree, "Shift+Tab");
    for (const key of [...keys, "Enter"]) await keyboard.press(key);
  };
  const editFromCard = async (name: string) => {
    await tabTo(page, page.getByRole("button", { name: `enlarge the ${name} tree` }));
    await keyboard.press("Enter");
    await tabTo(page, page.getByRole("menuitem", { name: /^Edit/ }), "ArrowDown");
    await keyboard.press("Enter");
  };
  await setDepth(page, 1);
  await expect(panel(page, "cart")).toContainText("2 leaves");
  await editFromCard("CART");
  await expect(tree).toBeFocused();

  await type("Split on", "p");
  await expect(nodes(page)).toHaveCount(3);
  await type("Cut at", "79");
  await keyboard.press("Enter");
  await expect(nodes(page).last()).toHaveAccessibleName(/^pulse > 79/);
  await tabTo(page, page.getByLabel("Cut on"), "Shift+Tab");
  await keyboard.press("ArrowRight");
  await expect(page.getByLabel("Cut at")).toHaveValue("79.5");
  await type("Missing values go with", ">");
  await tabTo(page, page.getByRole("button", { name: "Round thresholds" }), "Shift+Tab");
  await keyboard.press("Enter");
  await expect(status(page)).toHaveText(/^Rounded 1 threshold\. Test .*, and training .*\.$/);
  await type("Lock this split", " ");
  await expect(page.getByLabel("Cut at")).toBeDisabled();

  await chooseNode("End");
  await type("Split on", "w");
  await expect(nodes(page)).toHaveCount(5);
  for (const [ward, side] of Object.entries({ east: "L", west: "R", north: "R", south: "L" })) {
    await type(ward, side);
    await settled(page);
  }
  await type("Missing values go with", "n");
  await chooseNode("End");
  await type("Predict", "d");
  await chooseNode("ArrowUp");
  await tabTo(page, page.getByLabel("Predict", { exact: true }));
  await keyboard.press("End");
  await chooseNode("Home", "ArrowDown");
  await tabTo(page, page.getByRole("button", { name: "Regrow from here" }));
  await keyboard.press("Enter");
  await expect(nodes(page)).toHaveCount(7);
  await keyboard.press("Control+z");
  await expect(nodes(page)).toHaveCount(5);
  await tabTo(page, page.getByLabel("Predict", { exact: true }), "Shift+Tab");
  await keyboard.press("End");
  await expect(nodes(page).nth(1)).toHaveAccessibleName(/set by hand/);
  expect(await seriousViolations(page)).toEqual([]);

  await page.reload();
  await waitForTrees(page);
  await editFromCard("CART (edited)");
  await expect(page.getByLabel("Lock this split")).toBeChecked();
  const sql = await exported(page, "SQL");

  const database = new (await initSqlJs()).Database();
  database.run("CREATE TABLE data (pulse REAL, ward TEXT)");
  for (const { pulse, ward } of ROWS)
    database.run("INSERT INTO data VALUES (?, ?)", [pulse || null, ward || null]);
  const dies = ({ pulse, ward }) => (pulse === "" || pulse > 80) && ["north", "west", ""].includes(ward);
  expect(database.exec(sql)[0].values.flat()).toEqual(ROWS.map((row) => (dies(row) ? "died" : "lived")));
});

test("counts follow a cut while it is dragged, and the whole drag is one step to undo", async ({ page }) => {
  await onCard(page, "Edit a copy");
  const branch = nodes(page).nth(1);
  const before = await branch.getAttribute("aria-label");
  const box = await page.getByLabel("Cut on").boundingBox();
  await page.mouse.move(box.x + box.width / 2, box.y + 20);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 4, box.y + 20, { steps: 8 });
  const cut = await page.getByLabel("Cut at").inputValue();
  await expect(branch).toHaveAccessibleName(new RegExp(`^age ≤ ${cut}:`));
  await page.mouse.up();
  await expect(status(page)).toContainText("went from");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(branch).toHaveAccessibleName(before);

  await page.getByLabel("Cut at").fill("500");
  await page.keyboard.press("Enter");
  await expect(status(page)).toContainText("No training row here");
  await expect(branch).toHaveAccessibleName(before);
});

test("Escape drops a typed cut, and Ctrl+Z undoes one that was entered", async ({ page }) => {
  await onCard(page, "Edit a copy");
  const cut = page.getByLabel("Cut at");
  const before = await cut.inputValue();
  await cut.fill("55");
  await page.keyboard.press("Escape");
  await expect(cut).toHaveValue(before);
  await expect(page.getByRole("button", { name: "Undo" })).toHaveAttribute("aria-disabled", "true");
  await cut.fill("55,0");
  await page.keyboard.press("Enter");
  await expect(nodes(page).nth(1)).toHaveAccessibleName(/^age ≤ 55:/);
  await page.keyboard.press("Control+z");
  await expect(cut).toHaveValue(before);
});

test("a copy is of the tree on screen, and so is a picture from the editor", async ({ page }) => {
  await setDepth(page, 3);
  await expect(panel(page, "cart")).toContainText(/[5-8] leaves/);
  const splitsOf = (json: string) => JSON.parse(json).nodes.map(({ split }) => split);
  await onCard(page, "Refit on all rows");
  await expect(nodes(page).first()).toHaveAccessibleName(/240 rows/);
  const refitted = splitsOf(await exported(page, "JSON"));
  await page.getByRole("button", { name: "Edit a copy" }).click();
  await settled(page);
  expect(splitsOf(await exported(page, "JSON"))).toEqual(refitted);

  await page.getByLabel("Levels shown").selectOption("1");
  await expect(nodes(page)).toHaveCount(3);
  expect((await exported(page, "SVG picture")).match(/\d leaves/g).slice(1)).toEqual(
    (await page.getByRole("dialog").getByRole("tree").textContent()).match(/\d leaves/g),
  );
});

test("the zoom and the folds outlast an edit, unless it changes the tree's shape", async ({ page }) => {
  await onCard(page, "Edit a copy");
  const zoom = () => zoomOf(page.getByRole("dialog").getByRole("tree"));
  await page.getByLabel("Levels shown").selectOption("1");
  await expect(nodes(page)).toHaveCount(3);
  const fitted = await zoom();
  await page.getByRole("button", { name: "Zoom out" }).click();
  await expect.poll(zoom).toBeLessThan(fitted);
  const zoomed = await zoom();

  await page.getByLabel("Cut at").fill("55");
  await page.keyboard.press("Enter");
  await expect(nodes(page).nth(1)).toHaveAccessibleName(/^age ≤ 55:/);
  await expect(nodes(page)).toHaveCount(3);
  expect(await zoom()).toBe(zoomed);

  await page.getByRole("button", { name: "Prune to a leaf" }).click();
  await expect(nodes(page)).toHaveCount(1);
  await expect.poll(zoom).toBeGreaterThan(zoomed);
});

test("edited and dropped trees are marked in the tabs, stay out of the verdict, and can be recounted", async ({
  page,
}) => {
  const verdict = page.locator('[data-verdict="pick"][data-finished="true"]');
  const said = await verdict.innerText();
  await onCard(page, "Open large");
  await expect(
    page.getByRole("list", { name: "Competing splits" }).getByRole("listitem").first(),
  ).toHaveAttribute("aria-current");
  const saved = await exported(page, "JSON");
  await page.getByRole("dialog").getByRole("button", { name: "Edit a copy" }).click();
  await page.getByRole("button", { name: "Prune to a leaf" }).click();
  await expect(nodes(page)).toHaveCount(1);
  await page.getByRole("button", { name: "Export", exact: true }).click();
  await page.getByRole("menuitem", { name: "Recount on all rows" }).click();
  await expect(nodes(page).first()).toHaveAccessibleName(/predicts.* 240 rows/);
  await dropFile(page, "mine.json", saved);
  await page.keyboard.press("Escape");

  for (const name of ["CART (edited)", "mine.json (dropped)"])
    await expect(page.getByRole("row", { name })).toContainText("Not ranked");
  await expect(verdict).toHaveText(said, { useInnerText: true });
  const view = page.getByRole("tabpanel");
  // A view stays in sight until the next one has loaded.
  let heading = await view.getByRole("heading").first().innerText();
  for (const tab of ["Errors", "ROC and gains", "Agreement", "Trace a row", "Regions", "Features"]) {
    await showView(page, tab);
    await expect(view.getByRole("heading").first()).not.toHaveText(heading);
    heading = await view.getByRole("heading").first().innerText();
    await expect(view).toContainText(/mine\.json ?\(dropped\)/);
    await expect(view.getByRole("alert")).toHaveCount(0);
  }
});

test("another hold-out leaves an edited tree as it is, until it is recounted", async ({ page }) => {
  await onCard(page, "Edit a copy");
  await page.getByRole("button", { name: "Prune to a leaf" }).click();
  await expect(nodes(page).first()).toHaveAccessibleName(/predicts.* 168 rows/);
  await page.keyboard.press("Escape");
  await setTestShare(page, "0.5");
  await waitForTrees(page);
  await onCard(page, "Edit", "CART (edited)");
  await expect(status(page)).toHaveText("Its counts are of other training rows.");
  await page.getByRole("button", { name: "Recount", exact: true }).click();
  await expect(nodes(page).first()).toHaveAccessibleName(/predicts.* 120 rows/);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(nodes(page).first()).toHaveAccessibleName(/predicts.* 168 rows/);
});

test("a dialog that is dismissed stays shut, even if a refit takes it away in the same moment", async ({
  page,
}) => {
  await onCard(page, "Edit a copy");
  await settled(page);
  await page.getByRole("dialog").evaluate((dialog: HTMLDialogElement) => {
    // The browser sends `close` a frame later, which on a busy machine is after the refit has begun.
    addEventListener("close", (event) => event.stopPropagation(), { capture: true, once: true });
    dialog.requestClose();
  });
  await setTestShare(page, "0.5");
  await expect(panel(page, "cart").locator(".copse-diagram")).toContainText("120");
  await waitForTrees(page);
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 750 }, hasTouch: true });

  test("the status line never covers the control that has the focus", async ({ page }) => {
    await onCard(page, "Edit a copy");
    await tabTo(page, page.getByLabel("Cut on"));
    await page.keyboard.press("ArrowRight");
    await expect(status(page)).toContainText("went from");
    for (let presses = 0; presses < 9; presses++) {
      await page.keyboard.press("Tab");
      const { y, height } = await page.locator(":focus").boundingBox();
      expect(y + height).toBeLessThanOrEqual((await page.locator(".editor-status").boundingBox()).y);
    }
  });

  test("a finger drags the cut, and nothing overflows", async ({ page }) => {
    await onCard(page, "Edit a copy");
    const before = Number(await page.getByLabel("Cut at").inputValue());
    await swipe(page.getByLabel("Cut on"), { right: -100 });
    await expect(status(page)).toContainText("went from");
    expect(Number(await page.getByLabel("Cut at").inputValue())).toBeLessThan(before);
    expect(await overflow(page)).toBe(0);
    expect(await page.locator(".dialog-body").evaluate((body) => body.scrollWidth - body.clientWidth)).toBe(
      0,
    );
  });
});
