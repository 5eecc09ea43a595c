import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readTable } from "../table/readers/read.ts";
import { loadEnsemble, loadTree } from "./file.ts";
import { predict, predictProbabilities, predictTable } from "./predict.ts";

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const tree = loadTree(fixture("format-1-classes.json"));
const table = await readTable(fixture("plants.csv"), { like: tree });

test("probabilities are weighted shares of the leaf, or of its parent where no row reached it", () => {
  const probabilities = predictProbabilities(tree, table);
  expect(probabilities[0]).toEqual([1, 0]);
  expect(probabilities[1]).toEqual([1 / 7, 6 / 7]);
  expect(probabilities[5]).toEqual([20 / 28, 8 / 28]);
});

test("missing values and unseen categories are counted for each column", () => {
  expect(predictTable(tree, table).warnings).toEqual([
    expect.stringContaining('"height" is missing in 1 row'),
    expect.stringContaining('"soil" has an unseen category (chalk) in 1 row'),
    expect.stringContaining('"soil" is missing in 1 row'),
    expect.stringContaining('"planted" is missing in 1 row'),
  ]);
});

test("a column that the splits use is named when it is absent", async () => {
  const without = await readTable("planted,height\n01/03/2020,10\n", { like: tree });
  expect(() => predict(tree, without)).toThrow('"soil"');
});

test("regression has no probabilities", () => {
  expect(() => predictProbabilities(loadEnsemble(fixture("format-1-ensemble.json")), table)).toThrow(
    "no classes",
  );
});
