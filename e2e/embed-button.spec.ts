import { pathToFileURL } from "node:url";
import { expect, type Locator, type Page, test } from "@playwright/test";
import { fit, readTable, saveTree } from "../src/index.ts";
import { EDITED } from "../src/tree/tree.ts";
import { cornerCsv, dropFile, loadCsv, openApp, testScoreOf } from "./helpers.ts";
import { expectTheme, expectTrees, Site } from "./hosts.ts";

const SETTINGS = "?learners=cart,gosdt&seed=4&test-share=0.2&cart.minLeaf=9";
const MARKUP = "<img src=x onerror=alert(1)> & {{co}}";
const CSV = cornerCsv(150, 3, 0.1).replace("label", MARKUP);

const nodesOf = (root: Page | Locator) =>
  root
    .locator("[data-learner]")
    .getByRole("treeitem")
    .evaluateAll((nodes) => nodes.map((node) => node.getAttribute("aria-label")));

async function openDialog(page: Page, tab: string): Promise<Locator> {
  await page.getByRole("button", { name: "Embed" }).click();
  await page.getByRole("tab", { name: tab }).click();
  return page.getByRole("dialog");
}

test("the snippets grow the trees that are on screen", async ({ page }) => {
  const site = await Site.start();
  await site.addCopse("copse");
  site.write("my data.csv", CSV);
  await openApp(page, SETTINGS);
  await loadCsv(page, "my data.csv", CSV);
  const onScreen = await nodesOf(page);
  expect(onScreen.filter(Boolean).length).toBeGreaterThan(6);

  const dialog = await openDialog(page, "Live element");
  const snippet = dialog.getByLabel("Snippet", { exact: true });
  await dialog.getByLabel("Copse's files are at").fill("/copse");
  const byUrl = await snippet.inputValue();
  await dialog.getByLabel("Put the data in the snippet").check();
  const inline = await snippet.inputValue();
  expect(inline.split("\n")).toHaveLength(2);
  await page.getByRole("tab", { name: "Iframe" }).click();
  const framed = await snippet.inputValue();

  for (const html of [byUrl, inline, framed]) {
    await page.goto(site.write("page.html", `<!doctype html><meta charset="utf-8">${html}`));
    const demo = (html === framed ? page.frameLocator("iframe") : page).locator("copse-demo");
    await expectTrees(demo, ["cart", "gosdt"]);
    expect(await nodesOf(demo)).toEqual(onScreen);
  }
  site.close();
});

test("the offline file opens from disk with no network and no scripts", async ({
  page,
  browser,
}, testInfo) => {
  await openApp(page, SETTINGS);
  await loadCsv(page, "corner.csv", CSV);
  const dialog = await openDialog(page, "Offline file");
  const downloading = page.waitForEvent("download");
  await dialog.getByRole("button", { name: "Download 2 trees" }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("corner-trees.html");
  await download.saveAs(testInfo.outputPath("trees.html"));

  const offline = await browser.newPage({ offline: true });
  await offline.goto(pathToFileURL(testInfo.outputPath("trees.html")).href);
  await expect(offline.getByRole("heading")).toHaveText(`Decision trees for ${MARKUP}`);
  await expect(offline.locator("script")).toHaveCount(0);
  const drawn = await offline
    .locator("img")
    .evaluateAll((images) => images.map((image) => image.naturalWidth > 100));
  expect(drawn).toEqual([true, true]);
  const json = await offline.getByRole("link", { name: "JSON" }).first().getAttribute("href");
  expect(await (await fetch(json)).json()).toMatchObject({
    learner: "cart",
    options: { seed: 4, minLeaf: 9 },
  });
  await offline.setViewportSize({ width: 375, height: 700 });
  for (const media of ["screen", "print"] as const) {
    await offline.emulateMedia({ media });
    for (const image of await offline.locator("img").all()) {
      const { x, width } = await image.boundingBox();
      expect(x + width).toBeLessThanOrEqual(375);
    }
  }
  expect(
    await offline
      .locator("pre")
      .first()
      .evaluate((rules) => rules.checkVisibility()),
  ).toBe(true);
  await offline.close();
});

/** Pastes a snippet into an empty page of a site that holds nothing else. */
async function paste(page: Page, site: Site, snippet: string): Promise<Locator> {
  await page.goto(site.write("page.html", `<!doctype html><meta charset="utf-8">${snippet}`));
  return (snippet.includes("<iframe") ? page.frameLocator("iframe") : page).locator("copse-demo");
}

for (const query of ["?learners=cart,id3,c45", "?learners=cart,c45&depth=4"]) {
  test(`the iframe that is asked to hold the user's file works, and is tall enough, at ${query}`, async ({
    page,
  }) => {
    const site = await Site.start();
    await page.emulateMedia({ colorScheme: "dark" });
    await openApp(page, query);
    await loadCsv(page, "mine.csv", cornerCsv(400, 3, 0.2));
    const dialog = await openDialog(page, "Iframe");
    await dialog.getByLabel("Put the data in the snippet").check();
    const snippet = await dialog.getByLabel("Snippet", { exact: true }).inputValue();

    const demo = await paste(page, site, snippet);
    await expectTrees(demo, new URLSearchParams(query).get("learners").split(","));
    await expectTheme(demo, "light");
    const spare = () => demo.evaluate((element) => innerHeight - element.getBoundingClientRect().height);
    for (const width of [375, 600, 760, 1100, 1400]) {
      await page.setViewportSize({ width, height: 800 });
      await expect.poll(() => demo.evaluate(() => innerWidth)).toBe(width - 16);
      await expect.poll(spare).toBeGreaterThanOrEqual(0);
      if (width === 760) expect(await spare()).toBeLessThan(300);
    }

    await page.setViewportSize({ width: 375, height: 700 });
    const opener = demo.getByRole("button", { name: "Open the CART tree" });
    await opener.click();
    await expect(demo.getByRole("dialog")).toBeInViewport({ ratio: 0.99 });
    await demo.getByRole("button", { name: "Close" }).click();
    await expect(opener).toBeInViewport();
    site.close();
  });
}

test("a file too large for the iframe gets no snippet until it has an address", async ({ page }) => {
  const site = await Site.start();
  site.headers = { "Access-Control-Allow-Origin": "*" };
  const csv = cornerCsv(15_000);
  await openApp(page, "?learners=cart");
  await loadCsv(page, "large.csv", csv);
  const dialog = await openDialog(page, "Live element");
  await expect(dialog).toContainText("Put large.csv beside your page");
  await expect(dialog).toContainText("works only on your machine");
  await page.getByRole("tab", { name: "Iframe" }).click();
  await expect(dialog.getByRole("button", { name: "Copy the snippet" })).toBeDisabled();

  const address = site.write("data/large.csv", csv);
  await dialog.getByLabel("The data is at").fill(address);
  await expect(dialog).toContainText(`Put large.csv at ${address}`);
  const snippet = await dialog.getByLabel("Snippet", { exact: true }).inputValue();
  await expectTrees(await paste(page, site, snippet), ["cart"]);
  site.close();
});

test("dropped and edited trees go into both snippets and the offline file", async ({ page }, testInfo) => {
  const site = await Site.start();
  await openApp(page, "?learners=cart");
  await loadCsv(page, "corner.csv", CSV);
  const tree = await fit(await readTable(CSV), { learner: "c45", target: MARKUP, maxDepth: 1 });
  await dropFile(page, "dropped.json", saveTree(tree));
  await dropFile(page, "<b>edited.json", saveTree({ ...tree, learner: EDITED }));
  await expect(page.locator('.copse-card[data-state="done"]')).toHaveCount(3);
  await expect(page.getByText("Our pick")).toBeVisible();
  const onScreen = (await nodesOf(page)).sort();
  const scores = await Promise.all(["saved-1", "saved-2", "cart"].map((id) => testScoreOf(page, id)));

  const dialog = await openDialog(page, "Live element");
  await dialog.getByLabel("Put the data in the snippet").check();
  const snippets = [await dialog.getByLabel("Snippet", { exact: true }).inputValue()];
  await page.getByRole("tab", { name: "Iframe" }).click();
  snippets.push(await dialog.getByLabel("Snippet", { exact: true }).inputValue());
  await page.getByRole("tab", { name: "Offline file" }).click();
  const downloading = page.waitForEvent("download");
  await dialog.getByRole("button", { name: "Download 3 trees" }).click();
  await (await downloading).saveAs(testInfo.outputPath("trees.html"));

  for (const snippet of snippets) {
    const demo = await paste(page, site, snippet);
    await expect(demo.locator(".copse-score strong")).toHaveText(scores);
    expect((await nodesOf(demo)).sort()).toEqual(onScreen);
    await expect(demo.getByRole("region", { name: "<b>edited.json" })).toContainText("Edited by hand");
  }
  await page.goto(pathToFileURL(testInfo.outputPath("trees.html")).href);
  await expect(page.getByRole("region", { name: "dropped.json" })).toContainText("it may have seen");
  await expect(page.getByRole("region", { name: "<b>edited.json" })).toContainText("Edited by hand");
  site.close();
});
