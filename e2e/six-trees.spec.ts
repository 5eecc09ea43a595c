import { chromium, expect, type Page, test } from "@playwright/test";
import { findChromium, QUIET_FLAGS } from "../scripts/browsers.ts";
import { dispatchesOf, holdModel, watchGpu } from "./gpu.ts";
import { cornerCsv, drawingOf, dropFile, openApp, panel, SIX_LEARNERS, waitForTrees } from "./helpers.ts";

/** Software WebGPU is slow, so the model first runs once the small table has replaced the sample. */
async function growSixTrees(page: Page, query: string) {
  const requests: string[] = [];
  page.context().on("request", (request) => requests.push(request.url()));
  const release = await holdModel(page);
  await page.goto(`./${query}`);
  const worker = await watchGpu(page);
  await dropFile(page, "corner.csv", cornerCsv(60));

  await expect(page.locator('[data-source="corner.csv"][data-state="done"]')).toHaveCount(5);
  await expect(panel(page, "metatree")).toHaveAttribute("data-state", "running");
  await expect(panel(page, "metatree")).toContainText(/(Loading|Starting) the model/);
  release();
  await waitForTrees(page, "corner.csv", 240_000);

  for (const learner of SIX_LEARNERS) {
    await expect(panel(page, learner)).toHaveAttribute("data-state", "done");
    await expect(panel(page, learner)).toContainText(/accuracy.*x[12].*\d leaves/s);
  }
  const origins = new Set(
    requests.filter((url) => !url.startsWith("data:")).map((url) => new URL(url).origin),
  );
  expect([...origins]).toEqual([new URL(page.url()).origin]);
  return { dispatches: await dispatchesOf(worker), drawing: await drawingOf(page, "metatree") };
}

test("a dropped CSV gives six trees, and MetaTree's is the same on WebGPU and without an adapter", async ({
  page,
  baseURL,
}) => {
  test.slow();
  const onGpu = await growSixTrees(page, "?backend=webgpu");
  expect(onGpu.dispatches).toBeGreaterThan(20);
  await expect(panel(page, "metatree")).toHaveAttribute("data-backend", "webgpu");
  await expect(panel(page, "metatree")).toContainText("WebGPU");
  await page.close();

  const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_FLAGS });
  try {
    const plain = await browser.newPage({ baseURL });
    const onCpu = await growSixTrees(plain, "");
    expect(await plain.evaluate(() => navigator.gpu.requestAdapter())).toBeNull();
    expect(onCpu.dispatches).toBe(0);
    await expect(panel(plain, "metatree")).toHaveAttribute("data-backend", "wasm");
    await expect(panel(plain, "metatree")).toContainText("WebAssembly");
    expect(onCpu.drawing).toEqual(onGpu.drawing);
    expect(onCpu.drawing.join()).toMatch(/x[12]/);
  } finally {
    await browser.close();
  }
});

test("on a numeric target MetaTree grows the same tree on both backends, and shows its scores", async ({
  context,
}) => {
  test.slow();
  const rows = Array.from({ length: 40 }, (_, row) => [row, (row * 7) % 10]);
  const csv = [["age", "dose", "level"], ...rows.map(([a, d]) => [a, d, 9 * Number(a > 24) + d + a / 99])];
  const drawings: string[][] = [];
  for (const backend of ["webgpu", "wasm"]) {
    const page = await context.newPage();
    const release = await holdModel(page);
    await page.goto(`./?learners=metatree,cart&backend=${backend}`);
    const worker = await watchGpu(page);
    await dropFile(page, `${backend}.csv`, csv.join("\n"));
    await expect(panel(page, "cart")).toHaveAttribute("data-source", `${backend}.csv`);
    release();
    await waitForTrees(page, `${backend}.csv`, 240_000);
    await expect(panel(page, "metatree")).toHaveAttribute("data-backend", backend);
    expect((await dispatchesOf(worker)) > 20).toBe(backend === "webgpu");
    drawings.push(await drawingOf(page, "metatree"));

    await panel(page, "metatree").getByRole("treeitem").first().click();
    await expect(page.getByText("share of the variance that each cut removes")).toBeVisible();
    await page.close();
  }
  expect(drawings[0]).toEqual(drawings[1]);
  expect(drawings[0].join()).toMatch(/age.*dose/);
});

test("the page opens with the penguins fitted and credited, all on one screen", async ({ page }) => {
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await openApp(page);

  for (const learner of SIX_LEARNERS) {
    await expect(panel(page, learner)).toHaveAttribute("data-state", "done");
    await expect(panel(page, learner)).toHaveAttribute("data-source", "penguins.csv");
    await expect(panel(page, learner)).toBeInViewport({ ratio: 1 });
  }
  // This browser's adapter is a software one.
  await expect(panel(page, "metatree")).toHaveAttribute("data-backend", "wasm");
  await expect(page.getByRole("contentinfo")).toContainText("Kristen Gorman");
  expect(new URL(page.url()).search).toBe("");
  expect(errors).toEqual([]);
});
