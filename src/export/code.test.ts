import { DuckDBInstance } from "@duckdb/node-api";
import { loadPyodide } from "pyodide";
import initSqlJs from "sql.js";
import { describe, expect, test } from "vitest";
import { fit, readTable } from "../index.ts";
import { LEARNERS } from "../learners/registry.ts";
import type { Dataset, Feature } from "../table/dataset.ts";
import { assembleTree, type Draft } from "../tree/assemble.ts";
import { predictValues } from "../tree/outputs.ts";
import { awkwardData, randomTree, zigzagTree } from "../tree/test-trees.ts";
import type { Tree } from "../tree/tree.ts";
import { toJavaScript } from "./javascript.ts";
import { toPython } from "./python.ts";
import { toSql } from "./sql/query.ts";

// A zone with an odd offset shows up any export that reads a time as local.
process.env.TZ = "Asia/Kathmandu";

const [sqlite, duckdb, python] = await Promise.all([initSqlJs(), DuckDBInstance.create(), loadPyodide()]);

/** A cell as a clean value. Dates take turns through the ISO spellings. */
function clean({ schema, values }: Feature, row: number) {
  const value = values[row];
  if (Number.isNaN(value)) return null;
  if (schema.type !== "date") return schema.levels?.[value] ?? value;
  const iso = new Date(value).toISOString();
  const shortest = iso.replace(/(T00:00:00\.000|:00\.000|\.000)?Z$/, "");
  return [iso, shortest, shortest.replace("T", " "), iso.replace(".000", "").replace("Z", "+00:00")][row % 4];
}

const cellsOf = (data: Dataset) =>
  Array.from({ length: data.rows }, (_, row) => data.features.map((feature) => clean(feature, row)));

function createTable({ features }: Dataset, dateType: string) {
  const types = { number: "DOUBLE", date: dateType, category: "TEXT", text: "TEXT" };
  const columns = features.map(
    ({ schema }) => `"${schema.name.replaceAll('"', '""')}" ${types[schema.type]}`,
  );
  return `CREATE TABLE data (${columns.join(", ")})`;
}

function inDuckDb(dateType: string) {
  return async (trees: Tree[], data: Dataset) => {
    const connection = await duckdb.connect();
    await connection.run(`SET TimeZone = 'UTC'; DROP TABLE IF EXISTS data; ${createTable(data, dateType)}`);
    const literal = (cell) => (cell === null ? "NULL" : `'${String(cell).replaceAll("'", "''")}'`);
    const rows = cellsOf(data).map((cells) => `(${cells.map(literal).join(", ")})`);
    await connection.run(`INSERT INTO data VALUES ${rows.join(", ")}`);
    await connection.run("SET TimeZone = 'Etc/GMT-9'");
    const results = [];
    for (const tree of trees) {
      results.push(
        (await connection.runAndReadAll(toSql(tree))).getRowObjects().map((row) => row.prediction),
      );
    }
    return results;
  };
}

const ENGINES: Record<string, (trees: Tree[], data: Dataset) => Promise<unknown[][]>> = {
  async SQLite(trees, data) {
    const database = new sqlite.Database();
    database.run(createTable(data, "TEXT"));
    for (const cells of cellsOf(data))
      database.run(`INSERT INTO data VALUES (${cells.map(() => "?")})`, cells);
    return trees.map((tree) => database.exec(toSql(tree))[0].values.flat());
  },
  "DuckDB with dates as text": inDuckDb("TEXT"),
  "DuckDB with timestamps": inDuckDb("TIMESTAMP"),
  "DuckDB with zoned timestamps": inDuckDb("TIMESTAMPTZ"),
  async JavaScript(trees, data) {
    const names = data.features.map(({ schema }) => schema.name);
    const rows = cellsOf(data).map((cells) => Object.fromEntries(cells.map((cell, i) => [names[i], cell])));
    return Promise.all(trees.map(async (tree) => rows.map(await importPredict(tree))));
  },
  async Python(trees, data) {
    const predictAll = python.runPython(`
import json
def predict_all(source, names, rows):
    module = {}
    exec(source, module)
    return json.dumps([module["predict"](dict(zip(json.loads(names), row))) for row in json.loads(rows)])
predict_all`);
    const names = JSON.stringify(data.features.map(({ schema }) => schema.name));
    const rows = JSON.stringify(cellsOf(data), (_, cell) => (Math.abs(cell) === Infinity ? `${cell}` : cell));
    return trees.map((tree) =>
      JSON.parse(predictAll(toPython(tree), names, rows.replace(/"(-?Infinity)"/g, "$1"))),
    );
  },
};

async function importPredict(tree: Tree) {
  const source = Buffer.from(toJavaScript(tree)).toString("base64");
  return (await import(/* @vite-ignore */ `data:text/javascript;base64,${source}`)).predict;
}

function ownPredictions(tree: Tree, data: Dataset) {
  return Array.from(predictValues(tree, data.features, data.rows), (value) =>
    tree.task === "regression" ? value : tree.classes[value],
  );
}

const learnedFrom = awkwardData("classification", 200);
const learned = await Promise.all(
  LEARNERS.filter(({ needsModel }) => !needsModel).map((learner) =>
    learner.fit(learnedFrom, { maxDepth: 3, seed: 0, effort: 2 }),
  ),
);

describe.each(Object.entries(ENGINES))("%s", (_, run) => {
  test("gives the class of each learner's tree", async () => {
    expect(await run(learned, learnedFrom)).toEqual(learned.map((tree) => ownPredictions(tree, learnedFrom)));
  });

  test("gives the tree's own class on every row, through every kind of split", async () => {
    const data = awkwardData("classification", 300);
    const trees = Array.from({ length: 24 }, (_, seed) => randomTree(data, seed % 6, seed));
    expect(await run(trees, data)).toEqual(trees.map((tree) => ownPredictions(tree, data)));
  });

  test("gives the tree's own number on every row, from constant and linear leaves", async () => {
    const data = awkwardData("regression", 300);
    const trees = Array.from({ length: 12 }, (_, seed) => randomTree(data, seed % 4, seed));
    expect(await run(trees, data)).toEqual(trees.map((tree) => ownPredictions(tree, data)));
  });

  test("reads a date in a sum to the millisecond", async () => {
    const data = awkwardData("regression", 400);
    const trees = data.features
      .filter(({ schema }) => schema.type === "date")
      .map(({ schema }) => {
        const linear = { intercept: 0, terms: [{ column: schema.name, weight: 1, fill: 7 }] };
        return assembleTree({ linear }, data, { learner: "dates", options: {} });
      });
    expect(await run(trees, data)).toEqual(trees.map((tree) => ownPredictions(tree, data)));
  });

  test("runs a tree 3,000 splits deep", async () => {
    const { tree, data } = zigzagTree(3000);
    expect(await run([tree], data)).toEqual([[...data.features[0].values]]);
  });
});

test("a balanced tree nests no deeper than its depth, and a chain not at all", () => {
  const { tree, data } = zigzagTree(255);
  const halve = (low: number, high: number): Draft => {
    if (high - low === 1) return {};
    const middle = (low + high) / 2;
    const split = { kind: "threshold", column: "x", threshold: middle - 0.5, missing: 0 } as const;
    return { split, children: [halve(low, middle), halve(middle, high)] };
  };
  const nesting = (tree: Tree) =>
    Math.max(
      ...toPython(tree)
        .split("\n\n\n")[1]
        .split("\n")
        .map((line) => line.search(/\S/)),
    ) /
      4 -
    1;
  expect(nesting(assembleTree(halve(0, 256), data, tree))).toBe(8);
  expect(nesting(tree)).toBe(1);
});

test("SQLite refuses a table that lacks a column, in place of comparing its name", () => {
  const database = new sqlite.Database();
  database.run("CREATE TABLE data (other DOUBLE)");
  expect(() => database.exec(toSql(zigzagTree(1).tree))).toThrow("no such column");
});

test("JavaScript takes a Map, and refuses an absent key or a value that is not clean", async () => {
  const predict = await importPredict(zigzagTree(1).tree);
  expect([predict(new Map([["x", 1]])), predict({ x: undefined })]).toEqual([1, 0]);
  expect(() => predict({})).toThrow("needs a column named x");
  expect(() => predict({ x: "1,200" })).toThrow("Not a plain number: 1,200");
});

test("SQLite reads a table of text, as .import makes it, and stops at a number that it cannot read", async () => {
  const text = "spend,member,y\n9,TRUE,a\n20,TRUE,a\n100,TRUE,b\nn/a,TRUE,b\n9,FALSE,c\n100,false,c\n";
  const table = await readTable(text);
  const tree = await fit(table, { learner: "cart" });
  const database = new sqlite.Database();
  database.run("CREATE TABLE data (spend TEXT, member, y)");
  for (const line of text.trim().split("\n").slice(1))
    database.run("INSERT INTO data VALUES (?, ?, ?)", line.split(","));
  const run = () => database.exec(toSql(tree))[0].values.flat();
  expect(run()).toEqual([..."aabbcc"]);
  database.run("UPDATE data SET member = (member = 'TRUE')");
  expect(run()).toEqual([..."aabbcc"]);
  database.run("UPDATE data SET spend = '1,200'");
  expect(run).toThrow('"spend" is not a plain number: 1,200');
});

test("JavaScript finds a column whose name has a byte order mark or another case", async () => {
  const predict = await importPredict(zigzagTree(1).tree);
  expect([predict({ "\ufeffx": 1 }), predict({ X: 1 })]).toEqual([1, 1]);
});

test("JavaScript can stand inside a script element", () => {
  const source = toJavaScript(randomTree(awkwardData("classification", 300), 5, 5));
  expect(source).toContain("script>");
  expect(source).not.toMatch(/<\/script|<!--/);
});
