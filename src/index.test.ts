import { expect, test } from "vitest";
import * as copse from "./index.ts";

const { drawTree, fitEnsemble, InputError, LEARNERS, predict, predictProbabilities, readTable } = copse;

const rows = Array.from({ length: 80 }, (_, row) => {
  const size = ((row * 37) % 80) + 0.5;
  return [`0${row % 4}`, size, size * 2 + (row % 3), size > 40 ? "large" : "small"];
});
const table = await readTable(`zone,size,price,kind\n${rows.join("\n")}`);
const kinds = rows.map((row) => row[3]);

test("the public names are these, and none may ever be removed", () => {
  expect(Object.keys(copse).sort().join(" ")).toBe(
    "InputError LEARNERS compare drawTree editTree exportTree fit fitEnsemble loadEnsemble loadModel loadTree nameLeaves predict " +
      "predictProbabilities readTable saveTree simplify",
  );
});

test.each(LEARNERS)("$id fits every row, and its tree predicts after a trip through JSON", async ({ id }) => {
  const tree = await copse.fit(table, { learner: id, target: "kind", maxDepth: 2, seed: 0, lambda: 0.01 });
  expect(tree.nodes[0].rows).toBe(80);
  expect(predict(JSON.parse(JSON.stringify(tree)), table)).toEqual(kinds);
});

test("the learner defaults to MetaTree for either task, and guesses are passed on", async () => {
  const warnings: string[] = [];
  const regression = await copse.fit(table, {
    target: "price",
    onWarning: (warning) => warnings.push(warning),
  });
  expect([(await copse.fit(table)).learner, regression.learner]).toEqual(["metatree", "metatree"]);
  expect(predict(regression, table)[0]).toBeTypeOf("number");
  expect(warnings.join()).toContain("price");
});

test.each([copse.fit, fitEnsemble])("%o passes on the table's own warnings", async (fit) => {
  const ragged = await readTable(
    `size,kind\n${rows.map((row) => `${row[1]},${row[3]}`).join("\n")}\n1,small,extra`,
  );
  const warnings: string[] = [];
  await fit(ragged, { learner: "cart", onWarning: (warning) => warnings.push(warning) });
  expect(ragged.warnings).not.toEqual([]);
  expect(warnings).toEqual(expect.arrayContaining(ragged.warnings));
});

test("an edit keeps a tree's weights and goal, and needs their column", async () => {
  const tree = await copse.fit(table, { learner: "cart", weight: "price", target: "kind" });
  const { nodes, weight, costs } = await copse.editTree(tree, table, { recount: true });
  expect([weight, nodes[0].weight, costs]).toEqual([
    "price",
    rows.reduce((sum, row) => sum + row[2], 0),
    undefined,
  ]);
  const without = { ...table, columns: table.columns.filter(({ name }) => name !== "price") };
  await expect(copse.editTree(tree, without, { recount: true })).rejects.toThrow(
    'weighs its rows by "price"',
  );
});

test("an option that the learner does not take is reported, as on the command line", async () => {
  const warnings: string[] = [];
  await copse.fit(table, { learner: "c45", alpha: 0.1, onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toContain('"alpha" had no effect: none of the chosen learners takes it.');
});

test("new data that cannot be converted names `like`, which then reads it", async () => {
  const versions = await readTable(`version,kind\n${"1.1,a\n1.10,b\nbeta,a\nnext,a\n".repeat(10)}`, {
    types: { version: "category" },
  });
  const tree = await copse.fit(versions, { learner: "cart" });
  const fresh = "version\n1.1\n1.10\n";
  const asNumbers = await readTable(fresh, { types: { version: "number" } });
  expect(() => predict(tree, asNumbers)).toThrow("like");
  expect(predict(tree, await readTable(fresh, { like: tree }))).toEqual(["a", "b"]);
});

test("an ensemble's probabilities are shares of its votes", async () => {
  const ensemble = await fitEnsemble(table, { learner: "id3", trees: 8, columnShare: 0.3 });
  const votes = ensemble.trees.filter((tree) => predict(tree, table)[0] === "small").length;
  expect(predictProbabilities(ensemble, table)[0]).toEqual([1 - votes / 8, votes / 8]);
});

test("a tree is drawn with no DOM", async () => {
  expect(await drawTree(await copse.fit(table, { learner: "cart" }), { title: "Sizes" })).toMatch(
    /<svg.*Sizes/s,
  );
});

test.each([
  [{ depth: 3 }, "maxDepth"],
  [{ trees: 5 }, "fitEnsemble"],
  [{ learner: "forest" }, "Choose from"],
  [{ maxDepth: -1 }, "depth"],
  [{ model: new Uint8Array(9) }, "model"],
])("%o is refused", async (options, message) => {
  const error = await copse.fit(table, options).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test("a forgotten await is named", async () => {
  await expect(copse.fit(readTable("a,b\n1,2"))).rejects.toThrow("await readTable");
});
