// The way to each control that lies behind a menu.
import type { Page } from "@playwright/test";

/** Opens a menu of settings, such as "Hold-out", does something in it, and shuts it. */
export async function inMenu<Result>(page: Page, menu: string, act: () => Promise<Result>): Promise<Result> {
  await page.getByRole("button", { name: new RegExp(`^${menu}(:|$)`) }).click();
  const result = await act();
  await page.keyboard.press("Escape");
  return result;
}

export function setTestShare(page: Page, share: string): Promise<unknown> {
  return inMenu(page, "Hold-out", () => page.getByLabel("Test share").selectOption(share));
}

export function setSeed(page: Page, seed: number): Promise<void> {
  return inMenu(page, "More settings", () => page.getByLabel("Seed").fill(String(seed)));
}

export function setMerging(page: Page, isOn: boolean): Promise<void> {
  return inMenu(page, "More settings", () =>
    page.getByRole("switch", { name: "Merge leaves" }).setChecked(isOn),
  );
}

export async function chooseSample(page: Page, label: string): Promise<void> {
  await page.getByRole("button", { name: "Samples" }).click();
  await page.getByRole("menuitemradio", { name: new RegExp(`^${label}`) }).click();
}

export async function pasteOrLink(page: Page): Promise<void> {
  await page.getByRole("button", { name: "More", exact: true }).click();
  await page.getByRole("menuitem", { name: "Paste or link" }).click();
}

/** Chooses an item from the menu of a tree's card. */
export async function onCard(page: Page, item: string, tree = "CART"): Promise<void> {
  await page.getByRole("button", { name: `Export, edit or enlarge the ${tree} tree` }).click();
  await page.getByRole("menuitem", { name: item }).first().click();
}

/** Unfolds the preview's ways to read the file. */
export function showReading(page: Page): Promise<void> {
  return page.getByText("other ways to read the file").click();
}

const TAB_OF: Record<string, string> = {
  "ROC and gains": "Errors",
  Agreement: "Errors",
  "Trace a row": "Predictions",
  Regions: "Predictions",
  Stability: "Features",
};

/** Opens a tab, or one of the views inside a tab. */
export async function showView(page: Page, name: string): Promise<void> {
  await page.getByRole("tab", { name: TAB_OF[name] ?? name }).click();
  if (TAB_OF[name]) await page.getByRole("button", { name, exact: true }).click();
}
