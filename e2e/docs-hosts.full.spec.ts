import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { overflow } from "./audit.ts";
import { run } from "./commands.ts";
import { cornerCsv } from "./helpers.ts";
import { expectTheme, expectTrees, readEveryLeaf, Site, watchForHarm } from "./hosts.ts";

let site: Site;

test.beforeEach(async () => {
  site = await Site.start();
});

test.afterEach(() => site.close());

/** The manual's own block of code that opens with these lines. */
function recipe(opening: string): string {
  return readFileSync("docs/embedding.md", "utf8").split(`\`\`\`${opening}\n`)[1].split("```")[0];
}

/** Marks the page, to tell later whether a navigation reloaded it. */
async function markPage(page: Page): Promise<() => Promise<void>> {
  await page.evaluate("window.isFirstLoad = true");
  return async () => expect(await page.evaluate("window.isFirstLoad")).toBe(true);
}

test("VitePress, set up as the manual says, runs its demos and opens every leaf", async ({
  page,
  browser,
}) => {
  const source = resolve(".cache/vitepress");
  rmSync(source, { recursive: true, force: true });
  mkdirSync(join(source, ".vitepress"), { recursive: true });
  const sidebar = ["files", "embedding"].map((name) => ({ text: name, link: `/${name}` }));
  const config = recipe("js\n// docs/.vitepress/config.js").replace(
    "{",
    `{ base: "/manual/", themeConfig: ${JSON.stringify({ sidebar })},`,
  );
  const demo = '<copse-demo sample="penguins" learners="metatree,cart"></copse-demo>';
  const files = {
    ".vitepress/config.mjs": config,
    "index.md": `# Home\n\n${demo}`,
    "files.md": "# Files",
    "embedding.md": `# Embedding\n\n${demo}\n\n<copse-demo sample="penguins" target="Body Mass (g)" learners="cart" depth="4"></copse-demo>`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(source, name), text);
  run("npx", ["vitepress", "build", source, "--outDir", join(site.folder, "manual")]);
  await site.addCopse("copse");
  const harm = watchForHarm(page);
  page.on("console", (message) => /hydration/i.test(message.text()) && harm.push(message.text()));
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(`${site.origin}/manual/`);
  const demos = page.locator("copse-demo");
  await expectTrees(demos.first(), ["metatree", "cart"]);
  await expectTheme(demos.first(), "dark");
  const expectNoReload = await markPage(page);

  // Light is now the page's choice against the system's, and VitePress leaves no mark for it.
  await page.getByRole("switch").first().click();
  await expectTheme(demos.first(), "light");

  await page.locator(".VPSidebar").getByRole("link", { name: "files" }).click();
  await expect(demos).toHaveCount(0);
  await expect.poll(() => page.workers().length).toBe(0);

  await page.locator(".VPSidebar").getByRole("link", { name: "embedding" }).click();
  await expectTrees(demos.first(), ["metatree", "cart"]);
  await demos.first().getByLabel("Depth").selectOption("1");
  await expect(demos.first().locator('[data-learner="cart"]').getByRole("treeitem")).toHaveCount(3);
  await page.getByRole("switch").first().click();
  await expectTheme(demos.first(), "dark");
  await expectNoReload();
  expect(harm).toEqual([]);

  for (const [width, how] of [
    [760, "click"],
    [375, "tap"],
  ] as const) {
    const reader = await browser.newPage({ viewport: { width, height: 800 }, hasTouch: how === "tap" });
    const harm = watchForHarm(reader);
    await reader.goto(`${site.origin}/manual/embedding.html`);
    const deep = reader.locator('copse-demo[depth="4"]');
    await expectTrees(deep, ["cart"]);
    const leaves = await deep.evaluate(({ trees }) => trees[0].nodes.filter(({ split }) => !split).length);
    expect(leaves).toBe(16);
    expect(new Set(await readEveryLeaf(deep.locator(".copse-card"), how)).size).toBe(leaves);
    expect(await overflow(reader)).toBe(0);
    expect(harm).toEqual([]);
    await reader.close();
  }
});

test("Docusaurus, set up as the manual says, runs a demo under its baseUrl", async ({ page }) => {
  const tools = resolve(".cache/docusaurus");
  mkdirSync(tools, { recursive: true });
  const packages = [
    "@docusaurus/core@3.10.2",
    "@docusaurus/preset-classic@3.10.2",
    "react@19",
    "react-dom@19",
  ];
  run("npm", ["install", "--prefix", tools, "--no-audit", "--ignore-scripts", ...packages]);

  const source = join(site.folder, "source");
  site.write("source/package.json", "{}");
  site.write("source/docusaurus.config.js", recipe("js\n// docusaurus.config.js"));
  site.write("source/src/pages/index.md", "# Home");
  site.write("source/docs/guide.mdx", recipe("mdx"));
  site.write("source/static/data.csv", cornerCsv(150));
  await site.addCopse("source/static/copse");
  symlinkSync(join(tools, "node_modules"), join(source, "node_modules"));
  run("node_modules/.bin/docusaurus", ["build", "--no-minify", "--out-dir", "../forestry"], source);

  const harm = watchForHarm(page);
  await page.goto(`${site.origin}/forestry/docs/guide/`);
  await expectTrees(page.locator("copse-demo"), ["cart"]);
  await expect(page.locator('[data-learner="cart"]')).toHaveAttribute("data-source", "data.csv");
  expect(harm).toEqual([]);
});

test("MkDocs Material, set up as the manual says, runs demos across instant navigation", async ({ page }) => {
  const python = resolve(".cache/mkdocs/bin/python");
  if (!existsSync(python)) run("python3", ["-m", "venv", ".cache/mkdocs"]);
  run(python, ["-m", "pip", "install", "--quiet", "--requirement", "e2e/requirements.txt"]);

  site.write(
    "source/mkdocs.yml",
    `site_name: Forestry
site_url: ${site.origin}/forestry/
site_dir: ../forestry
theme:
  name: material
  font: false
  features: [navigation.instant]
  palette:
    - { scheme: default, toggle: { icon: material/weather-night, name: Go dark } }
    - { scheme: slate, toggle: { icon: material/weather-sunny, name: Go light } }
${recipe("yaml\n# mkdocs.yml")}`,
  );
  site.write(
    "source/docs/index.md",
    '# Home\n\n<div><copse-demo sample="penguins" learners="cart"></copse-demo></div>',
  );
  site.write(
    "source/docs/guide.md",
    '# Guide\n\n<div><copse-demo src="../data.csv" learners="metatree,tao"></copse-demo></div>',
  );
  site.write("source/docs/data.csv", cornerCsv(150));
  await site.addCopse("source/docs/copse");
  run(python, ["-m", "mkdocs", "build", "--strict", "--quiet"], join(site.folder, "source"));

  const harm = watchForHarm(page);
  await page.goto(`${site.origin}/forestry/`);
  const demo = page.locator("copse-demo");
  await expectTrees(demo, ["cart"]);
  await expectTheme(demo, "light");
  const expectNoReload = await markPage(page);
  await page.getByTitle("Go dark").click();
  await expectTheme(demo, "dark");

  await page.getByRole("link", { name: "Guide" }).first().click();
  await expect(demo).toHaveAttribute("src", /data\.csv$/);
  await expectTrees(demo, ["metatree", "tao"]);
  await expectTheme(demo, "dark");
  await page.getByTitle("Go light").click();
  await expectTheme(demo, "light");

  await page.goBack();
  await expect(demo).toHaveAttribute("sample", "penguins");
  await expectTrees(demo, ["cart"]);
  await expectNoReload();
  expect(harm).toEqual([]);
});
