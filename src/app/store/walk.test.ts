// Random steps over two tabs, against a plain account of what the user did. COPSE_SEEDS=100 takes more walks.
import { afterEach, expect, test, vi } from "vitest";
import { randomIndex, seededRandom } from "../../core/random.ts";
import { fit, readTable } from "../../index.ts";
import { describeSetAside, targetChange } from "../../study/problem/changes.ts";
import { workbookOf } from "../../table/readers/test-files.ts";
import { forget } from "./forget.ts";
import { sheetOf } from "./project.ts";
import { atRest, closeAll, closeTab, openTab } from "./test-tabs.ts";
import { findSheet, openFile, openSaved, openSheet, reread } from "./ways-in.ts";

function rowsOf(count) {
  const random = seededRandom(count);
  const rows = Array.from({ length: count }, (_, row) => {
    const [a, b] = [random(), random()].map((value) => Math.floor(30 * value) + 0.5);
    return [
      (row * 7) % 23,
      a,
      b,
      random() < 0.5 ? "wet" : "dry",
      a + b > 40 * random() + 10 ? "high" : "low",
    ];
  });
  return [["day", "a", "b", "soil", "kind"], ...rows];
}

// Two share a name, and all share their columns, so that a swap would not fail by itself. Each is known by its rows.
const BOOK = new File([workbookOf({ Q3: rowsOf(43), Q4: rowsOf(44) })], "book.xlsx");
const TABLES = [
  ...["A.csv", "B.csv", "A.csv"].map((name, at) => ({
    rows: 40 + at,
    file: new File([rowsOf(40 + at).join("\n")], name),
  })),
  { rows: 43, file: BOOK, sheet: "Q3" },
  { rows: 44, file: BOOK, sheet: "Q4" },
];
const tree = await fit(await readTable(rowsOf(40).join("\n")), { learner: "cart" });
const LABELS = { kind: "high", soil: "wet" };

/** Each thing that the user can choose, as a tab has it. A cost and a hold-out count even while they are set aside. */
function choicesIn({ workspace: { state } }) {
  const { settings, table } = state;
  const { target, depth, seed, testShare, exclude = [], splitBy } = settings;
  const types = new Map(table.source.options?.types);
  const costFor = (other) => ({ ...settings, ...targetChange(settings, other) }).costs?.[LABELS[other]];
  return {
    ...{ target, depth, seed, testShare },
    byTime: splitBy?.column === "day" || describeSetAside(settings) !== undefined,
    everyRow: table.source.options?.everyRow,
    ...Object.fromEntries(
      ["a", "b"].flatMap((name) => [
        [`without ${name}`, exclude.includes(name)],
        [`type of ${name}`, types.get(name)],
      ]),
    ),
    ...Object.fromEntries(Object.keys(LABELS).map((name) => [`cost of ${name}`, costFor(name)])),
  };
}

const tableOn = (tab) => TABLES.find(({ rows }) => rows === tab.workspace.state.table?.info.rows);
const treesOn = (tab) =>
  tab
    .project()
    .trees.map(({ name }) => name)
    .sort();

afterEach(closeAll);
// The address is written at once, however fast the steps come.
let clock = 0;
vi.spyOn(performance, "now").mockImplementation(() => (clock += 400));

const SEEDS = Array.from({ length: Number(process.env.COPSE_SEEDS ?? 4) }, (_, seed) => seed);

test.each(SEEDS)("a setting changes only when the user changes it (seed %i)", async (seed) => {
  const random = seededRandom(seed);
  const pick = (items) => items[randomIndex(random, items.length)];
  const tabs = [await openTab(), await openTab()];
  /** What each tab should show, what each table should open with, and what each link was copied from. */
  const shown = tabs.map(choicesIn);
  const kept = new Map();
  const links = [];

  async function arrive(place, table, opening) {
    const { depth, seed, testShare } = shown[place];
    const before = treesOn(tabs[place]);
    expect(await opening).toBe(true);
    await atRest();
    expect(tableOn(tabs[place])).toBe(table);
    const fresh = {
      target: "kind",
      depth,
      seed,
      testShare,
      byTime: false,
      "without a": false,
      "without b": false,
    };
    if (!kept.has(table)) kept.set(table, { choices: fresh, trees: [] });
    const record = kept.get(table);
    shown[place] = { ...record.choices };
    // A tree may also have come along from the table before.
    expect(
      treesOn(tabs[place]).filter((name) => !before.includes(name) || record.trees.includes(name)),
    ).toEqual(record.trees.toSorted());
    record.trees = treesOn(tabs[place]);
    kept.delete(table);
    kept.set(table, record);
  }

  /** An address holds all but what is set aside, which comes from the table's record. */
  async function follow(place, { href, choices, table }) {
    closeTab(tabs[place]);
    tabs[place] = await openTab(href);
    const isSetAside = (key) =>
      key === "byTime" ? choices.target === "day" : /^cost/.test(key) && !key.endsWith(choices.target);
    const stored = kept.get(table);
    const remembered = Object.keys(choicesIn(tabs[place])).filter(isSetAside);
    shown[place] = { ...choices, ...Object.fromEntries(remembered.map((key) => [key, stored.choices[key]])) };
    expect([tableOn(tabs[place]), treesOn(tabs[place])]).toEqual([table, stored.trees.toSorted()]);
    touch(table);
  }

  function touch(table, change = {}) {
    const record = kept.get(table);
    kept.delete(table);
    kept.set(table, { ...record, choices: { ...record.choices, ...change } });
  }

  const linkOf = (place) => ({
    href: tabs[place].browser.location.href,
    choices: shown[place],
    table: tableOn(tabs[place]),
  });

  /** Each gives the choices that it changed, if it did. */
  const steps = {
    async drop(tab, place) {
      const { file } = pick(TABLES.filter((each) => each.file !== tableOn(tab)?.file));
      const table =
        [...kept.keys()].findLast((each) => each.file === file) ?? TABLES.find((each) => each.file === file);
      await arrive(place, table, openFile(tab, file));
    },
    async list(tab, place) {
      const table = pick([...kept.keys()].filter((each) => each !== tableOn(tab)));
      if (table)
        await arrive(
          place,
          table,
          openSaved(
            tab,
            tab.state.saved.find(({ shape }) => shape.rows === table.rows),
          ),
        );
    },
    async sheet(tab, place) {
      if (!tableOn(tab).sheet) return;
      const table = TABLES.find((each) => each.sheet && each !== tableOn(tab));
      const saved = await findSheet(tab.project().file, table.sheet);
      const inPreview = () =>
        reread(
          tab,
          { ...tab.workspace.state.table.source, options: { ...saved?.read, sheet: table.sheet } },
          {},
        );
      await arrive(place, table, random() < 0.5 ? openSheet(tab, table.sheet) : inPreview());
    },
    async number(tab, place) {
      const [key, values] = pick(
        Object.entries({ depth: [1, 2, 3], seed: [0, 1, 2], testShare: [0.2, 0.3] }),
      );
      const change = { [key]: pick(values.filter((value) => value !== shown[place][key])) };
      await tab.workspace.change(change);
      return change;
    },
    async target({ workspace }, place) {
      const target = pick(["kind", "soil", "day"].filter((name) => name !== shown[place].target));
      await workspace.change(targetChange(workspace.state.settings, target));
      return { target };
    },
    async holdOut(tab, place) {
      const { target, byTime } = shown[place];
      if (target === "day") return;
      await tab.workspace.change({ splitBy: byTime ? undefined : { kind: "time", column: "day" } });
      return { byTime: !byTime };
    },
    async cost(tab, place) {
      const [{ target }, cost] = [shown[place], 2 + random()];
      if (!LABELS[target]) return;
      await tab.workspace.change({ goal: undefined, costs: { [LABELS[target]]: cost } });
      return { [`cost of ${target}`]: cost };
    },
    async exclude(tab) {
      const [name, { exclude = [] }] = [pick(["a", "b"]), tab.workspace.state.settings];
      const isOut = !exclude.includes(name);
      await tab.workspace.change({
        exclude: isOut ? [...exclude, name] : exclude.filter((each) => each !== name),
      });
      return { [`without ${name}`]: isOut };
    },
    async correct(tab) {
      const { table, settings } = tab.workspace.state;
      const options = { ...table.source.options };
      const [name, types] = [pick(["a", "b"]), new Map(options.types)];
      const type = types.get(name) === "category" ? "number" : "category";
      const isType = random() < 0.7;
      if (isType) options.types = [...types.set(name, type)];
      else options.everyRow = options.everyRow ? undefined : true;
      expect(await reread(tab, { ...table.source, options }, settings)).toBe(true);
      return isType ? { [`type of ${name}`]: type } : { everyRow: options.everyRow };
    },
    async tree(tab) {
      const name = `tree ${random()}`;
      tab.workspace.addTree({ name, tree });
      kept.get(tableOn(tab)).trees.push(name);
      return {};
    },
    copy: async (_, place) => void links.push(linkOf(place)),
    reload: (_, place) => follow(place, linkOf(place)),
    async link(_, place) {
      const link = pick(links.filter(({ table }) => kept.has(table)));
      if (link) await follow(place, link);
    },
    async forget(tab) {
      const table = tableOn(tab);
      const places = [0, 1].filter((place) => tableOn(tabs[place]) === table);
      await forget(tab, tab.state.project);
      kept.delete(table);
      const isStillStored = [...kept.keys()].some(({ file }) => file === table.file);
      expect(tab.notices.store.getState().at(-1).text).toMatch(
        isStillStored ? /still stored/ : /gone from this browser/,
      );
      for (const place of places) {
        expect(tabs[place].state.project).toBeUndefined();
        await steps.drop(tabs[place], place);
      }
    },
  };

  for (const place of [0, 1]) await steps.drop(tabs[place], place);
  const often = [...Object.keys(steps), "number", "target", "target", "sheet", "correct"];
  for (let count = 0; count < 120; count++) {
    const [name, place] = [pick(often), pick([0, 1])];
    const change = await steps[name](tabs[place], place);
    await atRest();
    if (change) {
      shown[place] = { ...shown[place], ...change };
      touch(tableOn(tabs[place]), change);
    }
    expect(tabs.map(choicesIn), `step ${count}, ${name} in tab ${place}`).toEqual(shown);
    await tabs[0].listAgain();
    const listed = tabs[0].state.saved.map((saved) => [saved.shape.rows, sheetOf(saved)]);
    expect(listed.sort()).toEqual([...kept.keys()].map(({ rows, sheet }) => [rows, sheet]).sort());
  }
});
