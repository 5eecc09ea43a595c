import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { fit, predict, readTable } from "../index.ts";
import { targetOf } from "./infer/target.ts";
import { parquetOf, workbookOf } from "./readers/test-files.ts";
import { cellText, summarise } from "./summary.ts";

const shared = (path: string) => new URL(`../../../shared/${path}`, import.meta.url);
const cases = JSON.parse(readFileSync(shared("misreads/cases.json"), "utf8")).filter(
  ({ trainOn }) => !trainOn,
);

test.each(cases)("$file: $why", async ({ file, target, expect: wanted }) => {
  const table = await readTable(readFileSync(shared(`misreads/${file}`)));
  const byName = (key) => Object.fromEntries(summarise(table).map((column) => [column.name, column[key]]));
  const labels = predict(await fit(table, { learner: "cart", target, maxDepth: wanted.depth }), table);
  const truth = table.columns.find(({ name }) => name === target);
  const { task, classes } = targetOf(table, { target }).target;
  expect({
    ...{ rows: table.rows, task, classes, depth: wanted.depth },
    ...{ columns: byName("type"), levels: byName("distinct"), missing: byName("missing") },
    cartTrainAccuracy: labels.filter((label, row) => label === cellText(truth, row)).length / table.rows,
  }).toMatchObject(wanted);
});

const tables = readdirSync(shared("data/train"));
const textOf = (file) => String(gunzipSync(readFileSync(shared(`data/train/${file}`))));
const plainRows = (text) => Papa.parse<string[]>(text, { delimiter: ",", skipEmptyLines: true }).data;

/** Where a column has fewer different values than a plain parser finds, and why that is right. */
const EXCEPTIONS = {
  "bayesrules_hotel_bookings.csv.gz": {
    columns: ["country"],
    why: "NULL, as its database wrote it, is missing",
  },
  "dresses_sales.csv.gz": {
    columns: ["V2", "V3", "V5", "V6", "V7"],
    why: "typed by hand, with summer beside Summer",
  },
};

test.each(tables)("%s loses no row and no value that a plain parser finds", async (file) => {
  const text = textOf(file);
  const [, ...rows] = plainRows(text);
  const table = await readTable(text);
  expect(table.rows).toBe(rows.length);
  const poorer = table.columns.flatMap((column, place) => {
    // One number may be written in several ways.
    const value = (cell) => ("values" in column && !Number.isNaN(Number(cell)) ? Number(cell) : cell);
    const plain = new Set(
      rows.flatMap((cells) => (cells[place].trim() === "" ? [] : value(cells[place].trim()))),
    );
    const kept =
      "values" in column
        ? new Set(column.values.filter((value) => !Number.isNaN(value))).size
        : column.levels.length;
    return kept < plain.size ? column.name : [];
  });
  expect(poorer).toEqual(EXCEPTIONS[file]?.columns ?? []);
});

const TEN = tables.filter((_, place) => place % 24 === 1).slice(0, 10);

test.each(TEN)("%s gives the same trees from CSV, a workbook and Parquet", async (file) => {
  const [names, ...rows] = plainRows(textOf(file)).slice(0, 3000);
  const isNumbers = names.map((_, place) => rows.every((cells) => !Number.isNaN(Number(cells[place]))));
  const typed = rows.map((cells) =>
    cells.map((cell, place) => (cell === "" ? null : isNumbers[place] ? Number(cell) : cell)),
  );
  const files = [
    Papa.unparse([names, ...rows]),
    workbookOf({ Sheet1: [names, ...typed] }),
    parquetOf(
      names.map((name, place) => ({
        name,
        type: isNumbers[place] ? "DOUBLE" : "STRING",
        data: typed.map((cells) => cells[place]),
      })),
    ),
  ];
  const trees = [];
  for (const bytes of files) {
    const table = await readTable(bytes);
    trees.push(
      await Promise.all(
        ["cart", "c45", "tao"].map(
          async (learner) => (await fit(table, { learner, maxDepth: 4, target: "target" })).nodes,
        ),
      ),
    );
  }
  expect(trees[0][0].length).toBeGreaterThan(1);
  expect(trees.slice(1)).toEqual([trees[0], trees[0]]);
});
