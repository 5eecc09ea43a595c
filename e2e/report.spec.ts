import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, type Page, test } from "@playwright/test";
import { seededRandom } from "../src/core/random.ts";
import { overflow, seriousViolations } from "./audit.ts";
import { run } from "./commands.ts";
import { cornerCsv, csvOf, dropFile, loadCsv, openApp, waitForTrees } from "./helpers.ts";
import { onCard, setMerging } from "./page-controls.ts";
import { inPreview, storedKinds } from "./saved-work.ts";

const CLI = resolve("lib/cli.js");

function write(name: string, content: string): string {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** Saves the download beside the test's other files, under the name that it came with. */
async function saved(page: Page, act: () => Promise<void>): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

const download = (page: Page) =>
  page
    .getByRole("dialog", { name: /^Report/ })
    .getByRole("button", { name: "Download" })
    .click();

function exported(page: Page, item: string, menu = "Export, edit or enlarge the CART tree"): Promise<string> {
  return saved(page, async () => {
    await page.getByRole("button", { name: menu, exact: true }).click();
    await page.getByRole("menuitem", { name: item }).click();
    if (item === "Report") await download(page);
  });
}

/** Runs the report's command as its reader would, and expects the same words and figures. Gives the words. */
async function expectReproduced(app: Page, report: string): Promise<string> {
  const page = await app.context().newPage();
  await page.goto(pathToFileURL(report).href);
  for (const link of await page.getByRole("link").all()) await saved(page, () => link.click());
  // The drawing's labels are cut by the fonts at hand, and only the app attaches files.
  const words = (): Promise<string[]> =>
    page
      .locator("main > :is(header, p), section > :not(svg, .reproduction), pre")
      .evaluateAll((parts) => parts.map((part) => part.textContent));
  const before = await words();
  const command = await page.locator("pre").textContent();
  run("bash", ["-c", `copse() { node "$CLI" "$@"; }\n${command}`], dirname(report), { CLI });
  await page.goto(pathToFileURL(resolve(dirname(report), "report.html")).href);
  expect(await words()).toEqual(before);
  expect(await seriousViolations(page)).toEqual([]);
  await page.close();
  return before.join("\n");
}

test("the verdict's button gives the report of its pick, which a sample's reader can reproduce", async ({
  page,
}) => {
  await openApp(page, "?learners=cart,c45&cart.prune=true&c45.confidence=0.1&seed=3");
  const open = () => page.getByRole("button", { name: "Report", exact: true }).click();
  await open();
  await page.getByLabel("Title").fill("Who's <b>who</b>");
  await page.getByLabel("Note").fill("For Monday");
  await page.getByLabel("Name of leaf 1").fill("Small beaks");
  await expect(page).toHaveURL(/Small/);
  await expect.poll(() => storedKinds(page)).not.toEqual([]);
  await page.reload();
  await open();
  const words = await expectReproduced(page, await saved(page, () => download(page)));
  expect(words).toMatch(/^Who's <b>who<\/b>.*\nFor Monday\n.*Small beaks/s);
  expect(words).toContain(await page.locator(".verdict-headline").innerText());
  expect(words).toContain("--set cart.prune=true");
  expect(words).not.toContain("not the one that the verdict picks");
});

test.describe("on the user's own file", () => {
  test.beforeEach(async ({ page }) => {
    const csv = cornerCsv(400, 3, 0.1);
    write("it's mine.csv", csv);
    await openApp(page, "?learners=cart&depth=3");
    await loadCsv(page, "it's mine.csv", csv);
  });

  test("a weighted tree's report says so, and its command weighs the rows alike", async ({ page }) => {
    await inPreview(page, (dialog) => dialog.getByLabel("Weight", { exact: true }).selectOption("x3"));
    await expect(page.locator(".verdict-text")).toContainText('weighted by "x3"');
    const words = await expectReproduced(page, await exported(page, "Report"));
    expect(words).toContain('held-out rows, weighted by "x3"');
    expect(words).toContain("of the weight of the 120 held-out rows");
  });

  test("a tree that is refitted on all rows has a report", async ({ page }) => {
    await page.getByRole("button", { name: "Export, edit or enlarge the CART tree" }).click();
    await page.getByRole("menuitem", { name: "Refit on all rows" }).click();
    const words = await expectReproduced(page, await exported(page, "Report", "Export"));
    expect(words).toContain("No rows were held out");
  });

  test("an edited tree's report is outside the verdict, and carries the tree", async ({ page }) => {
    await setMerging(page, true);
    await onCard(page, "Edit a copy");
    await page.getByRole("button", { name: /^Round/ }).click();
    await expect(page.getByRole("button", { name: "Undo" })).toBeEnabled();
    const words = await expectReproduced(page, await exported(page, "Report", "Export"));
    expect(words).toContain("The edited tree in this report is outside the verdict");
  });

  test("a tree that predicts something else has none, and says why", async ({ page }) => {
    const tree = JSON.parse(readFileSync(await exported(page, "JSON"), "utf8"));
    await dropFile(
      page,
      "other.json",
      JSON.stringify({ ...tree, target: { ...tree.target, name: "other" } }),
    );
    await waitForTrees(page, "other.json");
    await page.getByRole("button", { name: "Export, edit or enlarge the other.json tree" }).click();
    await page.getByRole("menuitem", { name: "Report" }).click();
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText('It predicts "other"');
  });

  test("the tab, its CSV and the rules number the leaves alike, merged or not", async ({ page }) => {
    await page.getByRole("tab", { name: "Leaves" }).click();
    const numbers = page.getByRole("table", { name: "Leaves" }).locator("tbody th");
    const counts: number[] = [];
    for (const isMerged of [false, true]) {
      await setMerging(page, isMerged);
      const csv = readFileSync(
        await saved(page, () => page.getByRole("button", { name: "Download CSV" }).click()),
        "utf8",
      );
      expect(readFileSync(await exported(page, "Table of leaves"), "utf8")).toBe(csv);
      const lines = csv
        .trim()
        .split("\n")
        .slice(1)
        .map((line) => line.split(","));
      await expect(numbers).toHaveText(lines.map(([leaf]) => leaf));
      const rules = readFileSync(await exported(page, "Rules"), "utf8").replace(/\n +/g, " ");
      for (const [leaf, rule] of lines) expect(rules).toContain(`\n${leaf}. If ${rule} then`);
      counts.push(lines.length);
    }
    expect(counts[1]).toBeLessThan(counts[0]);
    await page.getByLabel("Name of leaf 2").fill("O'Neil");
    expect(readFileSync(await exported(page, "SQL"), "utf8")).toContain("WHEN 2 THEN 'O''Neil'");
    expect(readFileSync(await exported(page, "Table of leaves"), "utf8")).toContain("\n2,O'Neil,");
    expect(await seriousViolations(page, ".analysis")).toEqual([]);
    await page.setViewportSize({ width: 375, height: 700 });
    await expect.poll(() => overflow(page)).toBe(0);
  });
});

/** Twelve noisy columns, a third of them categories, and a target that `answer` makes from a number below 1. */
function noisyCsv(
  name: (short: string) => string,
  answer: (share: number) => string,
  isWeighted: boolean,
): string {
  const random = seededRandom(1);
  const columns = [...Array(12).keys()];
  const rows = Array.from({ length: 900 }, (_, row) => {
    const values = columns.map(() => random());
    const cells = values.map((value, column) =>
      random() < 0.03 ? "" : column % 3 ? Math.round(value * 1e7) : name(`level ${Math.floor(value * 9)}`),
    );
    if (isWeighted) cells.push(1234.5 * (1 + (row % 7)));
    return [...cells, answer((values[0] + values[1] + values[2] + random()) / 4)];
  });
  const names = [...columns.map((column) => `column ${column}`), ...(isWeighted ? ["weight"] : []), "target"];
  return csvOf([names.map(name), ...rows]);
}

const short = (text: string): string => text;
const long = (text: string): string => `${"Which of these MUCH TOO WIDE words went on ".repeat(4)}${text}`;
const wide = (text: string): string => `${"顧客満足度調査".repeat(12)}${text}`;
const DAY = 86_400_000;

const LARGE: [title: string, name: typeof short, answer: (share: number) => string, flags: string[]][] = [
  ["a deep tree", short, (share) => (share > 0.7 ? "yes" : "no"), ["--test-latest", "column 1"]],
  [
    "long names",
    long,
    (share) => long(share > 0.7 ? "yes" : "no"),
    ["--test-share", "0", "--exclude", long("column 4")],
  ],
  [
    "four classes with wide names",
    wide,
    (share) => wide(`${Math.floor(share * 4)}`),
    ["--positive", wide("2"), "--test-groups", wide("column 4")],
  ],
  [
    "many classes with long names",
    long,
    (share) => long(`class ${Math.floor(share * 80)}`),
    ["--learners", "c45"],
  ],
  [
    "a regression on times",
    short,
    (share) => new Date(1.7e12 + Math.round(share * 3 * DAY)).toISOString(),
    ["--task", "regression"],
  ],
  [
    "linear leaves",
    short,
    (share) => `${share * 1e9}`,
    ["--learners", "tao", "--leaves", "linear", "--depth", "4"],
  ],
];

for (const [title, name, answer, flags] of LARGE) {
  // Weights add a column to the table of leaves, and words to several paragraphs.
  for (const isWeighted of [false, true])
    test(`the ${isWeighted ? "weighted " : ""}report prints every leaf, and nothing wider than the page, for ${title}`, async ({
      page,
    }) => {
      const table = write("table.csv", noisyCsv(name, answer, isWeighted));
      const usual = ["--target", name("target"), "--learners", "cart", "--depth", "12"];
      if (isWeighted) usual.push("--weight", name("weight"));
      const html = run("node", [CLI, "report", table, ...usual, ...flags]);
      await page.goto(pathToFileURL(write("report.html", html)).href);
      const numbers = await page.getByRole("table", { name: "Leaves" }).locator("tbody th").allTextContents();
      expect(Math.max(...numbers.map(Number))).toBe(numbers.length);
      // A browser would cut off what is too wide, and a drawing could be squeezed to nothing.
      await page.emulateMedia({ media: "print" });
      await page.setViewportSize({ width: 688, height: 900 });
      expect(
        await page.locator("main").evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth),
      ).toBe(0);
      const scale = await page.locator(".drawing").evaluate((svg: SVGSVGElement) => svg.getScreenCTM().a);
      expect(scale).toBeGreaterThan(0.6);
    });
}
