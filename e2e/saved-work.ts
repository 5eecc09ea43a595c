import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { exchangeStorage } from "../released/page.ts";
import { findLearner } from "../src/learners/registry.ts";
import { readTable } from "../src/table/readers/read.ts";
import { toDataset } from "../src/table/training.ts";
import { saveTree } from "../src/tree/file.ts";
import { cornerCsv, drawingOf, dropFile, notices, testScoreOf, waitForTrees } from "./helpers.ts";

const MODEL = "src/learners/metatree/paper/fixtures/random-weights.onnx";

export interface View {
  /** The table's name and size. */
  table: string;
  drawing: string[];
  score: string;
}

/** What a tab shows once it is at rest. */
export async function viewOf(page: Page, learner = "cart"): Promise<View> {
  await expect(page.locator(".reading")).toHaveCount(0);
  await waitForTrees(page);
  return {
    table: `${await page.locator(".table-summary").textContent()}`,
    drawing: await drawingOf(page, learner),
    score: await testScoreOf(page, learner),
  };
}

export function ownTrees(page: Page): Promise<string[]> {
  return page
    .locator('[data-learner^="saved-"]')
    .evaluateAll((panels) => panels.map(({ dataset }) => `${dataset.source}`));
}

export async function savedWork(page: Page): Promise<Locator> {
  await page.getByRole("banner").getByRole("button", { name: "Saved work" }).click();
  const dialog = page.getByRole("dialog", { name: "Saved work" });
  await expect(dialog).toBeVisible();
  return dialog;
}

/** The names in the list of recent tables, the latest first. */
export async function keptTables(page: Page): Promise<string[]> {
  const names = await (await savedWork(page)).getByRole("listitem").locator("bdi").allTextContents();
  await page.keyboard.press("Escape");
  return names;
}

export async function storedKinds(page: Page): Promise<string[]> {
  return (await exchangeStorage(page)).map(([[kind]]) => kind);
}

/** The bytes of the file that Save project gives. */
export async function saveProject(page: Page, name: string): Promise<Uint8Array> {
  const saving = page.waitForEvent("download");
  await (await savedWork(page)).getByRole("button", { name: "Save project" }).click();
  const download = await saving;
  expect(download.suggestedFilename()).toBe(name);
  return new Uint8Array(readFileSync(await download.path()));
}

export function setDepth(page: Page, depth: number): Promise<void> {
  return page.getByRole("slider", { name: "Depth" }).fill(String(depth));
}

/** Does something in the preview of the table, and applies it. */
export async function inPreview(page: Page, act: (dialog: Locator) => Promise<unknown>): Promise<void> {
  await page.locator(".table-summary").click();
  await act(page.getByRole("dialog"));
  await page.getByRole("button", { name: "Grow trees" }).click();
}

export function retype(page: Page, column: string, type: string): Promise<void> {
  return inPreview(page, (dialog) => dialog.getByLabel(`Type of ${column}`).selectOption(type));
}

/** The JSON of a tree that suits any `cornerCsv`. */
export async function cornerTree(): Promise<string> {
  const { data } = toDataset(await readTable(cornerCsv(300)));
  return saveTree(await findLearner("cart").fit(data, { maxDepth: 2, seed: 0 }));
}

export async function dropModel(page: Page): Promise<void> {
  await dropFile(page, "mine.onnx", new Uint8Array(readFileSync(MODEL)));
  await expect(notices(page)).toContainText("MetaTree now uses mine.onnx", { timeout: 60_000 });
}
