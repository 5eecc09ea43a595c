// COPSE_SEEDS=10 npx playwright test --project=full two-tabs
import { expect, type Page, test } from "@playwright/test";
import { exchangeStorage } from "../released/page.ts";
import { seededRandom } from "../src/core/random.ts";
import { csvOf, dropFile, loadCsv, openApp } from "./helpers.ts";
import { cornerTree, inPreview, ownTrees, savedWork, setDepth, type View, viewOf } from "./saved-work.ts";

test.use({ serviceWorkers: "block" });

const SEEDS = Number(process.env.COPSE_SEEDS ?? 1);
const STEPS = 60;

interface Table {
  name: string;
  rows: number;
  /** Unless it is a sample, which has a button. */
  csv?: string;
  label?: string;
  /** Any may be the target, be left out or be read as text. */
  columns: string[];
}

function fileOf(name: string, rows: number): Table {
  const random = seededRandom(rows);
  const body = Array.from({ length: rows }, (_, day) => {
    const [a, b, c] = [random(), random(), random()].map((value) => Math.floor(30 * value) + 0.5);
    return [day % 17, a, b, c, a + b > 40 * random() + 10 ? "high" : "low"];
  });
  return { name, rows, csv: csvOf([["day", "a", "b", "c", "kind"], ...body]), columns: ["a", "b", "c"] };
}

// Two share a name, and all share their columns, so that a swap would not fail by itself.
const FILES = [fileOf("A.csv", 90), fileOf("B.csv", 110), fileOf("A.csv", 130)];
const SAMPLES: Table[] = [
  {
    name: "penguins.csv",
    label: "Penguins",
    rows: 344,
    columns: ["Beak Length (mm)", "Flipper Length (mm)"],
  },
  { name: "xor.csv", label: "Noisy XOR", rows: 400, columns: ["x", "y"] },
];

const titleOf = ({ name, rows }: Table): string => `${name}${rows} ×`;
const tableIn = ({ table }: View): Table =>
  [...FILES, ...SAMPLES].find((known) => table.startsWith(titleOf(known))) as Table;
const shows = (tab: Page, table: Table) =>
  expect(tab.locator(".table-summary")).toContainText(titleOf(table));

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`random steps over two tabs lose no table and change no link (seed ${seed})`, async ({ context }) => {
    const random = seededRandom(seed);
    const pick = <T>(items: T[]): T => items[Math.floor(random() * items.length)];
    const tabs = [await context.newPage(), await context.newPage()];
    for (const tab of tabs) await openApp(tab, "?learners=cart");
    const tree = await cornerTree();

    // What a user may expect: each tab's trees, each link's, and for each file its last change and dropped trees.
    const views = new Map(await Promise.all(tabs.map(async (tab) => [tab, await viewOf(tab)] as const)));
    const links: [string, View][] = [];
    const kept = new Map<Table, { view: View; trees: string[] }>();
    const tableOn = (tab: Page): Table => tableIn(views.get(tab) as View);
    const rowOf = async (tab: Page, { rows }: Table) =>
      (await savedWork(tab)).getByRole("listitem").filter({ hasText: `${rows} ×` });
    const noteChange = async (tab: Page): Promise<void> => {
      const view = await viewOf(tab);
      const table = tableIn(view);
      if (table.csv) kept.set(table, { view, trees: kept.get(table)?.trees ?? [] });
    };
    const expectAsLeft = async (tab: Page, table: Table): Promise<void> => {
      await shows(tab, table);
      await expect.poll(() => viewOf(tab)).toEqual(kept.get(table)?.view);
      expect((await ownTrees(tab)).sort()).toEqual(kept.get(table)?.trees.toSorted());
    };
    const expectLink = async (tab: Page, [link, view]: [string, View], isInPlace: boolean): Promise<void> => {
      const table = tableIn(view);
      if (!isInPlace) await tab.goto("about:blank");
      await tab.goto(link);
      const isLacking = table.csv && !kept.has(table);
      if (isLacking) {
        await expect(tab.getByRole("heading", { name: `This link needs ${table.name}` })).toBeVisible();
        await dropFile(tab, table.name, `${table.csv}`);
      }
      await expect.poll(() => viewOf(tab)).toEqual(view);
      if (isLacking) await noteChange(tab);
    };

    const steps: Record<string, (tab: Page) => Promise<unknown>> = {
      async drop(tab) {
        const table = pick(FILES.filter((file) => file !== tableOn(tab)));
        await loadCsv(tab, table.name, `${table.csv}`);
        await shows(tab, table);
        await (kept.has(table) ? expectAsLeft(tab, table) : noteChange(tab));
      },
      async sample(tab) {
        const table = pick(SAMPLES);
        await tab.getByRole("button", { name: table.label, exact: true }).click();
        await shows(tab, table);
      },
      async setting(tab) {
        const [address, column] = [tab.url(), pick(tableOn(tab).columns)];
        const target = tab.getByLabel("Target", { exact: true });
        const isTarget = (await target.inputValue()) === column;
        const changes = [
          async () => setDepth(tab, (Number(await tab.getByRole("slider").first().inputValue()) % 4) + 1),
          async () => tab.getByLabel("Seed").fill(`${Number(await tab.getByLabel("Seed").inputValue()) + 1}`),
          async () => {
            await tab.getByRole("button", { name: /^Rows are split/ }).click();
            await tab.getByLabel("Split rows").selectOption(/time=/.test(address) ? "at random" : "by time");
            await tab.keyboard.press("Escape");
          },
          () => inPreview(tab, (dialog) => dialog.getByRole("switch", { name: "Every row" }).click()),
        ];
        const ofColumn = [
          () => target.selectOption(column),
          () => inPreview(tab, (dialog) => dialog.getByLabel(`Use ${column}`, { exact: true }).click()),
        ];
        await pick(isTarget ? changes : [...changes, ...ofColumn])();
        await expect(tab).not.toHaveURL(address);
        await noteChange(tab);
      },
      async tree(tab) {
        const name = `tree ${random()}.json`;
        await loadCsv(tab, name, tree);
        await noteChange(tab);
        kept.get(tableOn(tab))?.trees.push(name);
      },
      async copy(tab) {
        links.push([tab.url(), views.get(tab) as View]);
      },
      async link(tab) {
        if (links.length > 0) await expectLink(tab, pick(links), random() < 0.5);
      },
      async reload(tab) {
        await tab.reload();
        expect(await viewOf(tab)).toEqual(views.get(tab));
      },
      async recent(tab) {
        const table = pick([...kept.keys()]);
        if (!table) return;
        await (await rowOf(tab, table)).getByRole("button", { name: /^Open/ }).click();
        await expectAsLeft(tab, table);
      },
      async forget(tab) {
        const gone = random() < 0.25 ? [...kept.keys()] : [pick([...kept.keys()])];
        if (!gone[0]) return;
        const isAll = gone.length > 1;
        if (isAll) await tab.getByRole("button", { name: "Forget my data" }).click();
        else await (await rowOf(tab, gone[0])).getByRole("button", { name: /^Forget/ }).click();
        await expect(tab.getByText("gone from this browser").last()).toBeVisible();
        await tab.keyboard.press("Escape");
        for (const table of gone) kept.delete(table);
        for (const each of tabs) {
          if (gone.includes(tableOn(each))) await shows(each, SAMPLES[0]);
          else if (isAll) await expect(each.getByRole("contentinfo")).not.toContainText("kept");
          else continue;
          views.set(each, await viewOf(each));
        }
      },
    };

    const often = [...Object.keys(steps), "drop", "setting", "setting", "copy", "link"];
    const taken: Record<string, number> = {};
    for (let count = 0; count < STEPS; count++) {
      const [name, [tab, other]] = [pick(often), pick([tabs, tabs.toReversed()])];
      taken[name] = (taken[name] ?? 0) + 1;
      await test.step(`${count}: ${name} in tab ${tabs.indexOf(tab)}`, async () => {
        await steps[name](tab);
        views.set(tab, await viewOf(tab));
        expect(await viewOf(other)).toEqual(views.get(other));
        const files = async () =>
          (await exchangeStorage(tab)).flatMap(([[kind], text]) => (kind === "file" ? [text] : []));
        await expect
          .poll(async () => new Set(await files()))
          .toEqual(new Set([...kept.keys()].map(({ csv }) => csv)));
      });
    }

    for (const link of links) await expectLink(tabs[0], link, false);
    for (const table of kept.keys()) {
      await (await rowOf(tabs[1], table)).getByRole("button", { name: /^Open/ }).click();
      await expectAsLeft(tabs[1], table);
    }
    test.info().annotations.push({ type: "steps", description: JSON.stringify(taken) });
  });
}
