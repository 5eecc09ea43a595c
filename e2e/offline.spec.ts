import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type BrowserContext, expect, type Page, test } from "@playwright/test";
import { cornerCsv, loadCsv, notices, openApp, panel, waitForTrees } from "./helpers.ts";
import { BUILT_SITE, Site } from "./hosts.ts";

const GPU_RUNTIME = /\.jspi-.*\.wasm$/;

function waitForCopy(page: Page): Promise<unknown> {
  return page.waitForFunction(() => navigator.serviceWorker.controller !== null);
}

async function goOffline(page: Page, context: BrowserContext): Promise<void> {
  await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
  await context.setOffline(true);
  await context.route("**/*", (route) =>
    route.request().serviceWorker() ? route.abort() : route.fallback(),
  );
}

/** Both the dialog and the learner are fetched on first use. */
async function expectLazyCodeLoads(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Learners" }).click();
  await page.getByRole("switch", { name: "OC1" }).check();
  await expect(panel(page, "oc1")).toHaveAttribute("data-state", "done");
}

/** Replaces all that the site holds by the build, with the release's name on the page and in every script's name. */
function deploy(site: Site, release: string): void {
  rmSync(join(site.folder, "assets"), { recursive: true, force: true });
  const rename = (text: string) => text.replace(/(-[\w-]{8})\.js\b/g, `$1.${release}.js`);
  for (const file of readdirSync(BUILT_SITE, { recursive: true }).filter((path) => path.includes("."))) {
    const bytes = readFileSync(join(BUILT_SITE, file));
    const edit = () =>
      rename(String(bytes))
        .replace(/<html/, `<html data-release="${release}"`)
        .replace(/^(const COPSE_MANIFEST = {"version":")\w+/, `$1${release}`);
    site.write(rename(file), /\.(js|html)$/.test(file) ? edit() : bytes);
  }
}

test("the manual works offline", async ({ page, context }) => {
  await openApp(page, "?learners=cart");
  await waitForCopy(page);
  await goOffline(page, context);
  await page.goto(await page.getByRole("link", { name: "Manual" }).getAttribute("href"));
  await page.getByRole("navigation").getByRole("link", { name: "Write a report" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("The report");
});

test("after one visit the app works offline, with WebAssembly in place of a WebGPU that it has not used", async ({
  page,
  context,
}) => {
  await openApp(page, "?learners=cart");
  await waitForCopy(page);
  await expect(notices(page)).toBeHidden();
  await goOffline(page, context);

  await page.goto("./?sample=weather&depth=1&backend=webgpu");
  await waitForTrees(page, "weather.csv");
  await expect(panel(page, "metatree")).toHaveAttribute("data-backend", "wasm");
  await expect(notices(page)).toContainText("The WebGPU runtime could not be downloaded");
  await loadCsv(page, "offline.csv", cornerCsv(100));
  await expect(page.locator('[data-learner][data-state="done"]')).toHaveCount(6);
  await expectLazyCodeLoads(page);
  expect(await page.evaluate(async () => (await fetch("licenses.txt")).text())).toContain("Microsoft");
});

test.describe("on a host of its own", () => {
  let site: Site;
  test.beforeEach(async () => {
    site = await Site.start();
    deploy(site, "old");
  });
  test.afterEach(() => site.close());

  const releaseOf = (page: Page) => page.locator("html").getAttribute("data-release");
  const keptReleases = (page: Page) =>
    page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").at(-1)));

  test("a visit has one whole release, before and after a new one arrives", async ({ page, context }) => {
    const address = `${site.origin}/?learners=cart`;
    await page.goto(address);
    await waitForCopy(page);

    deploy(site, "new");
    await page.reload();
    expect(await releaseOf(page)).toBe("old");
    await expect(notices(page)).toContainText("A new version of Copse is ready");
    await goOffline(page, context);

    const second = await context.newPage();
    await second.goto(address);
    expect(await releaseOf(second)).toBe("new");
    await expectLazyCodeLoads(second);
    await expectLazyCodeLoads(page);
    await page.keyboard.press("Escape");
    await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Reload" }).click()]);
    expect(await releaseOf(page)).toBe("new");

    expect(await keptReleases(page)).toEqual(["old", "new"]);
    await Promise.all([page.close(), second.close()]);
    const later = await context.newPage();
    await later.goto(address);
    await expect.poll(() => keptReleases(later)).toEqual(["new"]);
  });

  test("once another program has the port, its pages are its own", async ({ page }) => {
    await page.goto(`${site.origin}/?learners=cart`);
    await waitForCopy(page);
    rmSync(site.folder, { recursive: true });
    site.write("index.html", "<h1>Another program</h1>");
    await page.goto(`${site.origin}/`);
    await expect(page.getByRole("heading")).toHaveText("Another program");
    expect(
      await page.evaluate(() => navigator.serviceWorker.getRegistrations().then(({ length }) => length)),
    ).toBe(0);
  });

  test("the WebGPU runtime is kept once it has been fetched", async ({ page, context }) => {
    await page.goto(`${site.origin}/?learners=cart`);
    await waitForCopy(page);
    expect(site.requests.filter((path) => GPU_RUNTIME.test(path))).toEqual([]);

    const runtime = `assets/${readdirSync(join(site.folder, "assets")).find((file) => GPU_RUNTIME.test(file))}`;
    const fetchRuntime = () => page.evaluate(async (url) => (await (await fetch(url)).blob()).size, runtime);
    const size = await fetchRuntime();
    await goOffline(page, context);
    await expect.poll(() => fetchRuntime().catch(() => 0)).toBe(size);
  });

  test("a page still opens where the host redirects it to a name without .html", async ({
    page,
    context,
  }) => {
    await context.route("**/benchmark.html", (route) =>
      route.fulfill({ status: 308, headers: { location: "/benchmark" } }),
    );
    await page.goto(`${site.origin}/?learners=cart`);
    await waitForCopy(page);
    expect(site.requests).toContain("/benchmark");
    await page.goto(`${site.origin}/benchmark.html`);
    await expect(page.getByRole("button", { name: "Time WebAssembly" })).toBeVisible();
  });
});
