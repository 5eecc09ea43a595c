import { readFileSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { type Browser, chromium, expect, type Page } from "@playwright/test";
import { unzipSync, zipSync } from "fflate";
import { dropFile, loadCsv, notices, openApp, waitForTrees } from "../e2e/helpers.ts";
import { onCard, setSeed } from "../e2e/page-controls.ts";
import { saveProject } from "../e2e/saved-work.ts";
import { findChromium, QUIET_FLAGS } from "../scripts/browsers.ts";
import { serveFolder } from "../src/cli/serve.ts";
import { exchangeStorage, type Meaning, meaningOf, type StoredRecord } from "./page.ts";

/** What `page.json` holds. Paths start from its folder. */
export interface PageRecord {
  /** The user's own table, which links without a `sample` are for. */
  table: string;
  visits: Record<string, Visit>;
  /** By element. */
  attributes: Record<string, string[]>;
}

/** What one visit to the page left behind, and what that meant. */
export interface Visit {
  /** As the page wrote it. */
  link: string;
  meaning: Meaning;
  /** The browser's storage. In place of each file of format 2, it has the path of one with the same bytes. */
  records?: StoredRecord[];
  /** A project file, less any model, which is at `model`. */
  project?: string;
  model?: string;
}

const TABLE = "loans.csv";
const READ = JSON.stringify({
  dateOrder: "ymd",
  types: [["branch", "category"]],
  orders: [["grade", ["tin", "zinc", "iron", "lead"]]],
});

/** The address that each visit starts from. */
const STARTS = {
  "a rare class in a sample, with no goal": "?sample=damage&learners=cart",
  "numbers and groups": "?sample=gapminder&depth=auto&learners=cart,tao&tao.leaves=linear#group=region",
  "no target": "?learners=cart#",
  "a recall": "?learners=cart&min-recall=0.8#target=default&positive=yes",
  "size limits": "?learners=cart,gosdt&max-leaves=4&min-leaf=10&cart.minLeaf=15#target=region",
  "the balanced goal": "?learners=id3&cost=balanced&merge-leaves=true#target=default",
  "classes from numbers": "?learners=c45&c45.unpruned=true&task=classification#target=branch",
  "no goal": `?learners=cart,id3&depth=3#target=default&time=opened&exclude=amount&read=${READ}`,
  costs: "?learners=gosdt,cart&gosdt.lambda=0.01&test-share=0.2#target=default&cost=yes=5&group=branch",
  "cart.balanced": "?learners=cart,id3&cart.balanced=true#target=default",
  "own model": "?learners=metatree,cart#target=region",
};

/** The visits that also leave saved work and a project file. */
const SAVED = ["no goal", "costs", "cart.balanced", "own model"];

/** Drives a release's app in a browser. `folder` must hold the table and the tree files already. */
export async function recordPage(release: string, folder: string, model: string): Promise<PageRecord> {
  const server = await serveFolder(join(release, "dist"), 0);
  const baseURL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_FLAGS });
  try {
    const visits: PageRecord["visits"] = {};
    for (const [name, start] of Object.entries(STARTS))
      visits[name] = await inNewProfile(browser, baseURL, (page) => visit(page, name, start, folder, model));
    return { table: TABLE, visits, attributes: await inNewProfile(browser, baseURL, attributesOf) };
  } finally {
    await browser.close();
    server.close();
  }
}

async function inNewProfile<T>(
  browser: Browser,
  baseURL: string,
  use: (page: Page) => Promise<T>,
): Promise<T> {
  const page = await browser.newPage({ baseURL, serviceWorkers: "block" });
  return use(page).finally(() => page.close());
}

async function visit(page: Page, name: string, start: string, folder: string, model: string): Promise<Visit> {
  const drop = (name: string, path: string): Promise<void> =>
    dropFile(page, name, new Uint8Array(readFileSync(join(folder, path))));
  if (start.includes("sample=")) await openApp(page, start);
  else {
    await openApp(page, "?learners=cart");
    await loadCsv(page, TABLE, readFileSync(join(folder, TABLE), "utf8"));
    await page.waitForURL(/fingerprint=/);
    const file = /file=.*?fingerprint=\w+/.exec(page.url())?.[0];
    await page.goto("about:blank");
    await openApp(page, `${start}&${file}`);
  }
  await setSeed(page, 7); // Any change has the page write its own address, and store the settings.
  await page.waitForURL(/seed=7/);
  await waitForTrees(page);

  if (name === "no goal") {
    await drop("mine.json", "trees/edited.json");
    await waitForTrees(page, "mine.json");
    await onCard(page, "Edit a copy");
    await page.getByLabel("Lock this split").click();
    await expect(page.getByLabel("Lock this split")).toBeChecked();
    await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  }
  if (name === "own model") {
    await drop("mine.onnx", model);
    await expect(notices(page)).toContainText("MetaTree now uses mine.onnx", { timeout: 60_000 });
  }
  const meaning = await meaningOf(page);
  const link = page.url().replace(/^[^?]*/, "");
  if (!SAVED.includes(name)) return { link, meaning };

  const project = `${name.replace(/\W/, "-")}.copse`;
  const archive = await saveProject(page, "loans.copse");
  const { "model.onnx": hasModel, ...rest } = unzipSync(archive);
  writeFileSync(join(folder, project), hasModel ? zipSync(rest) : archive);
  const pathOf = ([, fingerprint]: string[]): string =>
    link.includes(`model-fingerprint=${fingerprint}`) ? model : TABLE;
  const records = (await exchangeStorage(page)).map(
    ([key, value]): StoredRecord => [key, key[0] === "file" ? pathOf(key as string[]) : value],
  );
  return { link, meaning, records, project, model: hasModel && model };
}

async function attributesOf(page: Page): Promise<PageRecord["attributes"]> {
  await page.goto("./embed.html");
  return page.evaluate(() =>
    Object.fromEntries(
      ["copse-demo", "copse-tree"].map((tag) => [
        tag,
        Reflect.get(customElements.get(tag) ?? {}, "observedAttributes"),
      ]),
    ),
  );
}
