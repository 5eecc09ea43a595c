import { readFile } from "node:fs/promises";
import type { Locator, Page } from "@playwright/test";
import { panel as panelOf, waitForTrees } from "../e2e/helpers.ts";
import { inMenu } from "../e2e/page-controls.ts";
import type { Tree } from "../src/tree/tree.ts";

/** What a page makes of its settings. It leaves out the trees that the learners grow, which a release may improve. */
export interface Meaning {
  /** Absent when predicting a number. */
  goal?: string;
  mergesLeaves: boolean;
  panels: PanelMeaning[];
}

interface PanelMeaning extends Partial<Tree> {
  /** The table's name, or an own tree's. */
  source?: string;
  /** The training rows, and how many are of each class. */
  root?: { rows: number; counts?: number[] };
  /** An own tree's, on the held-out rows. */
  score?: string | null;
}

/** Waits for the trees, and exports each to see what it was fitted for. */
export async function meaningOf(page: Page): Promise<Meaning> {
  await waitForTrees(page);
  const panels: PanelMeaning[] = [];
  // The verdict moves its pick to the front, so each card is found by its name.
  const cards = page.locator('[data-learner][data-state="done"]');
  for (const id of await cards.evaluateAll((all) => all.map(({ dataset }) => `${dataset.learner}`)))
    panels.push(await panelMeaning(panelOf(page, id)));
  const [goal] = await page.getByRole("button", { name: /^Goal: / }).allTextContents();
  const mergesLeaves = await inMenu(page, "More settings", () =>
    page.getByRole("switch", { name: "Merge leaves" }).isChecked(),
  );
  return {
    goal: panels[0].task === "regression" ? undefined : goal,
    mergesLeaves,
    panels: inOneOrder(panels),
  };
}

export function inOneOrder(panels: PanelMeaning[]): PanelMeaning[] {
  return panels.toSorted((a, b) => `${a.learner} ${a.source}`.localeCompare(`${b.learner} ${b.source}`));
}

async function panelMeaning(panel: Locator): Promise<PanelMeaning> {
  const page = panel.page();
  await panel.getByRole("button", { name: /^Export/ }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "JSON" }).click(),
  ]);
  const tree: Tree = JSON.parse(await readFile(await download.path(), "utf8"));
  const { learner: id, source } = await panel.evaluate(({ dataset }: HTMLElement) => ({ ...dataset }));
  if (id?.startsWith("saved-"))
    return { source, ...tree, score: await panel.locator(".copse-score strong").first().textContent() };

  const { learner, task, target, columns, positive, nodes } = tree;
  // Any other option takes its default, which is no promise.
  const isStated = (name: string): boolean =>
    ["maxDepth", "seed", "maxLeaves"].includes(name) ||
    page.url().includes(`${learner}.${name}=`) ||
    (name === "minLeaf" && page.url().includes("min-leaf="));
  const options = Object.fromEntries(Object.entries(tree.options).filter(([name]) => isStated(name)));
  const root = { rows: nodes[0].rows, counts: nodes[0].counts };
  return { source, learner, options, task, target, columns, positive, root } as PanelMeaning;
}

/** A record of the browser's storage, with any blob as text or bytes. Format 1 has strings for keys, and format 2 arrays. */
export type StoredRecord = [
  key: string | string[],
  value: string | Uint8Array<ArrayBuffer> | { source?: { blob: string | Blob } },
];

/** Puts `records` in the storage of the page's origin, and then gives all that is there, of either format. */
export function exchangeStorage(page: Page, records: StoredRecord[] = []): Promise<StoredRecord[]> {
  return page.evaluate(async (records) => {
    const all: StoredRecord[] = [];
    for (const [database, name, keyType] of [
      ["copse", "work", "string"],
      ["copse-tables", "records", "object"],
    ]) {
      const opening = indexedDB.open(database);
      opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore(name));
      await new Promise((resolve) => opening.addEventListener("success", resolve));
      const store = opening.result.transaction(name, "readwrite").objectStore(name);
      for (const [key, value] of records.filter(([key]) => typeof key === keyType)) {
        if (typeof value === "object" && "source" in value && value.source)
          value.source.blob = new Blob([value.source.blob]);
        store.put(typeof value === "string" || value instanceof Uint8Array ? new Blob([value]) : value, key);
      }
      const [keys, values] = [store.getAllKeys(), store.getAll()];
      await new Promise((resolve) => store.transaction.addEventListener("complete", resolve));
      opening.result.close();
      for (const [index, value] of values.result.entries()) {
        if (value.source) value.source.blob = await value.source.blob.text();
        all.push([keys.result[index] as StoredRecord[0], value instanceof Blob ? await value.text() : value]);
      }
    }
    return all;
  }, records);
}
