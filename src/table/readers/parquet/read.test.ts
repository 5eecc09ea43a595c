import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { findColumn } from "../../find-column.ts";
import { cellText } from "../../summary.ts";
import { readTable } from "../read.ts";
import { parquetOf } from "../test-files.ts";
import { shortenFloats } from "./floats.ts";
import { periodStarts } from "./periods.ts";

/** Written by pandas, in `released/awkward_files.py`. */
const written = (file) =>
  readTable(readFileSync(new URL(`../../../../released/fixtures/6e43076/awkward/${file}`, import.meta.url)));
const table = await written("pandas.parquet");

test.each([
  ["wait", "number", "0:00:00.5", "0:10:30.5"],
  ["stay", "number", "0:00:00", "7:00:00"],
  ["period Y", "date", "2024-01-01", "2031-01-01"],
  ["period Y-JUN", "date", "2023-07-01", "2030-07-01"],
  ["period Q", "date", "2024-01-01", "2025-10-01"],
  ["period M", "date", "2024-03-01", "2024-10-01"],
  ["period W", "date", "2024-03-04", "2024-04-22"],
  ["period W-WED", "date", "2024-02-29", "2024-04-18"],
  ["period D", "date", "2024-03-06", "2024-03-13"],
  ["period h", "date", "2024-03-06", "2024-03-06T07:00:00Z"],
  ["at", "date", "2024-03-09T17:00:00Z", "2024-03-10T07:00:00Z"],
  ["dose", "number", "0.2", "0.9"],
  ["half", "number", "0.2", "0.9"],
  ["account", "category", "1000000000000000000000000000000", "1000000000000000000000000000002"],
  ["share", "number", "0.1", "0.17"],
  ["depth", "number", "", "7"],
])("pandas' %s is a %s, and starts with %s and %s", (name, type, ...cells) => {
  const column = findColumn(table, name);
  expect([column.type, cellText(column, 0), cellText(column, 1)]).toEqual([type, ...cells]);
});

test("a category keeps its order, and a time its zone", () => {
  expect(findColumn(table, "stage")).toMatchObject({
    ordered: true,
    levels: ["seed", "sprout", "bud", "bloom"],
  });
  expect(findColumn(table, "at")).toMatchObject({ zoned: true, zone: "America/New_York" });
});

test("bytes and an index without a name are left out, and an index with a name comes first", async () => {
  const names = table.columns.map(({ name }) => name);
  expect([names.includes("digest"), names.at(-1)]).toEqual([false, "y"]);
  expect(table.warnings.join()).toMatch(/Left out "digest".*Left out pandas' index/);
  expect((await written("named-index.parquet")).columns.map(({ name }) => name)).toEqual([
    "visit",
    "dose",
    "y",
  ]);
});

test("business days skip the weekend", () => {
  const days = [-4, 0, 1, 2].map((count) => new Date(periodStarts("B")(count)).toISOString().slice(0, 10));
  expect(days).toEqual(["1969-12-26", "1970-01-01", "1970-01-02", "1970-01-05"]);
});

test.each([
  ["x", (row) => (row * 1.37).toFixed(2), "number"],
  ["x", (row) => String(18 + row), "number"],
  ["visits", (row) => String(row % 3), "number"],
  ["x", (row) => String(row % 3), "category"],
  ["x", (row) => String(10115 + (row % 15)), "category"],
  ["icd9", (row) => `250.${row % 15}`, "category"],
])("digits stored as text under %s are a measurement or a code (%#)", async (name, cell, type) => {
  const data = Array.from({ length: 40 }, (_, row) => cell(row));
  expect((await readTable(parquetOf([{ name, type: "STRING", data }]))).columns[0].type).toBe(type);
});

test("a 32-bit float is the shortest decimal that gives it", () => {
  const isShortest = fc.property(
    fc.integer({ min: -1e9, max: 1e9 }),
    fc.integer({ min: -30, max: -1 }),
    (digits, power) => {
      const value = Math.fround(Number(`${digits}e${power}`));
      fc.pre(!Number.isInteger(value));
      const slowly = [1, 2, 3, 4, 5, 6, 7, 8, 9].find(
        (length) => Math.fround(Number(value.toPrecision(length))) === value,
      );
      const [found] = shortenFloats(Float64Array.of(value), 32);
      expect([Math.fround(found), Number(found.toPrecision(slowly))]).toEqual([value, found]);
    },
  );
  fc.assert(isShortest, { seed: 1, numRuns: 2000 });
});
