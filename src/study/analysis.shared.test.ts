import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cart } from "../learners/greedy/cart/cart.ts";
import { readTable } from "../table/readers/read.ts";
import { planFolds, scoreFold, scoreHeldOut } from "./compare/jobs.ts";
import { findErrors, readRow } from "./inspect/examining.ts";
import { mapTree } from "./inspect/mapping.ts";
import { preparer } from "./problem/problem.ts";

const folder = new URL("../../../shared/cases/", import.meta.url);
const usable = JSON.parse(readFileSync(new URL("cases.json", folder), "utf8")).filter(
  ({ expect }) => !expect.refused,
);
const options = { maxDepth: 3, seed: 0 };

test.each(usable)("every analysis of $file gives finite figures", async ({ file, target }) => {
  const table = await readTable(readFileSync(new URL(file, folder)));
  const problem = { target: target ?? table.columns.at(-1).name, testShare: 0.3, seed: 0 };
  const prepared = preparer(table)(problem);
  const { train, test } = prepared;
  const trees = [await cart.fit(train, options)];

  const { folds } = planFolds(prepared);
  const cards = await scoreHeldOut(prepared, trees, {});
  for (let fold = 0; fold < folds; fold++)
    cards.push((await scoreFold(prepared, { learner: cart, options, fold }, {})).test);
  expect(cards.filter(({ score }) => !Number.isFinite(score))).toEqual([]);

  const [{ confusion, sample }] = findErrors(prepared, { side: "test", trees });
  expect(sample?.length ?? confusion.flat().reduce((sum, count) => sum + count)).toBe(test.rows);
  expect(readRow(prepared, { columns: [] }).side).toBe("test");

  const columns = train.features.map(({ schema }) => schema.name);
  for (const y of columns.slice(1, 5)) {
    const { regions } = mapTree(prepared, { tree: trees[0], x: columns[0], y });
    expect(
      [...regions.xEdges, ...regions.yEdges, ...regions.predicted].filter((value) => !Number.isFinite(value)),
    ).toEqual([]);
  }
});
