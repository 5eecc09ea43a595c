import { readFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { packProject, unpackProject } from "../src/app/saved/project-file.ts";
import { hold } from "../src/app/store/project.ts";
import { cornerCsv, dropFile, loadCsv, notices, openApp, panel, waitForTrees } from "./helpers.ts";
import { saveProject } from "./saved-work.ts";

const PAPER_MODEL = readFileSync(
  new URL("../src/learners/metatree/paper/fixtures/random-weights.onnx", import.meta.url),
);
const EARLIER_MODEL = readFileSync(new URL("../released/fixtures/fda8950/metatree.onnx", import.meta.url));

test.use({ serviceWorkers: "block" });

const drawing = (page: Page) => panel(page, "metatree").locator("svg text").allTextContents();

// A Buffer would reach the page as a plain object.
const dropModel = (page: Page, name: string) => dropFile(page, name, new Uint8Array(PAPER_MODEL));

async function openPicker(page: Page) {
  await page.getByRole("button", { name: /learners/i }).click();
  await page.getByText("Use another model").click();
  return page.getByRole("dialog").getByRole("group", { name: "MetaTree" });
}

test("a wrong, corrupt or outdated model is refused by name, and the shipped one stays", async ({ page }) => {
  await openApp(page, "?learners=metatree");
  const before = await drawing(page);
  const picker = await openPicker(page);

  // The same length keeps the file valid ONNX, but it is no longer a network that Copse knows.
  const other = Buffer.from(PAPER_MODEL.toString("latin1").replaceAll("rowMask", "picture"), "latin1");
  for (const [name, buffer, reason] of [
    ["cut-short.onnx", PAPER_MODEL.subarray(0, 5000), "not an ONNX model"],
    ["other.onnx", other, "not a MetaTree model"],
    ["earlier.onnx", EARLIER_MODEL, "earlier release.*export it again"],
  ] as const) {
    const choosing = page.waitForEvent("filechooser");
    await picker.getByRole("button", { name: "Choose an ONNX file" }).click();
    await (await choosing).setFiles({ name, buffer, mimeType: "application/octet-stream" });
    await expect(picker.getByRole("alert")).toContainText(
      new RegExp(`${name}.*${reason}.*still uses the shipped`, "s"),
      {
        timeout: 60_000,
      },
    );
  }
  await expect(panel(page, "metatree")).toHaveAttribute("data-state", "done");
  expect(await drawing(page)).toEqual(before);
});

test("a model from a URL or a dropped file grows MetaTree's tree, until the shipped one is restored", async ({
  page,
  context,
}) => {
  await context.route("**/paper.onnx", (route) => route.fulfill({ body: PAPER_MODEL }));
  await openApp(page, "?learners=metatree");
  const shipped = await drawing(page);
  const metatree = panel(page, "metatree");

  const picker = await openPicker(page);
  await picker.getByLabel("Or its URL").fill(new URL("paper.onnx", page.url()).href);
  await picker.getByRole("button", { name: "Load" }).click();
  await expect(metatree).toContainText("paper.onnx", { timeout: 60_000 });
  await waitForTrees(page);
  const fromUrl = await drawing(page);
  expect(fromUrl).not.toEqual(shipped);

  await picker.getByRole("button", { name: "Use the shipped model" }).click();
  await expect(metatree).not.toContainText("paper.onnx");
  await waitForTrees(page);
  expect(await drawing(page)).toEqual(shipped);

  await page.keyboard.press("Escape");
  await dropModel(page, "dropped.onnx");
  await expect(metatree).toContainText("dropped.onnx", { timeout: 60_000 });
  await waitForTrees(page);
  expect(await drawing(page)).toEqual(fromUrl);
});

test("work that holds an earlier release's model opens on the shipped one, and keeps the file", async ({
  page,
}) => {
  await openApp(page, "?learners=metatree");
  await loadCsv(page, "corner.csv", cornerCsv(300));
  await waitForTrees(page);
  const shipped = await drawing(page);
  const saved = async () => unpackProject(new Blob([(await saveProject(page, "corner.copse")) as BlobPart]));
  const model = await hold("earlier.onnx", new Blob([EARLIER_MODEL]));
  const project = await packProject({ ...(await saved()), model });
  await page.keyboard.press("Escape");

  const openProject = async () =>
    dropFile(page, "earlier.copse", new Uint8Array(await project.arrayBuffer()));
  for (const open of [openProject, () => page.reload()]) {
    await open();
    await expect(notices(page)).toContainText(/using the shipped model.*earlier\.onnx.*export it again/, {
      timeout: 60_000,
    });
    await waitForTrees(page);
    await expect(panel(page, "metatree")).toHaveAttribute("data-state", "done");
    await expect(panel(page, "metatree")).toContainText("Copse’s own, in place of earlier.onnx");
    expect(await drawing(page)).toEqual(shipped);
    expect((await saved()).model).toMatchObject({ name: model.name, fingerprint: model.fingerprint });
    await page.keyboard.press("Escape");
  }

  await (await openPicker(page)).getByRole("button", { name: "Use the shipped model" }).click();
  await page.keyboard.press("Escape");
  expect((await saved()).model).toBeUndefined();
});

test("the paper's network runs on WebGPU, and chooses as it does on WebAssembly", async ({ page }) => {
  test.slow();
  const trees = [];
  for (const backend of ["wasm", "webgpu"]) {
    // Software WebGPU is slow, so MetaTree starts only once the table is small and the model is the paper's.
    await openApp(page, `?learners=cart&depth=1&backend=${backend}`);
    await loadCsv(page, `${backend}.csv`, cornerCsv(30));
    await dropModel(page, "paper.onnx");
    await expect(page.getByText("MetaTree now uses paper.onnx")).toBeVisible({ timeout: 150_000 });
    await page.getByRole("button", { name: /learners/i }).click();
    await page.getByRole("dialog").getByRole("group", { name: "MetaTree" }).getByRole("switch").click();
    await expect(panel(page, "metatree")).toContainText("paper.onnx");
    await waitForTrees(page);
    await expect(panel(page, "metatree")).toHaveAttribute("data-backend", backend);
    trees.push(await drawing(page));
  }
  expect(trees[1]).toEqual(trees[0]);
});
