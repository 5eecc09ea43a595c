import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { sum } from "d3-array";
import { BUILT_SITE } from "./hosts.ts";

const SCRIPT_BUDGET = 250_000;
/** jsDelivr's limit, which is the lowest of the static hosts'. */
const LARGEST_FILE = 20_000_000;

test("the first trees need at most 250 KB of gzipped script, and nothing of the model", async ({ page }) => {
  const trees = page.locator('[data-learner][data-state="done"] .copse-diagram');
  const sizes = new Map<string, number>();
  const tableWorkerScripts = new Set<string>();
  await page.route("**/*.js", async (route) => {
    const url = route.request().url();
    const { referer } = await route.request().allHeaders();
    if (url.includes("table.worker") || tableWorkerScripts.has(referer)) tableWorkerScripts.add(url);
    // What the page asks for once it has a tree is held back, so the other trees prove that they do without it.
    else if ((await trees.count()) > 0) return;
    const response = await route.fetch();
    // A second worker's script comes from the cache.
    sizes.set(url, gzipSync(await response.body()).length);
    await route.fulfill({ response });
  });
  await page.route(/\.(wasm|onnx)$|\/(fit-by-model|model\.worker)-/, () => undefined);
  await page.goto("./");
  await expect(trees).toHaveCount(5);
  console.log(
    `The first trees: ${(sum(sizes.values()) / 1000).toFixed(1)} KB gzipped, in ${sizes.size} files`,
  );
  expect(sum(sizes.values())).toBeLessThanOrEqual(SCRIPT_BUDGET);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("no shipped file is over 20 MB", () => {
  const files = [BUILT_SITE, "lib"].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((file) => join(folder, file)),
  );
  expect(files.filter((file) => file.endsWith(".wasm"))).toHaveLength(2);
  expect(files.filter((file) => statSync(file).size > LARGEST_FILE)).toEqual([]);
});

const READERS = ["chardetng-wasm", "hyparquet", "numfmt", "pako"];
const IN_WORKERS = [...READERS, "papaparse", "comlink", "onnxruntime-web"];

for (const [file, packages] of Object.entries({
  [join(BUILT_SITE, "licenses.txt")]: [...IN_WORKERS, "react", "vega-datasets"],
  [join(BUILT_SITE, "copse-element-licenses.md")]: [...IN_WORKERS, "preact", "vega-datasets"],
  "lib/licenses-node.md": READERS,
  "lib/licenses-browser.md": READERS,
})) {
  test(`${basename(file)} has the notices of what is bundled, in workers too`, () => {
    const notices = readFileSync(file, "utf8");
    const listed = [...notices.matchAll(/^## (\S+) \d/gm)].map(([, name]) => name);
    expect(listed).toEqual(expect.arrayContaining(["copse", ...packages]));
    expect(listed).not.toContain("vitest");
    expect(notices).toContain(readFileSync("node_modules/hyparquet/LICENSE", "utf8").trim());
  });
}
