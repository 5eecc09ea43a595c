// npx tsx released/record.ts BUILT_CHECKOUT released/fixtures/COMMIT
// Has a release make the things that users keep, and writes them down with what it made of them.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { run } from "../e2e/commands.ts";
import { dropFile, loadCsv, waitForTrees } from "../e2e/helpers.ts";
import { findChromium, QUIET_FLAGS } from "../scripts/browsers.ts";
import { serveFolder } from "../src/cli/serve.ts";
import { seededRandom } from "../src/core/random.ts";
import { exchangeStorage, panelsOn } from "./page.ts";

const [release, folder] = process.argv.slice(2).map((path) => resolve(path));
const copse = (args: string): string =>
  run("node", [join(release, "lib/cli.js"), ...args.split(" ")], folder);
const write = (name: string, value: unknown): void =>
  writeFileSync(join(folder, name), `${JSON.stringify(value)}\n`);

const SAVES = [
  "--target kind --learners all --depth 3 --out classes",
  "--target price --learners cart,tao,tao-oblique --leaves linear --out numbers",
  "--target kind --learners cart --trees 3 --balanced --out ensemble",
];
const FITS = [
  "--target kind --learners metatree --model metatree.onnx",
  "--target kind --learners cart,id3,c45,tao --depth auto --seed 3 --test-share 0.2 --exclude price",
  "--target kind --learners cart,gosdt --test-latest sown --min-leaf 5 --lambda 0.02",
  "--target price --learners cart,id3 --test-groups soil --depth none",
];
const LINKS = [
  "?sample=weather&depth=3&learners=cart,gosdt&gosdt.lambda=0.01#target=weather&time=date",
  "?sample=penguins&test-share=0.5&merge-leaves=true&learners=id3,c45&c45.unpruned=true#target=Sex&group=Island&exclude=Species",
  "?sample=gapminder&depth=auto&task=regression&learners=cart,id3,tao#include=country",
];

/** Numbers, a date, a category and missing values, with a class and a number to predict. */
function plantsCsv(): string {
  const random = seededRandom(0);
  const rows = Array.from({ length: 90 }, (_, row) => {
    const [height, soil] = [Math.round(600 * random()) / 10, ["clay", "loam", "sand", "peat"][row % 4]];
    const sown = new Date(Date.UTC(2024, 0, 1 + row)).toISOString().slice(0, 10);
    const kind = height + 20 * random() > 45 ? "tall" : soil === "sand" ? "dry" : "short";
    return [sown, row % 11 === 0 ? "" : height, soil, Math.round(2 * height + 40 * random()) + 0.5, kind];
  });
  return `${["sown,height,soil,price,kind", ...rows].join("\n")}\n`;
}

mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "plants.csv"), plantsCsv());
copyFileSync(join(release, "public/models/metatree.onnx"), join(folder, "metatree.onnx"));
for (const flags of SAVES) copse(`fit plants.csv ${flags}`);
const saved = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
  /\/.*\.json$/.test(path),
);
const library = await import(pathToFileURL(join(release, "lib/index.js")).href);
const commands = ["inspect", "fit", "predict", "export", "serve", "embed"];
write("program.json", {
  exports: Object.keys(library),
  learners: library.LEARNERS,
  flags: Object.fromEntries(
    commands.map((command) => [command, copse(`help ${command}`).match(/(?<=^ {2})--[\w-]+/gm) ?? []]),
  ),
  predictions: Object.fromEntries(saved.map((path) => [path, copse(`predict ${path} plants.csv`)])),
  fits: Object.fromEntries(FITS.map((flags) => [flags, JSON.parse(copse(`fit plants.csv ${flags} --json`))])),
});

const server = await serveFolder(join(release, "dist"), 0);
const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_FLAGS });
const page = await browser.newPage();
const links: Record<string, string[]> = {};
for (const link of LINKS) {
  await page.goto(site + link);
  await waitForTrees(page);
  await page.getByLabel("Seed").fill("7"); // Any change has the page write its own address.
  await page.waitForURL(/seed=7/);
  await waitForTrees(page);
  links[page.url().slice(site.length)] = await panelsOn(page);
}

await page.goto(`${site}?depth=3&learners=cart,c45&cart.minLeaf=4`);
await loadCsv(page, "plants.csv", plantsCsv());
await page.getByRole("button", { name: "Rows are split at random" }).click();
await page.getByLabel("Split rows").selectOption("by time");
await dropFile(page, "mine.json", readFileSync(join(folder, "classes/tao-oblique.json"), "utf8"));
await waitForTrees(page, "mine.json");
await page.waitForURL(/time=sown/);
const work = { records: await exchangeStorage(page), panels: await panelsOn(page) };

await page.goto(`${site}embed.html`);
const attributes = await page.evaluate(() =>
  Object.fromEntries(
    ["copse-demo", "copse-tree"].map((tag) => [
      tag,
      Reflect.get(customElements.get(tag) ?? {}, "observedAttributes"),
    ]),
  ),
);
write("page.json", { links, work, attributes });
await browser.close();
server.close();
