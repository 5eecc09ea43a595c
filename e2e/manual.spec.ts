// The manual is run as its reader would run it. Its recipes for docs hosts have their own tests.
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { projectSchema } from "../src/app/saved/project-schema.ts";
import { seededRandom } from "../src/core/random.ts";
import { loadTree } from "../src/index.ts";
import { overflow, seriousViolations } from "./audit.ts";
import { run } from "./commands.ts";
import { csvOf } from "./helpers.ts";
import { watchForHarm } from "./hosts.ts";

const PAGES = readdirSync("docs").filter((name) => name.endsWith(".md"));
const birds = JSON.parse(readFileSync("node_modules/vega-datasets/data/penguins.json", "utf8"));
const PENGUINS = csvOf([Object.keys(birds[0]), ...birds.map(Object.values)]);
const textOf = (page: string) => readFileSync(page === "README.md" ? page : `docs/${page}`, "utf8");
const blocksOf = (page: string, language: string) =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);

/** A folder with the tables that the manual speaks of, in which Copse is installed. */
function readersFolder(): string {
  const folder = test.info().outputPath();
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  symlinkSync(resolve("."), join(folder, "node_modules/copse"));
  for (const name of ["penguins.csv", "new.csv"]) writeFileSync(join(folder, name), PENGUINS);
  const random = seededRandom(1);
  const table = (name: string, head: string, row: (a: number, b: number) => unknown[]) =>
    writeFileSync(
      join(folder, name),
      csvOf([
        head.split(","),
        ...Array.from({ length: 400 }, () => row(Math.ceil(60 * random()), Math.ceil(9 * random()))),
      ]),
    );
  for (const name of ["churn.csv", "next-month.csv"])
    table(name, "tenure,calls,churn", (a, b) => [a, b, a * random() < 2 ? "yes" : "no"]);
  table("loans.csv", "term,rate,outcome", (a, b) => [a, b, b * random() > 4 ? "bad" : "good"]);
  table("sales.csv", "year,area,price", (a, b) => [
    2004 + b,
    40 + a,
    Math.round((40 + a) * (900 + 90 * b + 200 * random())),
  ]);
  table("policies.csv", "age,years,claims", (a, b) => [18 + a, b, Math.round((b * 9 * random()) / a)]);
  return folder;
}

for (const page of [...PAGES, "README.md"]) {
  const commands = blocksOf(page, "sh").flatMap((block) => block.match(/(?<=^(npx )?)copse .*/gm) ?? []);
  // A block that opens with a file's name is a host's configuration.
  const scripts = blocksOf(page, "js").filter((code) => !code.startsWith("// "));
  if (commands.length + scripts.length === 0) continue;
  test(`the commands and code of ${page} run`, () => {
    test.slow();
    const folder = readersFolder();
    run("bash", ["-ec", ['copse() { node "$CLI" "$@"; }', ...commands].join("\n")], folder, {
      CLI: resolve("lib/cli.js"),
    });
    writeFileSync(join(folder, "sample.mjs"), scripts.join("\n"));
    run("node", ["sample.mjs"], folder);
  });
}

test("the files that it shows are valid, and the scripts that it names exist", () => {
  const [tree, project] = blocksOf("tree-format.md", "json");
  expect(loadTree(tree).nodes).toHaveLength(3);
  expect(projectSchema["~standard"].validate(JSON.parse(project))).not.toHaveProperty("issues.0");
  const all = [...PAGES, "README.md"].map(textOf).join("\n");
  const { scripts } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(Object.keys(scripts)).toEqual(
    expect.arrayContaining([...new Set(all.match(/(?<=npm run )[\w:-]+/g))]),
  );
});

test("it has at most 22,000 words", () => {
  expect(PAGES.map(textOf).join(" ").match(/\S+/g).length).toBeLessThanOrEqual(22_000);
});

test("every page is in the menu, and every link leads somewhere", async ({ request }) => {
  const html = new Map<string, string>();
  for (const name of PAGES.map((page) => page.replace(/md$/, "html")))
    html.set(name, await (await request.get(`manual/${name}`)).text());
  const links = [...html].flatMap(([from, text]) =>
    [...text.matchAll(/<a href="(?!http|\.\.)([^"#]*)#?([^"]*)"/g)].map(([, to, id]) => ({
      from,
      to: to || from,
      id,
    })),
  );
  expect(links.filter(({ to, id }) => !html.get(to)?.includes(id && `id="${id}"`))).toEqual([]);
  expect(new Set(links.filter(({ from }) => from === "index.html").map(({ to }) => to))).toEqual(
    new Set(html.keys()),
  );
});

for (const name of PAGES.filter((page) => textOf(page).includes("\n<copse-demo")))
  test(`the demos of ${name} grow their trees`, async ({ page }) => {
    const harm = watchForHarm(page);
    await page.setViewportSize({ width: 375, height: 800 });
    await page.goto(`manual/${name.replace(/md$/, "html")}`);
    for (const demo of await page.locator("copse-demo").all()) {
      await demo.scrollIntoViewIfNeeded();
      await expect(demo.getByRole("treeitem").first()).toBeAttached({ timeout: 30_000 });
      await expect(demo.locator('[data-state="running"], [data-state="error"], [role="alert"]')).toHaveCount(
        0,
      );
    }
    expect([await overflow(page), await seriousViolations(page), harm]).toEqual([0, [], []]);
  });
