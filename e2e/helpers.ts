import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page, type Worker } from "@playwright/test";
import { seededRandom } from "../src/core/random.ts";

export const SIX_LEARNERS = ["metatree", "cart", "id3", "c45", "tao", "gosdt"];

/** Opens the app and waits for the first trees. A query such as `?learners=cart,id3` spares loading the model. */
export async function openApp(page: Page, query = ""): Promise<void> {
  await page.goto(`./${query}`);
  await waitForTrees(page);
}

export function panel(page: Page, learner: string): Locator {
  return page.locator(`[data-learner="${learner}"]`);
}

/** Waits until there are panels, from the named file if one is given, and none of them is running. */
export async function waitForTrees(page: Page, source?: string, timeout = 90_000): Promise<void> {
  const panels = page.locator(
    source ? `[data-learner][data-source=${JSON.stringify(source)}]` : "[data-learner]",
  );
  await expect(panels.first()).toBeVisible({ timeout });
  await expect(page.locator('[data-learner][data-state="running"]')).toHaveCount(0, { timeout });
}

/** Drags a file onto the page. It does not wait for the result. */
export async function dropFile(page: Page, name: string, content: string | Uint8Array): Promise<void> {
  await page.evaluate(
    ({ name, content }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content as BlobPart], name));
      for (const type of ["dragenter", "dragover", "drop"]) {
        document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
      }
    },
    { name, content },
  );
}

/** Waits for the trees of a file that is on its way. If it is like the open table, says that it is a new one. */
export async function takeAsTable(page: Page, name: string): Promise<void> {
  const answer = page.getByRole("button", { name: "Open it as a new table" });
  const trees = page.locator(`[data-learner][data-source=${JSON.stringify(name)}]`);
  await expect(trees.or(answer).first()).toBeVisible({ timeout: 90_000 });
  if (await answer.isVisible()) await answer.click();
  await waitForTrees(page, name);
}

/** Drops a table and waits for its trees. */
export async function loadCsv(page: Page, name: string, content: string | Uint8Array): Promise<void> {
  await dropFile(page, name, content);
  await takeAsTable(page, name);
}

export function csvOf(rows: unknown[][]): string {
  const quote = (cell: unknown) =>
    /[",\n]/.test(`${cell}`) ? `"${`${cell}`.replaceAll('"', '""')}"` : (cell ?? "");
  return `${rows.map((row) => row.map(quote).join(",")).join("\n")}\n`;
}

/** Columns `x1`, `x2`, ... and a `label` that is "yes" where x1 > 0.4 and x2 > 0.3, wrong for a `noise` share of rows. */
export function cornerCsv(rows: number, columns = 2, noise = 0): string {
  const random = seededRandom(7);
  const names = Array.from({ length: columns }, (_, index) => `x${index + 1}`);
  const body = Array.from({ length: rows }, () => {
    const values = names.map(() => Math.round(random() * 1e4) / 1e4);
    return [...values, (values[0] > 0.4 && values[1] > 0.3) === random() >= noise ? "yes" : "no"];
  });
  return [[...names, "label"], ...body].join("\n");
}

/** The worker that holds the tables, or the one that runs the model. */
export async function findWorker(page: Page, kind: "table" | "model"): Promise<Worker> {
  const find = () => page.workers().find((worker) => worker.url().includes(`${kind}.worker`));
  await expect.poll(() => find() !== undefined).toBe(true);
  return find() as Worker;
}

/** All the words in a learner's drawing: its splits, thresholds, leaves and counts. */
export function drawingOf(page: Page, learner: string): Promise<string[]> {
  return panel(page, learner).locator(".copse-diagram text").allTextContents();
}

/** How much the large view magnifies its tree. */
export function zoomOf(tree: Locator): Promise<number> {
  return tree.locator("> g").evaluate((drawing: SVGGElement) => Number(drawing.getCTM()?.a));
}

export function notices(page: Page): Locator {
  return page.getByRole("complementary", { name: "Notices" });
}

export async function downloaded(page: Page, act: () => Promise<void>) {
  const downloading = page.waitForEvent("download");
  await act();
  const download = await downloading;
  const bytes = await readFile(await download.path());
  return { name: download.suggestedFilename(), bytes, text: bytes.toString("utf8") };
}

/** The score on the test rows, which leads the card until the verdict's own takes its place. */
export async function testScoreOf(page: Page, learner: string): Promise<string> {
  const text = await panel(page, learner).locator(".copse-score, footer").allTextContents();
  return /([\d.,]+%?) (?:test|training)/.exec(text.join(" "))?.[1] as string;
}
