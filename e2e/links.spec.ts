import { expect, type Page, test } from "@playwright/test";
import { seriousViolations } from "./audit.ts";
import { cornerCsv, dropFile, loadCsv, notices, openApp, panel, waitForTrees } from "./helpers.ts";
import { dropModel, inPreview, retype, saveProject, setDepth, viewOf } from "./saved-work.ts";

test.use({ serviceWorkers: "block" });

const CSV = cornerCsv(200, 4, 0.1);

const exclude = (page: Page, column: string) =>
  inPreview(page, (dialog) => dialog.getByLabel(`Use ${column}`).uncheck());

async function splitByTime(page: Page): Promise<void> {
  await page.getByRole("button", { name: /^Hold-out/ }).click();
  await page.getByLabel("Split rows").selectOption("by time");
  await page.keyboard.press("Escape");
}

test("a link takes on nothing that was done since, and undoes none of it", async ({ page, context }) => {
  await openApp(page, "?learners=cart");
  await loadCsv(page, "mine.csv", CSV);
  const [link, copied] = [page.url(), await viewOf(page)];
  await splitByTime(page);
  await exclude(page, "x1");
  await retype(page, "x2", "text");
  await expect(page).toHaveURL(/read=.*time=x1&exclude=x1$/);
  const later = await viewOf(page);
  expect(later).not.toEqual(copied);
  await loadCsv(page, "other.csv", cornerCsv(50));

  const tab = await context.newPage();
  await tab.goto(link);
  expect(await viewOf(tab)).toEqual(copied);
  await tab.goto("./");
  expect(await viewOf(tab)).toEqual(later);
});

test("a link asks for its file and waits, through a reload and a wrong file", async ({ page, browser }) => {
  await openApp(page, "?learners=cart");
  await loadCsv(page, "mine.csv", CSV);
  await page.getByLabel("Target", { exact: true }).selectOption("x4");
  await splitByTime(page);
  await exclude(page, "x3");
  await retype(page, "x2", "text");
  await expect(page).toHaveURL(/\?learners=cart#file=mine.csv&.*read=/);
  const copied = await viewOf(page);

  const colleague = await (await browser.newContext()).newPage();
  const request = colleague.getByRole("region", { name: "This link needs mine.csv" });
  await colleague.goto(page.url());
  await expect(request).toContainText("Leaves outx3");
  expect(await seriousViolations(colleague)).toEqual([]);
  await colleague.reload();
  await expect(request).toBeVisible();
  await dropFile(colleague, "wrong.csv", cornerCsv(50));
  await expect(notices(colleague)).toContainText('no column named "x4"');
  await expect(request).toBeVisible();

  const choosing = colleague.waitForEvent("filechooser");
  await request.getByRole("button", { name: "Choose the file" }).click();
  await (await choosing).setFiles({ name: "mine.csv", mimeType: "text/csv", buffer: Buffer.from(CSV) });
  await waitForTrees(colleague, "mine.csv");
  expect(await viewOf(colleague)).toEqual(copied);
  await expect(notices(colleague)).toBeHidden();
  await colleague.context().close();
});

test("another file can answer a link, with a warning, or open without it", async ({ page }) => {
  const link = "./?learners=cart#file=june.csv&fingerprint=0123456789abcdef&target=x3";
  const target = page.getByLabel("Target", { exact: true });
  await page.goto(link);
  await loadCsv(page, "july.csv", CSV);
  await expect(target).toHaveValue("x3");
  await expect(notices(page)).toContainText("not the same file as the link's june.csv");

  await page.goto(link);
  await expect(page.getByRole("heading", { name: "This link needs june.csv" })).toBeVisible();
  await dropFile(page, "narrow.csv", cornerCsv(50));
  await notices(page).getByRole("button", { name: "Open it without the link" }).click();
  await expect(target).toHaveValue("label");
});

test("an open tab follows a change after the #, and the Back button", async ({ page }) => {
  const target = page.getByLabel("Target", { exact: true });
  await openApp(page, "?sample=penguins&learners=cart");
  const before = await viewOf(page);
  await page.evaluate(() => location.assign("#target=Sex&exclude=Island"));
  await expect(target).toHaveValue("Sex");
  await page.evaluate(() => location.assign("#target=Price"));
  await expect(notices(page)).toContainText("Price");
  await expect(page).toHaveURL(/#target=Sex&exclude=Island$/);

  await setDepth(page, 1);
  await page.evaluate(() => history.go(-2));
  await expect.poll(() => viewOf(page)).toEqual(before);
});

test("a link and a project hold a column that was put back into a sample", async ({ page }) => {
  await openApp(page, "?sample=bird-strikes&learners=cart");
  await inPreview(page, (dialog) => dialog.getByLabel("Use Wildlife Species").check());
  const leaked = await viewOf(page);
  await page.reload();
  expect(await viewOf(page)).toEqual(leaked);

  const project = await saveProject(page, "bird-strikes.copse");
  await openApp(page, "?sample=xor&learners=cart");
  await dropFile(page, "bird-strikes.copse", project);
  await expect.poll(() => viewOf(page)).toEqual(leaked);
});

test("a link names its model, takes on no later one, and asks for one that is not here", async ({
  page,
  browser,
}) => {
  await openApp(page, "?sample=xor&learners=metatree&depth=1");
  const shipped = [page.url(), await viewOf(page, "metatree")] as const;
  await dropModel(page);
  const own = [page.url(), await viewOf(page, "metatree")] as const;
  expect(own[1]).not.toEqual(shipped[1]);
  for (const [link, view] of [shipped, own]) {
    await page.goto(link);
    await expect.poll(() => viewOf(page, "metatree")).toEqual(view);
  }

  const colleague = await browser.newPage();
  await colleague.goto(own[0]);
  await expect(notices(colleague)).toContainText("mine.onnx, which this browser does not have");
  await expect(panel(colleague, "metatree")).not.toContainText("mine.onnx");
  await dropModel(colleague);
  expect(await viewOf(colleague, "metatree")).toEqual(own[1]);
  await expect(notices(colleague)).not.toContainText("does not have");
  await colleague.close();
});
