import { readFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { seededRandom } from "../src/core/random.ts";
import { compare, readTable } from "../src/index.ts";
import { formatRateWithRange } from "../src/study/rate-wording.ts";
import { seriousViolations } from "./audit.ts";
import {
  csvOf,
  drawingOf,
  dropFile,
  findWorker,
  loadCsv,
  notices,
  openApp,
  panel,
  waitForTrees,
} from "./helpers.ts";
import { inMenu } from "./page-controls.ts";
import { keptTables, savedWork, saveProject, setDepth, storedKinds, viewOf } from "./saved-work.ts";

const HEAD = ["id", "glucose", "age", "ill"];

function cohort(prefix: string, rows: number, head = HEAD): string {
  const random = seededRandom(rows);
  const body = Array.from({ length: rows }, (_, row) => {
    const [glucose, age] = [Math.round(70 + 130 * random()), Math.round(20 + 60 * random())];
    return [`${prefix}-${row + 1}`, glucose, age, glucose + age + 80 * random() > 240 ? "yes" : "no"];
  });
  return csvOf([HEAD, ...body].map((cells) => cells.filter((_, place) => head.includes(HEAD[place]))));
}

const [FIRST, LATER] = [cohort("A", 200), cohort("B", 90)];
const question = (page: Page) => page.getByRole("dialog", { name: /^What is .* for\?$/ });
const score = (page: Page, learner = "cart") => panel(page, learner);

async function openFirst(page: Page): Promise<void> {
  await openApp(page, "?learners=cart");
  await loadCsv(page, "first.csv", FIRST);
  await inMenu(page, "Goal", () => page.getByRole("radio", { name: /^Catch at least 90%/ }).check());
  await expect(score(page)).toContainText("test recall");
}

async function addLater(page: Page, csv = LATER): Promise<void> {
  await dropFile(page, "later.csv", csv);
  await question(page).getByRole("button", { name: "Test the trees on it" }).click();
  await expect(score(page)).toContainText("test-file recall");
  await waitForTrees(page, "first.csv");
}

test("a second cohort tests every tree, with the goal as it was and the library's intervals", async ({
  page,
}) => {
  await openFirst(page);
  await addLater(page);
  const options = { learners: ["cart"], minRecall: 0.9, test: await readTable(LATER), reference: false };
  const [{ rates, tree }] = (await compare(await readTable(FIRST), options)).standings;
  expect(tree.nodes[0].rows).toBe(200);
  const expected = [rates?.sensitivity, rates?.specificity, rates?.ppv, rates?.npv];
  await expect(page.getByRole("region", { name: "Rates on the test file" }).locator("tbody td")).toHaveText(
    expected.map((rate) => formatRateWithRange(rate ?? null)),
  );

  await dropFile(page, "mine.json", JSON.stringify(tree));
  await expect(page.locator('[data-source="mine.json"] .copse-score')).toContainText("test-file recall");

  await inMenu(page, "Hold-out", () => page.getByRole("button", { name: "Remove the test file" }).click());
  await expect(score(page)).toContainText("test recall");
  expect(page.url()).not.toContain("later.csv");
  await notices(page).getByRole("button", { name: "Undo" }).click();
  await expect(score(page)).toContainText("test-file recall");
});

test("with no goal to set aside, it opens as a table at once, and one click makes it the test file", async ({
  page,
}) => {
  await openApp(page, "?learners=cart");
  await loadCsv(page, "first.csv", FIRST);
  await dropFile(page, "later.csv", LATER);
  await notices(page).getByRole("button", { name: "Test that table's trees on it" }).click();
  await expect(score(page)).toContainText("test-file accuracy");
  await waitForTrees(page, "first.csv");
});

test("its rows are listed and traced as its own, even one of a class that is new", async ({ page }) => {
  await openFirst(page);
  await addLater(page, `${LATER}B-91,199,79,unsure\n`);
  await expect(notices(page)).toContainText('later.csv: No training row has "unsure"');
  await notices(page).getByRole("button", { name: "Dismiss" }).click();
  await page.getByRole("tab", { name: "Errors" }).click();
  await page.getByRole("button", { name: /unsure.*yes/ }).click();
  const rows = page.getByRole("dialog");
  await expect(rows).toContainText("1–1 of 1 test-file rows");
  await expect(rows.locator("tbody")).toContainText("B-91unsure");
  await rows.getByRole("button", { name: "Trace row 91" }).click();
  await expect(page.getByText('Row 91 (id "B-91") is a test-file row, and is really unsure.')).toBeVisible();
  await page.getByLabel("From", { exact: true }).selectOption("Training table");
  await expect(page.getByText('Row 1 (id "A-1") is a training row')).toBeVisible();
});

test("a file that lacks a column is refused by name, one with no target is predicted, and the trees stay", async ({
  page,
}) => {
  await openFirst(page);
  const before = await viewOf(page);
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: /^Hold-out/ }).click();
  await page.getByRole("button", { name: "Add a test file" }).click();
  const buffer = Buffer.from(cohort("B", 90, ["id", "glucose", "ill"]));
  await (await choosing).setFiles({ name: "narrow.csv", mimeType: "text/csv", buffer });
  await expect(question(page)).toContainText('It lacks "age"');
  expect(await seriousViolations(page)).toEqual([]);
  await page.keyboard.press("Escape");

  await dropFile(page, "new.csv", cohort("C", 30, ["id", "glucose", "age"]));
  const saving = page.waitForEvent("download");
  await question(page).getByRole("button", { name: "Predict its rows" }).click();
  expect(
    readFileSync(await (await saving).path(), "utf8")
      .trim()
      .split("\n"),
  ).toHaveLength(31);
  expect(await viewOf(page)).toEqual(before);
  expect(await keptTables(page)).toEqual(["first.csv"]);

  await dropFile(page, "narrow.csv", buffer.toString());
  await question(page).getByRole("button", { name: "Leave it out and test" }).click();
  await expect(score(page)).toContainText("test-file recall");
  expect(await drawingOf(page, "cart")).not.toContain("age");
});

test("it outlasts a worker and a reload, travels in a project but not in a link, and is forgotten", async ({
  page,
  browser,
}) => {
  // With one core there is one table worker.
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }));
  await openFirst(page);
  await addLater(page);
  const worker = await findWorker(page, "table");
  await Promise.all([worker.waitForEvent("close"), worker.evaluate(() => setTimeout(() => self.close()))]);
  await expect(notices(page)).toContainText("A worker stopped");
  await setDepth(page, 1);
  await expect(panel(page, "cart")).toContainText("2 leaves", { timeout: 60_000 });
  const view = await viewOf(page);
  const link = page.url();
  expect(new URL(link).hash).toContain("test=later.csv");
  await page.goto("about:blank");
  await openApp(page);
  await expect(score(page)).toContainText("test-file recall");
  expect(await viewOf(page)).toEqual(view);
  const project = await saveProject(page, "first.copse");

  const colleague = await browser.newPage();
  await colleague.goto(link);
  await expect(colleague.getByRole("region", { name: "This link needs first.csv" })).toContainText(
    "later.csv",
  );
  await loadCsv(colleague, "first.csv", FIRST);
  await expect(notices(colleague)).toContainText("tested on later.csv, which this browser does not have");
  await dropFile(colleague, "first.copse", project);
  await expect(score(colleague)).toContainText("test-file recall");
  expect(await viewOf(colleague)).toEqual(view);

  await (await savedWork(colleague)).getByRole("button", { name: "Forget first.csv" }).click();
  await expect.poll(() => storedKinds(colleague)).toEqual([]);
  await colleague.close();
});

test("the element takes the address of a test file", async ({ page }) => {
  await page.route("**/first.csv", (route) => route.fulfill({ body: FIRST }));
  await page.route("**/later.csv", (route) => route.fulfill({ body: LATER }));
  await page.goto("embed.html?src=first.csv&test=later.csv&learners=cart");
  await expect(score(page)).toContainText("test-file");
  await expect(page.getByText("200 rows to train, 90 rows of later.csv to test")).toBeVisible();
  await page.locator("copse-demo").evaluate((demo) => demo.setAttribute("test-share", "0.2"));
  await expect(page.getByRole("alert")).toContainText('Give "test" or "test-share", not both.');
});
