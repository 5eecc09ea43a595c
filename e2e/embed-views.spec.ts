import { expect, type Locator, type Page, test } from "@playwright/test";
import { overflow, seriousViolations } from "./audit.ts";
import { cornerCsv, loadCsv, openApp, panel } from "./helpers.ts";
import { Site } from "./hosts.ts";
import { onCard } from "./page-controls.ts";

const CSV = cornerCsv(300, 3, 0.1);
let site: Site;

test.beforeEach(async () => {
  site = await Site.start();
  await site.addCopse("copse");
  site.write("corner.csv", CSV);
});
test.afterEach(() => site.close());

async function start(page: Page, query = "learners=cart,gosdt"): Promise<void> {
  await openApp(page, `?${query}&seed=4&reference=false&backend=wasm`);
  await loadCsv(page, "corner.csv", CSV);
  await expect(page.locator('[data-finished="true"]')).toBeVisible({ timeout: 50_000 });
}

async function openView(page: Page, tab: string, view?: string): Promise<void> {
  await page.getByRole("tab", { name: tab }).click();
  if (view) await page.getByRole("button", { name: view, exact: true }).click();
}

/** Takes the snippet from the open dialog, and pastes it into a page of another site. */
async function paste(page: Page, view: string, way = "Live element"): Promise<Locator> {
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Show").selectOption(view);
  await dialog.getByRole("tab", { name: way }).click();
  await dialog.getByLabel("Copse's files are at").fill("/copse");
  await dialog.getByLabel("The data is at").fill("/corner.csv");
  const snippet = await dialog.getByLabel("Snippet", { exact: true }).inputValue();
  await page.goto(
    site.write(
      "page.html",
      `<!doctype html><html lang="en"><meta charset="utf-8"><title>A</title>${snippet}`,
    ),
  );
  return (way === "Iframe" ? page.frameLocator("iframe") : page).locator("copse-demo");
}

const embed = (page: Page) => page.getByRole("button", { name: "Embed", exact: true }).click();

/** All that a view says in figures: its captions, steps, cells, typed values and nodes. */
const factsOf = (root: Locator) =>
  root
    .locator(
      'figcaption, .trace-steps li, tbody :is(th, td):not(:has(input)), .trace-fields input, .copse-cuts dd, [role="treeitem"]',
    )
    .evaluateAll((parts) =>
      parts.map((part) => part.ariaLabel ?? (part as HTMLInputElement).value ?? part.textContent).map(String),
    );

const VIEWS: [view: string, way: string, prepare: (page: Page) => Promise<unknown>, shown: string][] = [
  [
    "regions",
    "Live element",
    async (page) => {
      await openView(page, "Predictions", "Regions");
      await page.getByLabel("Up").selectOption("x3");
      await page.getByRole("switch", { name: "Regrow on these two" }).check();
      await expect(page.locator(".analysis figcaption .note")).toHaveText([/^Accuracy/, /^Accuracy/]);
    },
    "Accuracy",
  ],
  [
    "trace",
    "Iframe",
    async (page) => {
      await openView(page, "Predictions", "Trace a row");
      await page.getByLabel("Row", { exact: true }).fill("7");
      await page.getByLabel("x1", { exact: true }).fill("0.987");
    },
    "0.987",
  ],
  [
    "why",
    "Live element",
    async (page) => {
      await openView(page, "Features", "Why this cut");
      await page.getByLabel("Node").selectOption("1");
    },
    "Below CART",
  ],
  ["verdict", "Iframe", async () => {}, "Baseline"],
  [
    "analysis",
    "Live element",
    async (page) => {
      await openView(page, "Leaves");
      await page.getByLabel("Tree", { exact: true }).selectOption("CART");
      await page.getByLabel("Rows", { exact: true }).selectOption("train");
    },
    "x1",
  ],
];

for (const [view, way, prepare, shown] of VIEWS)
  test(`the snippet of view="${view}" shows what the app does`, async ({ page }) => {
    await start(page, view === "why" ? "learners=metatree" : undefined);
    await prepare(page);
    await expect.poll(async () => (await factsOf(page.locator(".analysis"))).join()).toContain(shown);
    const inApp = await factsOf(page.locator(".analysis"));
    const verdict = await page.locator(".verdict-headline").innerText();
    await embed(page);
    const demo = await paste(page, view, way);
    await expect.poll(() => factsOf(demo), { timeout: 40_000 }).toEqual(inApp);
    if (view === "verdict") await expect(demo).toContainText(verdict);
  });

test("the rules and the scores are the app's, with the segments' names", async ({ page }) => {
  for (const view of ["rules", "scores"]) {
    await start(page, "learners=cart");
    await openView(page, "Leaves");
    await page.getByLabel("Name of leaf 1").fill("<i>Low</i>");
    const rules = await page.locator(".copse-leaves-rule").allInnerTexts();
    const [score] = /[\d.]+%(?= test accuracy)/.exec(await panel(page, "cart").innerText());
    await embed(page);
    const demo = await paste(page, view);
    await expect(demo).toContainText(score);
    for (const rule of view === "rules" ? ["<i>Low</i>", ...rules] : [])
      await expect(demo).toContainText(rule);
  }
});

test("a reader drags a cut, and the tree and its score follow", async ({ page }) => {
  await start(page, "learners=cart");
  const [score] = /[\d.]+%(?= test accuracy)/.exec(await panel(page, "cart").innerText());
  const nodes = await factsOf(panel(page, "cart"));
  await embed(page);
  const demo = await paste(page, "drag");
  const status = demo.getByRole("status").locator("strong");
  await expect(status).toHaveText(score);
  await expect.poll(() => factsOf(demo)).toEqual(nodes);
  const { x, y, width } = await demo.getByRole("slider").boundingBox();
  await page.mouse.move(x + width / 2, y + 40);
  await page.mouse.down();
  await page.mouse.move(x + 0.9 * width, y + 40, { steps: 5 });
  await expect(status).not.toHaveText(score);
  await expect(demo.getByRole("treeitem", { name: /^x\d ≤ 0\.(8|9)/ }).first()).toBeAttached();
  await page.mouse.up();
  await page.setViewportSize({ width: 375, height: 700 });
  await expect.poll(() => overflow(page)).toBe(0);
  expect(await seriousViolations(page)).toEqual([]);
  await demo.getByRole("button", { name: "Put it back" }).click();
  await expect(status).toHaveText(score);
});

test("an edited tree is embedded alone, and the dialog keeps its addresses", async ({ page }) => {
  await start(page, "learners=cart");
  await onCard(page, "Edit a copy");
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  const app = page.url();
  await onCard(page, "Embed", "CART (edited)");
  const demo = await paste(page, "trace");
  await expect(demo.locator("figcaption strong")).toHaveText(["CART (edited)"]);
  await demo.evaluate((element) => element.setAttribute("view", "regions"));
  await expect(demo.getByRole("img", { name: /^Decision regions/ })).toHaveCount(1);

  await page.goto(app);
  await embed(page);
  await expect(page.getByLabel("Copse's files are at")).toHaveValue("/copse");
  await expect(page.getByLabel("The data is at")).toHaveValue("/corner.csv");
});

test("a demo says that it is loading, and then its goal, which a reader can change", async ({ page }) => {
  let allow: () => void;
  const isAllowed = new Promise<void>((resolve) => {
    allow = resolve;
  });
  await page.route("**/corner.csv", (route) => isAllowed.then(() => route.continue()));
  const tag =
    '<copse-demo src="corner.csv" learners="cart" cost="yes=4" max-leaves="3" controls="goal"></copse-demo>';
  await page.goto(
    site.write("page.html", `<script type="module" src="copse/copse-element.js"></script>${tag}`),
  );
  await expect(page.getByRole("status")).toHaveText("Loading the data…");
  allow();
  await expect(page.locator(".aim")).toHaveText(
    /costs 4 for "yes".*at most 3 leaves. Held-out rows are chosen at random.$/,
  );
  await page.getByLabel("Goal").selectOption({ label: 'Catch at least 90% of "yes"' });
  await expect(page.locator(".aim")).toContainText("Catch at least 90%");
  await expect(panel(page, "cart")).toContainText("test recall");
  await page.getByLabel("Goal").selectOption({ label: 'Missing a "yes" costs 4 false alarms' });
  await expect(panel(page, "cart")).toContainText("cost per row");
});
