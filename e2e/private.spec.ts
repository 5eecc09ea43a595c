import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { MARKER, PRIVATE_CSV } from "../src/cli/test-private.ts";
import { TEXT_FORMATS } from "../src/export/formats.ts";
import { loadCsv, openApp, waitForTrees } from "./helpers.ts";
import { onCard } from "./page-controls.ts";

test("no private cell is in the page's exports, report, link or default snippets", async ({ page }) => {
  await openApp(page, "?learners=metatree,cart");
  await loadCsv(page, "clinic.csv", PRIVATE_CSV);
  const expectClean = async (what: string, act: () => Promise<void>) => {
    const [download] = await Promise.all([page.waitForEvent("download"), act()]);
    const text = readFileSync(await download.path(), "utf8");
    expect(text, what).toContain("dose");
    expect.soft(text, what).not.toMatch(MARKER);
  };
  for (const item of [
    "Report",
    "Table of leaves",
    "SVG picture",
    ...TEXT_FORMATS.map(({ label }) => label),
  ]) {
    await page.getByRole("button", { name: "Export, edit or enlarge the MetaTree tree" }).click();
    await expectClean(item, async () => {
      await page.getByRole("menuitem", { name: new RegExp(`^${item}`) }).click();
      if (item === "Report") await page.getByRole("button", { name: "Download" }).click();
    });
  }

  // An edited copy goes into the snippets whole.
  await onCard(page, "Edit a copy");
  await page.getByRole("button", { name: /^Round/ }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  await waitForTrees(page);
  expect(page.url()).not.toMatch(MARKER);

  await page.getByRole("button", { name: "Embed" }).click();
  const snippet = page.getByLabel("Snippet", { exact: true });
  for (const tab of ["Live element", "Iframe"]) {
    await page.getByRole("tab", { name: tab }).click();
    await expect(page.getByLabel("Put the data in the snippet")).not.toBeChecked();
    if (tab === "Iframe") await page.getByLabel("The data is at").fill("/clinic.csv");
    await expect(snippet).toHaveValue(/own-trees/);
    expect(await snippet.inputValue(), tab).not.toMatch(MARKER);
  }
  await page.getByLabel("Put the data in the snippet").check();
  await expect(snippet).toHaveValue(MARKER);

  await page.getByRole("tab", { name: "Offline file" }).click();
  await expectClean("the offline file", () => page.getByRole("button", { name: "Download 3 trees" }).click());
});
