import { Readable } from "node:stream";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { predictionsCsv } from "./predictions.ts";

const all = (chunks) => Readable.from(chunks).toArray();

/** One row for each class, in order. */
async function cellsFor(classes: string[], beside?, options?) {
  const values = Float64Array.from(classes.keys());
  const probabilities = (row: number) => classes.map((_, label) => Number(label === row));
  const csv = (
    await all(predictionsCsv({ values, classes, probabilities, warnings: [] }, beside, options))
  ).join("");
  return Papa.parse<string[]>(csv.slice(0, -1), { delimiter: ",", newline: "\n" }).data;
}

const firstColumn = (rows: string[][]) => rows.slice(1).map(([cell]) => cell);
const FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " \r=1", "＝1"];

test("a prediction comes first, then a probability for each class", async () => {
  expect(await cellsFor(["no", "yes"])).toEqual([
    ["prediction", "p(no)", "p(yes)"],
    ["no", "1", "0"],
    ["yes", "0", "1"],
  ]);
});

test("a formula gets an apostrophe, unless raw text is asked for", async () => {
  expect(firstColumn(await cellsFor(FORMULAS))).toEqual(FORMULAS.map((text) => `'${text}`));
  expect(firstColumn(await cellsFor(FORMULAS, undefined, { raw: true }))).toEqual(FORMULAS);
});

test("signed numbers, lone signs and awkward text come back unchanged", async () => {
  const labels = ["-1", "+2.5e3", "-5%", "-$1,200.50", "-", "+", "<=50K", 'a "b", c', "two\nlines", "a;=1"];
  expect(firstColumn(await cellsFor(labels))).toEqual(labels);
});

test("columns kept from the file are guarded too, and never take a prediction's name", async () => {
  const beside = { names: ["prediction", "=name"], batches: [[["-3", "=cell"]]] };
  expect(await cellsFor(["a"], beside)).toEqual([
    ["prediction", "p(a)", "prediction (2)", "'=name"],
    ["a", "1", "-3", "'=cell"],
  ]);
});

test("chunks join up with every row once", async () => {
  const values = Float64Array.from({ length: 50_000 }, (_, row) => -row - 0.5);
  const chunks = await all(predictionsCsv({ values, classes: [], answer: (row) => values[row] }));
  expect(chunks.length).toBeGreaterThan(2);
  expect(chunks.join("")).toBe(`prediction\n${values.join("\n")}\n`);
});
