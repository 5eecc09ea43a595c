import { expect, type Locator, type Page, test } from "@playwright/test";
import { fit, readTable, saveTree } from "../src/index.ts";
import { overflow, seriousViolations } from "./audit.ts";
import { spread, swipe } from "./fingers.ts";
import { cornerCsv, openApp, zoomOf } from "./helpers.ts";
import { expectTrees, readEveryLeaf, Site, watchForHarm } from "./hosts.ts";

const CSV = cornerCsv(400, 3, 0.2).replace("x1,x2,x3", "accommodates,Temperature,religiousness");
const DEMO = '<copse-demo src="noisy.csv" learners="cart" depth="4" test-share="0"></copse-demo>';
const SAVED = '<copse-tree src="tree.json"></copse-tree>';
const BELOW = "<p>Text</p>".repeat(60);

let site: Site;
let harm: string[];
let leaves: number;

test.beforeAll(async () => {
  site = await Site.start();
  await site.addCopse("copse");
  const tree = await fit(await readTable(CSV), { learner: "cart", target: "label", maxDepth: 4 });
  leaves = tree.nodes.filter(({ split }) => !split).length;
  site.write("noisy.csv", CSV);
  site.write("tree.json", saveTree(tree));
});

test.beforeEach(({ page }) => {
  site.headers = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'",
  };
  site.requests = [];
  harm = watchForHarm(page);
});

test.afterEach(() => expect(harm).toEqual([]));
test.afterAll(() => site.close());

/** Gives the page's first element. */
async function open(page: Page, body: string, width = 760): Promise<Locator> {
  await page.setViewportSize({ width, height: 800 });
  const script = '<script type="module" src="copse/copse-element.js?v=1"></script>';
  await page.goto(
    site.write("page.html", `<!doctype html><meta charset="utf-8">${script}<main>${body}</main>`),
  );
  return page.locator("copse-demo, copse-tree").first();
}

async function expectWheelToScroll(page: Page, over: Locator): Promise<void> {
  await over.hover();
  const before = await page.evaluate(() => scrollY);
  await page.mouse.wheel(0, 60);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before);
}

test("a tree of depth 3 is whole in a column of documentation", async ({ page }) => {
  const demo = await open(page, '<copse-demo sample="weather" learners="cart,c45" depth="3"></copse-demo>');
  await expectTrees(demo, ["cart", "c45"]);
  await expect(demo.locator('[data-learner="cart"] [data-kind="leaf"]')).toHaveCount(8);
  await expect(demo.locator('[data-kind="folded"]')).toHaveCount(0);
});

for (const [name, markup] of Object.entries({ "copse-demo": DEMO, "copse-tree": SAVED })) {
  test.describe(name, () => {
    test.use({ hasTouch: true });

    test("a finger opens every leaf on a phone", async ({ page }) => {
      const element = await open(page, markup, 375);
      await expectTrees(element, ["cart"]);
      expect(new Set(await readEveryLeaf(element.locator(".copse-card"), "tap")).size).toBe(leaves);
      expect(await overflow(page)).toBe(0);
    });

    test("a swipe moves a wide tree sideways and the page down, and a pinch zooms the large view", async ({
      page,
    }) => {
      const element = await open(page, markup + BELOW, 375);
      await element.getByRole("button", { name: `Show all ${leaves} leaves` }).tap();
      await expect(element.locator('[data-kind="leaf"]')).toHaveCount(leaves);
      const left = async () => (await element.getByRole("tree").boundingBox()).x;
      const before = await left();
      await swipe(element.locator(".copse-card"), { right: -100 });
      await expect.poll(left).toBeLessThan(before);

      await element.getByRole("button", { name: /^Open the/ }).press("Enter");
      const large = page.getByRole("dialog").getByRole("tree");
      const first = await zoomOf(large);
      await spread(large);
      await expect.poll(() => zoomOf(large)).toBeGreaterThan(1.2 * first);
      await page.keyboard.press("Escape");

      const top = await page.evaluate(() => scrollY);
      await swipe(element.locator(".copse-card"), { down: -100 });
      await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(top + 50);
    });

    test("the keyboard unfolds, inspects and comes back", async ({ page }) => {
      const element = await open(page, markup, 375);
      await expectTrees(element, ["cart"]);
      const tree = element.getByRole("tree").first();
      await tree.press("End");
      for (let level = 0; level < 4; level++) {
        await tree.press("ArrowRight");
        await tree.press("End");
      }
      const last = tree.locator("[data-active]");
      await expect(last).toHaveAttribute("data-kind", "leaf");
      await expect(last).toBeInViewport({ ratio: 0.95 });

      await tree.press("Enter");
      const dialog = page.getByRole("dialog");
      await expect(dialog.getByRole("tree")).toBeFocused();
      await expect(dialog.getByLabel("The chosen node")).toContainText("Predicts");
      await page.keyboard.press("Home");
      await page.keyboard.press("Enter");
      await expect(dialog).toContainText("Every row starts here");
      if (markup === DEMO) await expect(dialog.getByLabel("The chosen node")).toContainText("religiousness");
      expect(await seriousViolations(page, "main")).toEqual([]);
      await page.keyboard.press("Escape");
      await expect(dialog).toHaveCount(0);
      await expect(tree).toBeFocused();
    });

    test("the mouse unfolds and enlarges, and the wheel stays the page's", async ({ page }) => {
      const element = await open(page, markup + BELOW);
      await element.getByRole("button", { name: `Show all ${leaves} leaves` }).click();
      await expect(element.locator('[data-kind="leaf"]')).toHaveCount(leaves);
      await expectWheelToScroll(page, element.locator(".copse-diagram"));
      await element.getByRole("button", { name: "Fold to fit" }).click();
      await expect(element.locator('[data-kind="folded"]').first()).toBeVisible();

      await element.getByRole("button", { name: /^Open the/ }).click();
      const drawing = page.getByRole("dialog").locator(".copse-tree > g");
      const camera = await drawing.getAttribute("transform");
      await expectWheelToScroll(page, page.getByRole("dialog").getByRole("tree"));
      await expect(drawing).toHaveAttribute("transform", camera);
      await page.getByRole("button", { name: "Zoom in" }).click();
      await expect(drawing).not.toHaveAttribute("transform", camera);
      await expect(page.locator("head > :is(style, link)")).toHaveCount(0);
    });
  });
}

test("a pile breaks no word, and no shape has a negative size however narrow the element", async ({
  page,
}) => {
  const demo = await open(page, DEMO + DEMO.replace("depth", 'view="regions" depth'), 340);
  await expectTrees(demo, ["cart"]);
  const headings = await demo
    .locator('[data-kind="folded"] > g > text')
    .evaluateAll((texts) => texts.map((text) => text.textContent));
  expect(headings.length).toBeGreaterThan(1);
  for (const heading of headings) expect(heading).toMatch(/^(acco|Temp|reli)[a-z]*…$/);

  await page.locator("[data-view]").scrollIntoViewIfNeeded();
  await expect(page.locator("[data-regions]")).toHaveCount(1);
  for (const width of [120, 70, 45, 20, 0]) {
    await page.locator("main").evaluate(async ({ style }, width) => {
      style.width = `${width}px`;
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    }, width);
  }
  await expect(page.locator('rect[width^="-"]')).toHaveCount(0);
});

test("learners that do not suit a numeric target step aside, and come back", async ({ page }) => {
  const demo = await open(page, '<copse-demo sample="penguins" learners="cart,id3,c45"></copse-demo>');
  await demo.getByLabel("Target").selectOption("Body Mass (g)");
  await expectTrees(demo, ["cart"]);
  await expect(demo.locator(".copse-card")).toHaveCount(1);
  await expect(demo.getByRole("alert")).toHaveCount(0);
  await expect(demo).toContainText("Sitting out: ID3, C4.5. Does classification only");
  await demo.getByLabel("Target").selectOption("Species");
  await expectTrees(demo, ["cart", "id3", "c45"]);
});

for (const [kept, attributes, target, other] of [
  ["an exclusion", 'sample="bird-strikes"', "Wildlife Size", "Wildlife Species"],
  ["a goal", 'sample="penguins" cost="Chinstrap=9" positive="Chinstrap"', "Species", "Island"],
]) {
  test(`changing the target and back keeps ${kept}`, async ({ page }) => {
    const demo = await open(page, `<copse-demo ${attributes} learners="cart"></copse-demo>`);
    const latest = () => demo.evaluate(({ trees }) => trees[0]);
    await expect.poll(latest).toMatchObject({ target: { name: target } });
    const first = await latest();
    expect(first.positive).toBe(kept === "a goal" ? "Chinstrap" : undefined);
    for (const name of [other, target]) {
      await demo.getByLabel("Target").selectOption(name);
      await expect.poll(latest).toMatchObject({ target: { name } });
    }
    expect(await latest()).toEqual(first);
  });
}

test("regions, a trace and the verdict each load when chosen, and say what the app says", async ({
  page,
}) => {
  await openApp(page, "?sample=penguins&learners=cart,c45");
  await expect(page.locator("[data-verdict]")).toContainText("A forest");
  await expect(page.getByText("Every pair, and how it was tested")).toBeVisible();
  const verdict = await page.locator(".verdict-text").textContent();
  const scores = await page.locator("td.standings-score").allTextContents();

  const demo = await open(
    page,
    '<copse-demo sample="penguins" learners="cart,c45" controls="view" x="Body Mass (g)" y="Island" row="300"></copse-demo>',
  );
  await expectTrees(demo, ["cart", "c45"]);
  const show = async (view: string, script: string): Promise<void> => {
    expect(site.requests.join()).not.toContain(script);
    await demo.getByLabel("View").selectOption(view);
    await expect.poll(() => site.requests.join()).toContain(script);
  };

  await show("regions", "Regions");
  await expect(demo.getByLabel("Decision regions of CART over Body Mass (g) and Island")).toBeVisible();
  await demo.getByLabel("Across").selectOption("Sex");
  await expect(demo.getByLabel("Decision regions of C4.5 over Sex and Island")).toBeVisible();
  expect(await seriousViolations(page, "main")).toEqual([]);

  await show("trace", "Trace");
  const answer = demo.locator(".trace-answer").first();
  await expect(demo.getByLabel("Row", { exact: true })).toHaveValue("300");
  await expect(answer).toContainText("Gentoo");
  await demo.getByLabel("Flipper Length (mm)", { exact: true }).fill("180");
  await expect(answer).not.toContainText("Gentoo");

  await show("verdict", "Leaderboard");
  await expect(demo.locator(".verdict-text")).toHaveText(verdict);
  await expect(demo.locator("td.standings-score")).toHaveText(scores);
  expect(await seriousViolations(page, "main")).toEqual([]);
  await page.setViewportSize({ width: 375, height: 800 });
  expect(await overflow(page)).toBe(0);
});

test("two demos keep their own picks, and a verdict's advice acts on its own demo", async ({ page }) => {
  const leaky = CSV.replace(
    /,(label|yes|no)$/gm,
    (_, label) => `,${label === "label" ? "copy" : label},${label}`,
  );
  site.write("leaky.csv", leaky);
  const trace = '<copse-demo src="noisy.csv" learners="cart" view="trace" row="5"></copse-demo>';
  const demo = await open(
    page,
    `<copse-demo src="leaky.csv" target="label" learners="cart" view="verdict"></copse-demo>${trace}${trace}`,
  );
  const columns = () => demo.evaluate(({ trees }) => trees[0]?.columns.length);
  await expect.poll(columns).toBe(3);
  await demo.getByRole("button", { name: "It is known beforehand: use it" }).click();
  await expect.poll(columns).toBe(4);

  const rows = page.getByLabel("Row", { exact: true });
  for (const other of await page.locator("copse-demo").all()) await other.scrollIntoViewIfNeeded();
  await expect(rows).toHaveCount(2);
  await rows.last().fill("7");
  await expect(page.locator("copse-demo").last()).toContainText("Row 7");
  await expect(rows.first()).toHaveValue("5");
});

test("a saved tree stands beside the learners, scored but unranked, until its attribute goes", async ({
  page,
}) => {
  const demo = await open(
    page,
    '<copse-demo src="noisy.csv" learners="cart" own-trees="tree.json" controls="view"></copse-demo>',
  );
  await expect(demo.getByRole("region", { name: "tree.json" })).toContainText(
    /% test accuracy.*no part in the verdict/,
  );
  await demo.getByLabel("View").selectOption("verdict");
  await expect(demo.getByRole("row", { name: "tree.json (dropped)" })).toContainText("Not ranked");
  expect(await demo.evaluate(({ trees }) => trees.length)).toBe(1);
  await demo.evaluate((element) => element.removeAttribute("own-trees"));
  await expect(demo.getByRole("row", { name: "tree.json" })).toHaveCount(0);
});
