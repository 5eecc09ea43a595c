import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { dispatchesOf, holdModel, watchGpu } from "./gpu.ts";
import { notices, openApp, panel } from "./helpers.ts";
import { expectTrees, Site } from "./hosts.ts";

async function startTiming(page: Page, name: string) {
  await page.goto("benchmark.html");
  await page.getByRole("button", { name: `Time ${name}` }).click();
  return page.getByRole("region", { name });
}

async function differenceIn(page: Page): Promise<number> {
  return Number(await page.locator('[data-figure="difference"]').innerText({ timeout: 100_000 }));
}

test("on WebAssembly the outputs match PyTorch's within 1e-4, and every batch size is timed", async ({
  page,
}) => {
  const section = await startTiming(page, "WebAssembly");
  expect(await differenceIn(page)).toBeLessThan(1e-4);
  await expect(section).toHaveAttribute("data-state", "done", { timeout: 100_000 });
  await expect(section.getByRole("rowheader").first()).toHaveText("1");
  await expect.poll(() => page.workers().length).toBe(0);
});

test("on WebGPU the outputs match PyTorch's within 1e-4, and the adapter is named", async ({ page }) => {
  const release = await holdModel(page);
  const section = await startTiming(page, "WebGPU");
  const worker = await watchGpu(page);
  release();
  expect(await differenceIn(page)).toBeLessThan(1e-4);
  expect(await dispatchesOf(worker)).toBeGreaterThan(20);

  const vendor = await page.evaluate(async () => (await navigator.gpu.requestAdapter()).info.vendor);
  await expect(section.getByRole("definition").first()).toContainText(new RegExp(vendor, "i"));
  await section.getByRole("button", { name: "Stop" }).click();
  await expect(section.getByRole("status")).toHaveText("Stopped.");
});

test("an output that PyTorch did not give shows as a difference", async ({ page }) => {
  await page.route("**/metatree.parity.json", async (route) => {
    const parity = await (await route.fetch()).json();
    parity.outputs[1][0] += 0.5;
    await route.fulfill({ json: parity });
  });
  await startTiming(page, "WebAssembly");
  expect(await differenceIn(page)).toBeCloseTo(0.5);
});

test.describe("an element on a host that lacks the WebGPU runtime", () => {
  let site: Site;
  test.beforeAll(async () => {
    site = await Site.start();
    await site.addCopse("copse");
    const assets = join(site.folder, "copse/assets");
    rmSync(
      join(
        assets,
        readdirSync(assets).find((file) => /jspi.*wasm$/.test(file)),
      ),
    );
    site.write(
      "index.html",
      `<!doctype html><script type="module" src="copse/copse-element.js"></script>
       <copse-demo sample="xor" learners="metatree" depth="1"></copse-demo>`,
    );
  });
  test.afterAll(() => site.close());

  /** Has the model's worker take the software adapter for a GPU, in a browser of the given name. */
  async function openWithGpu(page: Page, userAgent: string): Promise<void> {
    const disguise = `
      Object.defineProperty(navigator, "userAgent", { value: ${JSON.stringify(userAgent)} });
      Object.defineProperty(GPUAdapter.prototype, "info", { value: { description: "A real GPU" } });`;
    await page.route("**/model.worker-*", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: disguise + (await response.text()) });
    });
    site.requests = [];
    await page.goto(site.origin);
    await expectTrees(page.locator("copse-demo"), ["metatree"]);
    await expect(page.locator("[data-learner]")).toHaveAttribute("data-backend", "wasm");
  }

  test("runs MetaTree on WebAssembly, and says why", async ({ page }) => {
    await openWithGpu(page, "Chrome/150.0");
    await expect(page.getByRole("alert")).toContainText("The WebGPU runtime could not be downloaded");
  });

  test("never asks for it in a browser where it is unsupported", async ({ page }) => {
    await openWithGpu(page, "Version/26.0 Safari/605.1.15");
    expect(site.requests.filter((path) => path.includes("jspi"))).toEqual([]);
    await expect(page.getByRole("alert")).toBeHidden();
  });
});

test("where an adapter has no `info`, as in Chrome 123 to 126, MetaTree runs on WebAssembly", async ({
  page,
}) => {
  await page.route("**/model.worker-*", async (route) => {
    const response = await route.fetch();
    const older = "delete GPUAdapter.prototype.info; delete GPUDevice.prototype.adapterInfo;";
    await route.fulfill({ response, body: older + (await response.text()) });
  });
  await openApp(page, "?learners=metatree");
  await expect(panel(page, "metatree")).toHaveAttribute("data-backend", "wasm");
  await expect(notices(page).getByText("WebGPU")).toHaveCount(0);
});

test("a tree for which the model never ran names no backend", async ({ page }) => {
  await openApp(page, "?learners=metatree&backend=webgpu&min-leaf=200");
  await expect(panel(page, "metatree")).toContainText("1 leaf");
  await expect(panel(page, "metatree")).not.toContainText("WebGPU");
});
