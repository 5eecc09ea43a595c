// The other languages and the real databases are in engines/formulas.test.ts.
import Papa from "papaparse";
import { expect, test } from "vitest";
import { exportTree, fit, loadTree, predict, readTable, saveTree } from "../index.ts";
import { withFormulas } from "../table/formula/derive.ts";
import { formulaFile, formulaTrees, NO_VALUE, randomFormulas } from "./test-formulas.ts";

const [learned, text] = [formulaFile(200, 1), formulaFile(120, 2)];
const rows = Papa.parse(text, { header: true, skipEmptyLines: true }).data;
const load = (code) => new Function(`${code.replace("export function", "function")}; return predict;`)();

test.each([1, 2, 3])(
  "seed %i: a saved tree and its JavaScript compute what the table's column holds",
  async (seed) => {
    const derive = randomFormulas(40, seed);
    const { columns } = withFormulas(
      await readTable(text, { orders: { size: ["Low", "Medium", "High"] } }),
      derive,
    );
    const trees = await formulaTrees(learned, derive);
    expect(trees).toHaveLength(40);
    for (const [place, tree] of trees.entries()) {
      const { values, codes, formula } = columns.at(place - trees.length);
      const own = Array.from(values ?? codes, (value) =>
        Number.isNaN(value) || (codes && value < 0) ? NO_VALUE : value,
      );
      expect(predict(tree, await readTable(text, { like: tree })), formula).toEqual(own);
      expect(rows.map(load(exportTree(tree, "js"))), formula).toEqual(own);
    }
  },
);

test("a tree carries the formulas that it uses, with no label that they do not name", async () => {
  const derive = { wet: 'soil = "clay"', unused: 'soil = "it\'s" and a > 99' };
  const exclude = ["a", "b", "unit cost", "soil", "size", "member", "born", "seen"];
  const tree = await fit(await readTable(learned), {
    learner: "cart",
    target: "y",
    derive,
    exclude,
    maxDepth: 1,
  });
  expect(saveTree(tree)).toContain("clay");
  expect(saveTree(tree)).not.toMatch(/it's|tourbe/);
  expect(exportTree(tree, "rules")).toContain('"wet" is computed as "soil = "clay"".');
  expect(() => predict(tree, { rows: 0, columns: [] })).toThrow(/needs a column named "soil"/);

  const damaged = saveTree(tree).replace('soil = \\"clay\\"', "alert(1)");
  expect(() => loadTree(damaged)).toThrow(/damaged: the formula for "wet" is not sound/);
});

test("a formula or a filter cannot end an export's comment", async () => {
  const derive = { r: "b /\n a" };
  const options = {
    learner: "cart",
    target: "y",
    derive,
    where: "a > -9\nor b > 0",
    exclude: ["a", "b", "unit cost", "born", "seen"],
  };
  const tree = await fit(await readTable(learned), { ...options, maxDepth: 4 });
  expect(exportTree(tree, "sql")).toContain('-- It learned only from the rows where "a > -9\\nor b > 0"');
  expect(exportTree(tree, "python")).toContain('# "r" is computed as "b /\\n a".');
});
