import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, type Page, test } from "@playwright/test";
import { workbookOf } from "../src/table/readers/test-files.ts";
import { overflow, seriousViolations } from "./audit.ts";
import { cornerCsv } from "./helpers.ts";
import { expectTheme, expectTrees, Site, watchForHarm } from "./hosts.ts";

// Copse's files lie under a sub-path of one origin, and the pages on another.
let files: Site;
let host: Site;
let copse: string;

test.beforeAll(async () => {
  [files, host] = await Promise.all([Site.start(), Site.start()]);
  copse = await files.addCopse("static/copse");
  host.write("guide/corner.csv", cornerCsv(200, 3, 0.05));
});

test.beforeEach(() => {
  files.headers = { "Access-Control-Allow-Origin": "*" };
  files.requests = [];
  host.headers = strictPolicy(`blob: ${files.origin}`);
});

test.afterAll(() => {
  files.close();
  host.close();
});

function strictPolicy(workers: string) {
  const policy = `default-src 'none'; script-src ${files.origin} 'wasm-unsafe-eval'; worker-src ${workers}; connect-src 'self' ${files.origin}`;
  return { "Content-Security-Policy": policy };
}

/** Opens a page that loads the script, and keeps each event's detail in `window.heard`. */
async function open(page: Page, body: string): Promise<void> {
  await page.addInitScript(() => {
    window.heard = { "copse-fit": [], "copse-error": [] };
    for (const type in window.heard) addEventListener(type, (event) => window.heard[type].push(event.detail));
  });
  const script = `<script type="module" src="${copse}copse-element.js"></script>`;
  await page.goto(host.write("guide/page.html", `<!doctype html><meta charset="utf-8">${script}${body}`));
}

const heard = (page: Page, type = "copse-fit") => page.evaluate((type) => window.heard[type], type);
const latestFit = async (page: Page) => (await heard(page)).at(-1)?.results[0];
const CART = '<copse-demo src="corner.csv" learners="cart"></copse-demo>';

test("three copies on another origin, under a strict policy, share workers and free them", async ({
  page,
}) => {
  const harm = watchForHarm(page);
  await open(
    page,
    `<copse-demo src="corner.csv" target="label" learners="metatree,cart" depth="2"></copse-demo>
     <copse-demo sample="penguins" learners="metatree, gosdt"></copse-demo>
     <copse-demo learners="id3" controls="none"><script type="text/csv">
       ${cornerCsv(60).replaceAll("\n", "\n       ")}
     </script></copse-demo>
     <script type="module" src="${copse}copse-element.js?again"></script>`,
  );
  const demos = page.locator("copse-demo");
  await expectTrees(demos.nth(0), ["metatree", "cart"]);
  await expectTrees(demos.nth(1), ["metatree", "gosdt"]);
  await expectTrees(demos.nth(2), ["id3"]);
  await expect(page.locator('[data-learner="metatree"][data-backend="wasm"]')).toHaveCount(2);
  expect(await demos.evaluateAll((all) => all.map((demo) => demo.trees[0].target.name))).toEqual([
    "label",
    "Species",
    "label",
  ]);

  const names = await Promise.all(page.workers().map((worker) => worker.evaluate("self.name")));
  expect(names).toEqual(expect.arrayContaining(["copse-table", "copse-model"]));
  expect(new Set(names).size).toBe(names.length);
  expect(files.requests.filter((path) => path.endsWith(".wasm"))).toHaveLength(1);

  await demos.first().evaluate((demo) => demo.remove());
  await demos.first().getByLabel("Depth").selectOption("1");
  await expect.poll(async () => (await latestFit(page)).depth).toBe(1);
  await demos.evaluateAll((all) => all.map((demo) => demo.remove()));
  await expect.poll(() => page.workers().length).toBe(0);
  expect(harm).toEqual([]);
});

test("a CART-only demo transfers at most 150 KB gzipped, and nothing of the model", async ({ page }) => {
  await open(page, CART);
  await expectTrees(page.locator("copse-demo"), ["cart"]);
  const paths = [...new Set(files.requests)];
  const bytes = paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(files.folder, path))).length, 0);
  console.log(`A CART-only demo: ${(bytes / 1000).toFixed(1)} KB gzipped, in ${paths.length} files`);
  expect(paths.join()).toContain("table.worker");
  expect(paths.join()).not.toMatch(/\bort\b|onnx|model|Large|Regions|Trace|Verdict/);
  expect(bytes).toBeLessThanOrEqual(150_000);
});

test("attributes state a filter, formulas and a direction, under a policy that forbids eval", async ({
  page,
}) => {
  const harm = watchForHarm(page);
  await open(
    page,
    `<copse-demo src="corner.csv" learners="cart,c45" where="x3 > 0.5" test-share="0" exclude="x1,x2"
       derive="least=min(x1 - 0.4, x2 - 0.3), half=x3 / 2" monotone="least=up" positive="yes"></copse-demo>`,
  );
  await expect.poll(() => latestFit(page)).toBeDefined();
  const { tree } = await latestFit(page);
  const kept = cornerCsv(200, 3, 0.05)
    .split("\n")
    .filter((line) => line.split(",")[2] > 0.5);
  expect(tree.nodes[0]).toMatchObject({ rows: kept.length, split: { column: "least" } });
  expect(tree.monotone).toEqual({ least: "up" });
  await expect(page.locator("copse-demo")).toContainText(
    `${kept.length} rows to train, 0 rows to test, where x3 > 0.5`,
  );
  await expect(page.locator("copse-demo")).toContainText(/C4.5.*cannot keep to a direction/i);
  expect(harm).toEqual([]);
});

test("a workbook's sheet and a Windows-1252 file are read where the policy allows no WebAssembly", async ({
  page,
}) => {
  const harm = watchForHarm(page);
  const rows = Array.from({ length: 40 }, (_, row) => [row % 10, row % 10 > 4 ? "très élevé" : "modéré"]);
  host.headers["Content-Security-Policy"] = host.headers["Content-Security-Policy"].replace(
    "'wasm-unsafe-eval'",
    "",
  );
  host.write(
    "guide/plants.xlsx",
    workbookOf({ Q3: [["height", "kind"], ...rows], Q4: [["width", "form"], ...rows] }),
  );
  host.write("guide/plants.csv", Buffer.from(["hauteur,catégorie", ...rows].join("\n"), "latin1"));
  await open(
    page,
    `<copse-demo src="plants.xlsx" sheet="Q4" learners="cart"></copse-demo>
     <copse-demo src="plants.csv" learners="cart"></copse-demo>`,
  );
  const demos = page.locator("copse-demo");
  for (const demo of await demos.all()) {
    await demo.scrollIntoViewIfNeeded();
    await expectTrees(demo, ["cart"]);
  }
  const targets = await demos.evaluateAll((all) => all.map((demo) => demo.trees[0].target.name));
  expect(targets).toEqual(["form", "catégorie"]);
  expect(harm).toEqual([]);
});

test("it reserves its height, and starts only when scrolled into view", async ({ page }) => {
  await page.setViewportSize({ width: 760, height: 600 });
  await open(
    page,
    `${"<p>Text</p>".repeat(100)}<copse-demo src="corner.csv" learners="cart,id3,c45"></copse-demo>`,
  );
  const demo = page.locator("copse-demo");
  await expect(demo.locator(".blank-card")).toHaveCount(3);
  const reserved = (await demo.boundingBox()).height;
  await page.waitForLoadState("networkidle");
  expect(files.requests).toEqual(["/static/copse/copse-element.js"]);

  await expectTrees(demo, ["cart", "id3", "c45"]);
  expect(Math.abs((await demo.boundingBox()).height - reserved)).toBeLessThan(20);
});

test("a changed attribute refits and overrules the reader, and the latest wins", async ({ page }) => {
  await open(page, CART);
  const demo = page.locator("copse-demo");
  await expectTrees(demo, ["cart"]);
  await demo.getByLabel("Depth").selectOption("1");
  await expect.poll(async () => (await latestFit(page)).depth).toBe(1);

  await demo.evaluate(async (element) => {
    for (const depth of [5, 6, 4, 3]) {
      element.setAttribute("depth", depth);
      await Promise.resolve();
    }
  });
  await expect
    .poll(async () => (await heard(page)).map(({ trees }) => trees[0].options.maxDepth))
    .toEqual([2, 1, 3]);

  await demo.evaluate((element) => element.setAttribute("view", "rules"));
  await expect(demo.getByRole("listitem").first()).toContainText(/^If x\d/);
  await demo.evaluate((element) => element.setAttribute("view", "scores"));
  await expect(demo.getByRole("row").last()).toContainText(/CART\d+\.\d%/);
  expect(await heard(page)).toHaveLength(3);

  await demo.evaluate((element) => {
    element.removeAttribute("src");
    element.setAttribute("sample", "gapminder");
  });
  await expect.poll(async () => (await latestFit(page)).tree.task).toBe("regression");
});

test("a reader's own file replaces the data, and a bad one leaves the trees", async ({ page }) => {
  await open(
    page,
    '<copse-demo sample="penguins" target="Species" learners="cart" controls="all"></copse-demo>',
  );
  const demo = page.locator("copse-demo");
  await expectTrees(demo, ["cart"]);
  await demo
    .locator("input[type=file]")
    .setInputFiles({ name: "empty.csv", mimeType: "text/csv", buffer: Buffer.alloc(0) });
  await expect(demo.getByRole("alert")).toContainText("Could not use empty.csv");
  await expect(demo.locator('[data-state="done"]')).toHaveAttribute("data-source", "penguins.csv");

  await demo.locator(".demo").evaluate((zone, csv) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([csv], "mine.csv"));
    zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, cornerCsv(80));
  await expect(demo.locator('[data-state="done"]')).toHaveAttribute("data-source", "mine.csv");
  await expect(demo.getByRole("alert")).toHaveCount(0);
  await demo.getByLabel("ID3").check();
  await expectTrees(demo, ["cart", "id3"]);
});

test("it follows each host's dark mode, and an unstyled page's white, unless given a theme", async ({
  page,
}) => {
  await open(page, CART);
  const demo = page.locator("copse-demo");
  for (const [root, name, value] of [
    ["body", "data-md-color-scheme", "slate"],
    ["html", "data-theme", "dark"],
    ["body", "data-theme", "dark"],
    ["html", "class", "dark"],
    ["body", "data-jp-theme-light", "false"],
    ["body", "class", "vscode-dark"],
    ["body", "class", "quarto-dark"],
  ]) {
    await expectTheme(demo, "light");
    await page.locator(root).evaluate((node, [name, value]) => node.setAttribute(name, value), [name, value]);
    await expectTheme(demo, "dark");
    await page.locator(root).evaluate((node, name) => node.removeAttribute(name), name);
  }
  // An unstyled page stays white under a dark system, unless it opts in.
  await page.emulateMedia({ colorScheme: "dark" });
  await page.reload();
  await expectTheme(demo, "light");
  await page.locator("html").evaluate(({ style }) => style.setProperty("color-scheme", "light dark"));
  await expectTheme(demo, "dark");
  await page.emulateMedia({ colorScheme: "light" });
  await expectTheme(demo, "light");
  await page.locator("body").evaluate(({ style }) => style.setProperty("background", "oklch(0.2 0.02 260)"));
  await expectTheme(demo, "dark");
  await demo.evaluate((element) => element.setAttribute("theme", "light"));
  await expectTheme(demo, "light");
});

test("it fits a narrow column, and leaves the wheel to the page but not its typing", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 600 });
  await open(
    page,
    `<copse-demo sample="penguins" learners="cart,c45" depth="4" controls="all"></copse-demo>`,
  );
  const demo = page.locator("copse-demo");
  await expectTrees(demo, ["cart", "c45"]);
  expect(await overflow(page)).toBe(0);

  await page.evaluate(() =>
    addEventListener("keydown", ({ key }) => Object.assign(document, { title: key })),
  );
  await demo.getByLabel("Target").press("q");
  const tree = demo.getByRole("tree").first();
  await tree.focus();
  const root = await tree.getAttribute("aria-activedescendant");
  await page.keyboard.press("ArrowDown");
  await expect(tree).not.toHaveAttribute("aria-activedescendant", root);
  await expect(page).toHaveTitle("");

  await tree.hover();
  const before = await page.evaluate(() => scrollY);
  await page.mouse.wheel(0, 150);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before);
});

test("axe finds nothing serious in any view", async ({ page }) => {
  host.headers = {};
  const demo = (view: string) =>
    `<copse-demo src="corner.csv" learners="cart" view="${view}" controls="all"></copse-demo>`;
  await page.setViewportSize({ width: 760, height: 1400 });
  await open(page, `<main>${["trees", "rules", "scores"].map(demo).join("")}</main>`);
  await expect(page.locator('[data-state="done"]')).toHaveCount(3);
  expect(await seriousViolations(page, "main")).toEqual([]);
});

test("copse-tree draws a saved tree with no worker and no model, even from disk", async ({ page }) => {
  await open(page, CART);
  await expectTrees(page.locator("copse-demo"), ["cart"]);
  const { tree } = await latestFit(page);
  host.write("guide/tree.json", JSON.stringify(tree));

  files.requests = [];
  await open(
    page,
    `<copse-tree src="tree.json"></copse-tree>
     <copse-tree view="rules"><script type="application/json">${JSON.stringify(tree)}</script></copse-tree>`,
  );
  const saved = page.locator("copse-tree");
  await expect(saved.first().getByRole("treeitem")).toHaveCount(tree.nodes.length);
  await expect(saved.last().getByRole("listitem")).toHaveCount((tree.nodes.length + 1) / 2);
  expect(files.requests.join()).not.toMatch(/worker|onnx|wasm/);
  expect(page.workers()).toEqual([]);

  const inline = `<copse-tree><script type="application/json">${JSON.stringify(tree)}</script></copse-tree>`;
  files.write(
    "disk.html",
    `<!doctype html><meta charset="utf-8"><script src="static/copse/copse-tree.js"></script>${inline}`,
  );
  await page.goto(pathToFileURL(join(files.folder, "disk.html")).href);
  await expect(saved.getByRole("treeitem")).toHaveCount(tree.nodes.length);
  await expect(saved).toContainText("≤");
  await saved.getByRole("treeitem").last().click();
  await expect(saved.getByLabel("The chosen node")).toContainText("Predicts");
});

test("each mistake is explained inside its element, and harms nothing else", async ({ page }) => {
  const mistakes = {
    '<copse-demo src="absent.csv">': /absent\.csv.*404.*Check the address/,
    '<copse-demo src="http://">': /is not an address/,
    '<copse-demo src="corner.csv" target="nope">': /"nope".*x1/,
    '<copse-demo src="corner.csv" learners="forest">': /"forest".*Choose from metatree, cart/,
    '<copse-demo src="corner.csv" depth="deep">': /"depth" attribute takes a whole number/,
    '<copse-demo src="corner.csv" options="cart.leafs=2">': /no option "leafs".*minLeaf/,
    '<copse-demo sample="dodos">': /"dodos".*Choose from penguins/,
    '<copse-demo src="corner.csv" learners="cart" view="regions" x="x9">': /"x" attribute takes one of "x1"/,
    '<copse-demo src="corner.csv" learners="cart" view="trace" row="201">':
      /"row" attribute takes at most 200/,
    '<copse-demo src="corner.csv" learners="cart" own-trees="absent.json">': /absent\.json.*404/,
    '<copse-demo src="corner.csv" learners="cart" own-trees="[{}]">': /"own-trees" attribute takes URLs/,
    "<copse-demo>": /Set "src"/,
    '<copse-tree src="corner.csv">': /JSON/,
  };
  const harm = watchForHarm(page);
  const elements = Object.keys(mistakes).map((tag) => `<div>${tag}</div>`);
  await open(page, elements.join("") + CART);
  for (const [index, message] of Object.values(mistakes).entries()) {
    const element = page.locator("body > div").nth(index);
    await element.scrollIntoViewIfNeeded();
    await expect(element.getByRole("alert")).toHaveText(message);
  }
  await expectTrees(page.locator("copse-demo").last(), ["cart"]);
  expect(await heard(page, "copse-error")).toHaveLength(elements.length);

  const mended = page.locator('[depth="deep"]');
  await mended.evaluate((element) => {
    element.setAttribute("learners", "id3");
    element.setAttribute("depth", "1");
  });
  await expectTrees(page.locator('[depth="1"]'), ["id3"]);
  expect(harm).toEqual([]);
});

test("a CORS refusal names the header to add", async ({ page }) => {
  const closed = await Site.start();
  host.headers = {};
  await open(page, `<copse-demo src="${closed.write("data.csv", cornerCsv(20))}"></copse-demo>`);
  await expect(page.getByRole("alert")).toContainText("Access-Control-Allow-Origin");
  closed.close();
});

test("a blocked worker names the policy to add", async ({ page }) => {
  host.headers = strictPolicy("'none'");
  await open(page, CART);
  await expect(page.getByRole("alert")).toContainText(`worker-src blob: ${files.origin}`);
});

test("a policy that blocks WebAssembly fails MetaTree alone, and says what to allow", async ({ page }) => {
  host.headers["Content-Security-Policy"] = host.headers["Content-Security-Policy"].replace(
    " 'wasm-unsafe-eval'",
    "",
  );
  await open(page, '<copse-demo src="corner.csv" learners="metatree,cart,oct,gosdt"></copse-demo>');
  await expect(page.getByRole("alert")).toContainText("'wasm-unsafe-eval'");
  await expectTrees(page.locator("copse-demo"), ["cart", "oct", "gosdt"]);
});

test("the iframe page takes the same options, on a host that allows no scripts", async ({ page }) => {
  host.headers = { "Content-Security-Policy": `default-src 'none'; frame-src ${files.origin}` };
  const address = `${copse}embed.html?sample=penguins&learners=cart,c45&depth=1&theme=dark#target=Island`;
  await page.goto(host.write("frame.html", `<iframe src="${address}" width="800" height="500"></iframe>`));
  const demo = page.frameLocator("iframe").locator("copse-demo");
  await expectTrees(demo, ["cart", "c45"]);
  await expectTheme(demo, "dark");
  expect(await demo.evaluate(({ trees: [tree] }) => [tree.target.name, tree.options.maxDepth])).toEqual([
    "Island",
    1,
  ]);
});
