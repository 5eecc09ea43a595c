import { afterEach, expect, test, vi } from "vitest";
import { fit, readTable } from "../../index.ts";
import { leavesChange, targetChange } from "../../study/problem/changes.ts";
import { workbookOf } from "../../table/readers/test-files.ts";
import { followAddress } from "./follow-link.ts";
import { forget } from "./forget.ts";
import { open } from "./open.ts";
import { hold } from "./project.ts";
import { listProjects, storeProject } from "./storage.ts";
import { atRest, closeAll, openTab } from "./test-tabs.ts";
import { offerFile, openFile, openSheet, reread } from "./ways-in.ts";

afterEach(closeAll);

const rowsOf = (count, names = ["height", "soil", "kind"]) => [
  names,
  ...Array.from({ length: count }, (_, row) => {
    const height = ((row * 37) % count) + 0.5;
    return [height, ["clay", "loam", "sand"][row % 3], height > count / 2 ? "tall" : "short"].slice(
      0,
      names.length,
    );
  }),
];
const csv = (name, rows) => new File([rows.join("\n")], name);
const PLANTS = csv("plants.csv", rowsOf(200));
const RARE = csv("rare.csv", [
  ["fraud", "x", "soil"],
  ...rowsOf(60)
    .slice(1)
    .map(([x, soil], row) => [row % 10 ? "no" : "yes", x, soil]),
]);
const tree = await fit(await readTable(PLANTS), { learner: "cart" });

const noticesOf = (tab) => tab.notices.store.getState().map(({ text }) => text);
const settingsOf = (tab) => tab.workspace.state.settings;

async function tabWith(file, query) {
  const tab = await openTab(query);
  await openFile(tab, file);
  await atRest();
  return tab;
}

async function openStored(file, settings) {
  const tab = await openTab();
  const project = { file: await hold(file.name, file), settings };
  await open(tab, undefined, () => ({ project, origin: "record" }));
  return tab;
}

test("stored settings that state no target or goal mean the last column, and accuracy", async () => {
  const tab = await openStored(RARE, { setAside: [["fraud", {}]] });
  expect(settingsOf(tab)).toMatchObject({ target: "soil", goal: undefined });
  await tab.workspace.change(targetChange(settingsOf(tab), "fraud"));
  expect(tab.workspace.state.study.metric).toBe("accuracy");
  expect(settingsOf(await openStored(RARE, { target: "fraud" }))).toMatchObject({
    goal: "accuracy",
    costs: undefined,
  });
});

test("stored settings that name a column which only an earlier release read still apply", async () => {
  const tab = await openStored(PLANTS, { target: "kind", exclude: ["index", "soil"], include: ["index"] });
  expect(settingsOf(tab)).toMatchObject({ exclude: ["soil"], include: [] });
});

test("settings for another table give way, with the reason, until the next change", async () => {
  const tab = await openStored(PLANTS, { target: "price", depth: 1 });
  expect(settingsOf(tab)).toMatchObject({ target: "kind", depth: 1 });
  expect(noticesOf(tab)).toEqual([expect.stringMatching(/do not suit plants.csv.*"price"/)]);
  await tab.workspace.change({ depth: 3 });
  expect(noticesOf(tab)).toEqual([]);
});

test("an earlier release's record is left as it is until its first change, which brings it up to date", async () => {
  const settings = { target: "kind", options: { cart: { balanced: true } } };
  await storeProject({ file: await hold("plants.csv", PLANTS), settings }, { isFirst: true, format: 2 });
  const tab = await openTab("");
  expect(noticesOf(tab)).toEqual([expect.stringContaining("Treat the classes alike")]);
  expect(await listProjects()).toMatchObject([{ format: 2, settings }]);
  await tab.workspace.change({ depth: 1 });
  const [saved] = await listProjects();
  expect([saved.format, saved.settings.costs, saved.settings.options]).toEqual([3, "balanced", { cart: {} }]);
});

test("a sheet is saved once however it is reached, and keeps its tree", async () => {
  const tab = await tabWith(
    new File([workbookOf({ Q3: rowsOf(40), Q4: rowsOf(50, ["x", "y"]) })], "book.xlsx"),
  );
  tab.workspace.addTree({ name: "mine", tree });
  await openSheet(tab, "Q4");
  expect(tab.project().trees).toEqual([]);
  await reread(tab, { ...tab.workspace.state.table.source, options: { sheet: "Q3" } }, {});
  expect(tab.project().trees).toMatchObject([{ name: "mine" }]);
  expect(await listProjects()).toHaveLength(2);

  await forget(
    tab,
    (await listProjects()).find(({ shape }) => shape.sheet === "Q4"),
  );
  expect(noticesOf(tab).at(-1)).toMatch(/sheet "Q4" of book.xlsx are gone.*still stored.*sheet "Q3"/);
});

test("size limits go on only to a table that is like theirs, and large enough", async () => {
  const tab = await tabWith(PLANTS, "?sample=xor&learners=cart&depth=3");
  await tab.workspace.change({ minLeaf: 30, ...leavesChange(settingsOf(tab), 5, true) });
  await openFile(tab, csv("more.csv", rowsOf(300)));
  expect(settingsOf(tab)).toMatchObject({ minLeaf: 30, maxLeaves: 5 });
  await openFile(tab, csv("few.csv", rowsOf(50)));
  expect([settingsOf(tab).minLeaf, ...noticesOf(tab)]).toEqual([
    undefined,
    expect.stringMatching(/too small for leaves of 30/),
  ]);
  await tab.workspace.change({ minLeaf: 10 });
  await openFile(tab, csv("other.csv", rowsOf(300, ["x", "y", "z"])));
  expect(settingsOf(tab)).toMatchObject({ minLeaf: undefined, maxLeaves: undefined, depth: 3 });
});

test("a link that names no table keeps its limits for the first file", async () => {
  await tabWith(PLANTS);
  const tab = await tabWith(RARE, "?learners=cart&max-leaves=3");
  expect(settingsOf(tab).maxLeaves).toBe(3);
});

test("a file that a dropped tree can predict asks what it is for, and the tree stays", async () => {
  const tab = await openTab();
  tab.workspace.addTree({ name: "mine.json", tree });
  expect(await offerFile(tab, csv("new.csv", rowsOf(30, ["height", "soil"])))).toBe(false);
  expect([tab.state.dialog.kind, tab.project().sample, tab.project().trees.length]).toEqual([
    "second",
    "xor",
    1,
  ]);
});

test("a likely target with one class is passed over with a word", async () => {
  const tab = await tabWith(
    csv(
      "a.csv",
      rowsOf(40).map((row, at) => [...row, at ? "no" : "churned"]),
    ),
  );
  expect(tab.workspace.state.guess.passedOver).toMatch(
    /"churned" looks like the target, but has the same value/,
  );
});

test("a link in an open tab takes nothing over from the page, and stores nothing", async () => {
  const tab = await tabWith(PLANTS);
  const { href } = tab.browser.location;
  await tab.workspace.change({ minLeaf: 9, learners: ["id3"] });
  tab.browser.location.href = href.replace("learners=cart", "seed=4");
  await followAddress(tab);
  expect(settingsOf(tab)).toMatchObject({ minLeaf: undefined, learners: undefined, seed: 4 });
  expect(await listProjects()).toMatchObject([{ settings: { minLeaf: 9, seed: 0 } }]);
});

test("the browser is asked to keep the storage once there is work in it", async () => {
  const persist = vi.fn();
  const tab = await openTab(undefined, persist);
  await tab.workspace.change({ depth: 1 });
  await atRest();
  expect(persist).not.toHaveBeenCalled();
  await openFile(tab, PLANTS);
  await vi.waitFor(() => expect(persist).toHaveBeenCalledOnce());
});
