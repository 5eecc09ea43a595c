import { DuckDBInstance } from "@duckdb/node-api";
import Papa from "papaparse";
import initSqlJs from "sql.js";
import { describe, expect, test } from "vitest";
import { exportTree, fit, predict, readTable } from "../index.ts";
import { FORMS } from "../table/table.ts";
import type { Tree } from "../tree/tree.ts";
import { notations } from "./test-notations.ts";

const [sqlite, duckdb, { text, trees }] = await Promise.all([
  initSqlJs(),
  DuckDBInstance.create(),
  notations(),
]);

const literal = (cell: string): string => `'${cell.replaceAll("'", "''")}'`;

function tableOf(csv: string): string {
  const [names, ...rows] = Papa.parse<string[]>(csv.trim()).data;
  return `DROP TABLE IF EXISTS data; CREATE TABLE data (${names.map((name) => `"${name}" TEXT`)});
    INSERT INTO data VALUES ${rows.map((cells) => `(${cells.map(literal)})`)};`;
}

const predictOf = async (tree: Tree) =>
  (await import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(exportTree(tree, "js"))}`))
    .predict;

const inSqlite = (csv: string, sql: string) =>
  new sqlite.Database().exec(tableOf(csv) + sql)[0].values.flat();

// Python takes the same rewrites as JavaScript. `npm run test:engines` runs it, and the other databases, on this table.
const ENGINES: Record<string, (tree: Tree, csv: string) => Promise<unknown[]>> = {
  SQLite: async (tree, csv) => inSqlite(csv, exportTree(tree, "sql")),
  async DuckDB(tree, csv) {
    const connection = await duckdb.connect();
    return (await connection.runAndReadAll(tableOf(csv) + exportTree(tree, "sql"))).getRows().flat();
  },
  JavaScript: async (tree, csv) => Papa.parse(csv.trim(), { header: true }).data.map(await predictOf(tree)),
};

const grown = async (header: string, low: string, high: string): Promise<Tree> =>
  fit(await readTable(`${header}\n${`${low}\n${high}\n`.repeat(3)}`), { learner: "cart", target: "y" });

test("the table has every form, and only its last columns are labels", () => {
  const schemas = Object.values(trees).map(({ columns }) => columns[0]);
  expect(new Set(schemas.flatMap(({ forms = [] }) => forms))).toEqual(new Set(FORMS));
  expect(
    schemas
      .filter(({ levels }) => levels)
      .map(({ name }) => name)
      .join(),
  ).toBe("answers,spaced,postcodes,pain,dotted");
});

describe.each(Object.entries(ENGINES))("%s", (_, run) => {
  test.each(Object.keys(trees))("gives predict's answers: %s", async (name) => {
    const tree = trees[name];
    const column = Papa.unparse(Papa.parse(text.trim(), { header: true }).data, {
      columns: [tree.columns[0].name, "y"],
    });
    expect(await run(tree, column)).toEqual(predict(tree, await readTable(column, { like: tree })));
  });

  test.each([
    ["5.5 m", "90 m", "70 mm", /plain number/],
    ["0:05:00", "0:30:00", "12:30", /minutes or in hours/],
    ["$5", "$90", "€70", /plain number/],
    ["1/20/2024", "3/20/2024", "13/3/2024", /ISO date/],
    ["2024-01-20 10:00", "2024-03-20 10:00", "2024-02-01 10:00+09:00", /has a time zone/],
  ])("having learned %s and %s, stops at %s", async (low, high, given, says) => {
    await expect(run(await grown("x,y", `${low},a`, `${high},b`), `x,y\n${given},a`)).rejects.toThrow(says);
  });

  test("gives a time without a zone the one offset that training had", async () => {
    const tree = await grown("x,y", "2024-01-01T10:00+09:00,a", "2024-01-01T12:00+09:00,b");
    expect(await run(tree, "x,y\n2024-01-01 10:30,a\n2024-01-01 11:30,b")).toEqual(["a", "b"]);
  });

  test("stops at a time without a zone where training's had summer time", async () => {
    const tree = await grown("x,y", "2024-01-01T10:00+01:00,a", "2024-07-01T12:00+02:00,b");
    tree.columns[0].zone = "Europe/Berlin";
    expect(await run(tree, "x,y\n2024-08-01 10:30+02:00,b")).toEqual(["b"]);
    await expect(run(tree, "x,y\n2024-08-01 10:30,b")).rejects.toThrow("lacks the time zone");
  });

  test("predicts a date as a date", async () => {
    const table = await readTable(`x,y\n${"1,2024-01-20\n2,2024-03-21\n".repeat(3)}`);
    const tree = await fit(table, { learner: "cart", target: "y", task: "regression" });
    expect(await run(tree, "x,y\n1,\n2,")).toEqual(["2024-01-20", "2024-03-21"]);
  });

  test("finds the second of two columns under the tree's name for it, and stops without it", async () => {
    const tree = await grown("x,x,y", "1,1,a", "1,2,b");
    expect(await run(tree, "x,x (2)\n2,1\n1,2")).toEqual(["a", "b"]);
    await expect(run(tree, "z,y\n1,a")).rejects.toThrow(/needs a column|No columns found/);
  });
});

test("a workbook's percentage is read as its loader's fraction, or as text", async () => {
  const tree = await grown("x,y", "10%,a", "30%,b");
  tree.columns[0].fractions = true;
  const predictRow = await predictOf(tree);
  expect([0.07, 0.29, "7%", "29"].map((x) => predictRow({ x }))).toEqual([..."abab"]);
  const load = "CREATE TABLE data (x); INSERT INTO data VALUES (0.07), (0.29), ('7%'), ('29');";
  expect(new sqlite.Database().exec(load + exportTree(tree, "sql"))[0].values.flat()).toEqual([..."abab"]);
});

test("DuckDB keeps the order of a large table whose header it has renamed", async () => {
  const connection = await duckdb.connect();
  await connection.run(
    "SET threads = 4; CREATE OR REPLACE TABLE data AS SELECT range AS x_1 FROM range(400000)",
  );
  const sql = exportTree(await grown("x,x,y", "1,0,a", "1,399999,b"), "sql", { dialect: "duckdb" });
  const [answers] = (await connection.runAndReadAll(sql)).getColumns();
  expect([answers.lastIndexOf("a"), answers.indexOf("b")]).toEqual([
    answers.indexOf("b") - 1,
    expect.closeTo(2e5, -5),
  ]);
});

test("JavaScript stops where a loader has kept only the last of two columns, and the tree needs the first", async () => {
  const predictRow = await predictOf(await grown("x,x,y", "1,1,a", "2,1,b"));
  expect(predictRow({ x: 2, x_1: 1 })).toBe("b");
  expect(() => predictRow({ x: 1 })).toThrow('first column named "x"');
});

test("JavaScript undoes a loader's reading of 5.833, and stops where 5 may have been 5.000", async () => {
  const predictRow = await predictOf(await grown("x;z;y", "5;1,5;a\n950;1,5;a", "2.000;1,5;b\n5.830;1,5;b"));
  expect([5.83, 950, 5830, "5"].map((x) => predictRow({ x }))).toEqual([..."baba"]);
  expect(() => predictRow({ x: 2 })).toThrow("as text");
});

test.each(["sql", "js", "python"] as const)(
  "%s reads a plain table with no rewriting, and quotes no note",
  async (format) => {
    expect(exportTree(await grown("x,y", "1.5,a", "2.5,b"), format)).not.toMatch(
      /rewrite|numeral|date\(|step_/,
    );
    expect(exportTree(trees.noted, format)).not.toContain("Ann");
  },
);
