import { expect, type Page, test } from "@playwright/test";
import { unzipSync, zipSync } from "fflate";
import { RELEASES, readFixture } from "../released/fixtures.ts";
import { exchangeStorage, inOneOrder, type Meaning, meaningOf, type StoredRecord } from "../released/page.ts";
import type { PageRecord, Visit } from "../released/record-page.ts";
import type { ColumnSchema } from "../src/table/table.ts";
import { cornerCsv, dropFile, loadCsv, notices, openApp, panel, waitForTrees } from "./helpers.ts";
import { keptTables, savedWork, saveProject } from "./saved-work.ts";

test.use({ serviceWorkers: "block" });

/** Checks that the page gives a visit's settings the meaning that they had, and speaks only of what has changed. */
async function expectMeaning(page: Page, { link, meaning }: Visit): Promise<void> {
  const hadBalancedOption = link.includes("cart.balanced=true");
  await expect(page.locator('[data-learner][data-state="done"]')).toHaveCount(meaning.panels.length);
  if (hadBalancedOption) await expect(notices(page)).toContainText(/balance|classes alike/i);
  else if (link.includes("model=")) await expect(notices(page)).toContainText("shipped model");
  else await expect(notices(page)).toBeHidden();
  const found = await meaningOf(page);
  meaning = { ...meaning, panels: inOneOrder(meaning.panels) };
  expect(found).toMatchObject(asExported(hadBalancedOption ? withBalancedGoal(meaning) : meaning, found));
}

/** An exported tree no longer lists the cells that it has no use for, so a column's lists count only where they are whole. */
function asExported({ panels, ...meaning }: Meaning, found: Meaning): Meaning {
  const kept = (column: ColumnSchema, today: object = column): ColumnSchema => {
    const isWhole = (key: string): boolean => key in today && !(key === "levels" && "moreLevels" in today);
    const entries = Object.entries(column).filter(([key, value]) => !Array.isArray(value) || isWhole(key));
    return Object.fromEntries(entries) as ColumnSchema;
  };
  return {
    ...meaning,
    panels: panels.map((each, place) => ({
      ...each,
      columns: each.columns?.map((column, at) => kept(column, found.panels[place]?.columns?.[at])),
    })),
  };
}

/** CART's own `balanced` option has become the goal. */
function withBalancedGoal({ panels, ...meaning }: Meaning): Meaning {
  return {
    ...meaning,
    goal: "Treat the classes alike",
    panels: panels.map(({ options: { balanced, ...options }, ...panel }) => ({ ...panel, options })),
  };
}

for (const release of RELEASES) {
  const read = (path: string) => new Uint8Array(readFixture(release, path));
  const { table, visits, attributes }: PageRecord = JSON.parse(`${readFixture(release, "page.json")}`);

  /** A model of an earlier release is not run, but stays with the work. */
  async function expectModelKept(page: Page, { model }: Visit): Promise<void> {
    if (!model) return;
    await expect(panel(page, "metatree")).toContainText("in place of mine.onnx");
    const saved = unzipSync(await saveProject(page, table.replace(".csv", ".copse")));
    expect(Buffer.from(saved["model.onnx"]).equals(read(model))).toBe(true);
    await page.keyboard.press("Escape");
  }

  test(`links made by ${release} mean what they did`, async ({ context }) => {
    let hasTable = false;
    for (const [name, visit] of Object.entries(visits)) {
      await test.step(name, async () => {
        const page = await context.newPage();
        await page.goto(`./${visit.link}`);
        if (!visit.link.includes("sample=") && !hasTable) {
          await expect(page.getByRole("heading", { name: /^This link needs/ })).toBeVisible();
          await loadCsv(page, table, read(table));
          hasTable = true;
        }
        const panels = visit.meaning.panels.filter(({ nodes }) => !nodes); // A link holds no own trees.
        await expectMeaning(page, { ...visit, meaning: { ...visit.meaning, panels } });
        await page.close();
      });
    }
  });

  for (const [name, visit] of Object.entries(visits)) {
    const { records, project, model } = visit;
    if (records)
      test(`work saved by ${release} opens whole: ${name}`, async ({ page }) => {
        await openApp(page, "?learners=cart");
        await exchangeStorage(
          page,
          records.map(([key, value]): StoredRecord => [key, key[0] === "file" ? read(`${value}`) : value]),
        );
        await openApp(page);
        await expectMeaning(page, visit);
        await expectModelKept(page, visit);

        // It is in the list like any other table, and nothing of format 1 is left.
        const opened = await meaningOf(page);
        await page.reload();
        await waitForTrees(page, table);
        await loadCsv(page, "later.csv", cornerCsv(40));
        await (await savedWork(page)).getByRole("button", { name: `Open ${table}` }).click();
        await waitForTrees(page, table);
        expect(await meaningOf(page)).toEqual(opened);
        expect((await exchangeStorage(page)).filter(([key]) => typeof key === "string")).toEqual([]);
      });

    if (project)
      test(`a project file of ${release} opens whole: ${name}`, async ({ page }) => {
        await openApp(page, "?learners=cart");
        const archive = read(project);
        await dropFile(
          page,
          project,
          model ? zipSync({ ...unzipSync(archive), "model.onnx": read(model) }) : archive,
        );
        await waitForTrees(page, table);
        await expectMeaning(page, visit);
        await expectModelKept(page, visit);
      });
  }

  test(`the elements take every attribute of ${release}`, async ({ page }) => {
    await page.goto("./embed.html");
    for (const [tag, names] of Object.entries(attributes)) {
      expect(await page.evaluate((tag) => customElements.get(tag).observedAttributes, tag)).toEqual(
        expect.arrayContaining(names),
      );
    }
  });
}

test("format 1 keeps its column types, ignores another table's choices, and stays if there is no room to move it", async ({
  page,
}) => {
  // A real quota would have to fall between one copy of the table and two, and the browser's own overhead varies.
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      if (localStorage.isFull) throw new DOMException("The quota is exceeded.", "QuotaExceededError");
      return put.apply(this, args);
    };
  });
  const source = { name: "old.csv", blob: cornerCsv(200, 5), options: { types: [["x5", "text"]] } };
  await openApp(page, "?learners=cart");
  await exchangeStorage(page, [
    ["table", { format: 1, stamp: "b", source }],
    ["choices", { format: 1, stamp: "a", settings: { target: "gone" }, savedTrees: [] }],
  ]);

  await page.evaluate(() => localStorage.setItem("isFull", "yes"));
  await openApp(page, "?learners=cart");
  await notices(page).getByRole("button", { name: "Open it" }).click();
  await expect(page).toHaveURL(/file=old.csv.*read=.*x5/);
  expect((await exchangeStorage(page)).map(([key]) => key)).toEqual(["choices", "table"]);

  await page.evaluate(() => localStorage.removeItem("isFull"));
  await page.reload();
  await waitForTrees(page, "old.csv");
  expect(await keptTables(page)).toEqual(["old.csv"]);
  await expect(page.getByLabel("Target", { exact: true })).toHaveValue("label");
});
