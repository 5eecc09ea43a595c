import { expect, test } from "vitest";
import { seededRandom } from "../core/random.ts";
import { readTable, saveTree } from "../index.ts";
import { infoOf } from "../learners/learner.ts";
import { LEARNERS } from "../learners/registry.ts";
import { QUERIES } from "../runtime/workers/queries.ts";
import { randomEdit, WARD } from "../study/edit/test-edits.ts";
import { preparer } from "../study/problem/problem.ts";
import { cardOf } from "./card.ts";
import { addCopy, TreeEditor } from "./editor.ts";
import { Workspace } from "./workspace.ts";

/** An editor on a copy of CART's tree. Requests and answers are copied, as they are for a worker. */
async function setUp() {
  const table = await readTable(WARD.csv);
  const prepare = preparer(table);
  const asked = [];
  const query = async ({ name, problem, request }) => {
    asked.push(name);
    return structuredClone(await QUERIES[name](prepare(problem), structuredClone(request), { report() {} }));
  };
  const workspace = new Workspace({
    learners: async () => LEARNERS.map(infoOf),
    open: async (source) => ({ source, info: table, query, pause() {} }),
  });
  const settings = { learners: ["cart"], target: "outcome", exclude: ["stay"] };
  await workspace.open("ward.csv", { name: "ward.csv" }, settings);
  await workspace.settled();
  const [cart] = workspace.state.panels;
  const id = await addCopy(workspace, cart, cart.fitted.trial.tree);
  await workspace.settled();
  const fitted = () => workspace.state.panels.find((panel) => panel.id === id).fitted;
  return { workspace, cart, asked, fitted, editor: new TreeEditor(workspace, id) };
}

test.each([0, 1, 2])(
  "undo and redo restore every tree exactly, and a refusal is no step (seed %i)",
  async (seed) => {
    const { editor, fitted, workspace } = await setUp();
    const { comparison } = workspace.state;
    const random = seededRandom(seed);
    const present = () => [saveTree(fitted().trial.tree), fitted().trial.testScore];
    const versions = [present()];
    let place = 0;
    for (let step = 0; step < 80; step++) {
      const draw = random();
      if (draw < 0.2) {
        await editor.undo();
        place = Math.max(0, place - 1);
      } else if (draw < 0.3) {
        await editor.redo();
        place = Math.min(versions.length - 1, place + 1);
      } else {
        await editor.edit(randomEdit(random, fitted().trial.tree));
        const isMade = !editor.store.getState().outcome.isRefusal && present()[0] !== versions[place][0];
        if (isMade) versions.splice(++place, Infinity, present());
      }
      expect(present()).toEqual(versions[place]);
    }
    expect(place).toBeGreaterThan(3);
    expect(workspace.state.comparison).toBe(comparison);
  },
);

test("of a burst of previews only the last is tried, and none changes the tree", async () => {
  const { editor, fitted, asked } = await setUp();
  const before = fitted();
  asked.length = 0;
  await Promise.all([40, 41, 42].map((threshold) => editor.preview({ split: { column: "age", threshold } })));
  expect(editor.store.getState().preview.trial.tree.nodes[0].split.threshold).toBe(42);
  expect([asked.length, fitted(), editor.store.getState().past]).toEqual([1, before, []]);
});

test("a fresh copy is the repeat of its original, and not the other way round", async () => {
  const { panels } = (await setUp()).workspace.state;
  expect(panels.map((panel) => cardOf(panel, panels).sameAs)).toEqual(["CART", undefined]);
});

test("copies get names of their own, and outlast a change of the columns that they use", async () => {
  const { workspace, cart, fitted } = await setUp();
  await addCopy(workspace, cart, cart.fitted.trial.tree);
  const { tree, testScore } = fitted().trial;
  await workspace.change({ exclude: ["stay", tree.nodes[0].split.column] });
  await workspace.settled();
  expect(workspace.state.panels.map(({ label }) => label)).toEqual([
    "CART (edited)",
    "CART (edited 2)",
    "CART",
  ]);
  expect(fitted().trial).toMatchObject({ tree, testScore });
});
