import Papa from "papaparse";
import initSqlJs from "sql.js";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { shareInterval } from "../../evaluate/intervals.ts";
import { leavesCsv } from "../../export/leaves.ts";
import { toSql } from "../../export/sql/query.ts";
import { readTable } from "../../table/readers/read.ts";
import { simplify } from "../../tree/simplify.ts";
import type { Tree } from "../../tree/tree.ts";
import { fitPredictor } from "../compare/trial.ts";
import { type Prepared, tableRowsOf } from "../problem/problem.ts";
import { configureRequest, prepareRequest } from "../problem/request.ts";
import type { ProblemOptions } from "../problem/settings.ts";
import { tabulateLeaves } from "./leaves.ts";

const random = seededRandom(3);
const COLUMNS = ["age", "plan", "churn", "grade", "spend"];
const rows = Array.from({ length: 600 }, () => {
  const [age, plan] = [Math.round(20 + 50 * random()), ["basic", "plus", "pro"][Math.floor(3 * random())]];
  const risk = (age < 35 ? 0.3 : 0.04) * (plan === "basic" ? 2 : 1);
  const grade = ["a", "b", "c"][Math.floor(age / 25 + random()) % 3];
  const spend = Math.round(age * (plan === "pro" ? 3 : 1) + 40 * random());
  return [random() < 0.1 ? null : age, plan, random() < risk ? "yes" : "no", grade, spend];
});
const table = await readTable(Papa.unparse([COLUMNS, ...rows]));
const sqlite = await initSqlJs({ useOldExtensionFunctions: false });

async function grow(request: ProblemOptions, learner = "cart", from = table) {
  const prepared = prepareRequest(from, request);
  const [configuration] = configureRequest({ learners: [learner], maxDepth: 4, options: {} });
  return { prepared, tree: (await fitPredictor(configuration, prepared.train, {})) as Tree };
}

function csvOf(prepared: Prepared, tree: Tree) {
  const options = { header: true, dynamicTyping: true, skipEmptyLines: true };
  return Papa.parse<Record<string, number>>(leavesCsv(tabulateLeaves(prepared, tree)), options).data;
}

/** Runs a query over `scored`: the raw rows, each with its side and with the exported SQL's leaf and prediction. */
function query(prepared: Prepared, tree: Tree, sql: string) {
  const database = new sqlite.Database();
  database.run("CREATE TABLE data (age REAL, plan TEXT, churn TEXT, grade TEXT, spend REAL, side TEXT)");
  const heldOut = new Set(tableRowsOf(prepared, "test"));
  for (const [row, cells] of rows.entries())
    database.run("INSERT INTO data VALUES (?,?,?,?,?,?)", [...cells, heldOut.has(row) ? "test" : "train"]);
  const keep = [prepared.problem.target, "side"];
  database.run(`CREATE TABLE scored AS ${toSql(tree, { details: true, keep })}`);
  const [{ columns, values }] = database.exec(sql);
  return values.map((cells) => Object.fromEntries(columns.map((name, at) => [name, cells[at]])));
}

function expectAsInSql(prepared: Prepared, tree: Tree, sql: string) {
  const lines = csvOf(prepared, tree);
  const expected = query(prepared, tree, sql);
  expect(expected.length).toBeGreaterThan(3);
  for (const { leaf, side, ...figures } of expected) {
    const line = lines.find((line) => line.leaf === leaf);
    for (const [name, value] of Object.entries(figures))
      expect(line[`${side}_${name}`], `${name} of leaf ${leaf}`).toBeCloseTo(value, 9);
  }
}

describe.each([
  ["as grown", (tree: Tree) => tree],
  ["merged", simplify],
])("the CSV of a tree %s agrees with its SQL, run in SQLite", (_, shape) => {
  // C4.5 holds fractions of rows, which the table must not copy.
  test.each(["cart", "c45"])("on rates, lift and the share caught by %s", async (learner) => {
    const { prepared, tree } = await grow({ target: "churn", costs: "balanced" }, learner);
    expectAsInSql(
      prepared,
      shape(tree),
      `WITH counted AS (SELECT leaf, side, 1.0 * count(*) AS n, 1.0 * sum(churn = 'yes') AS k FROM scored GROUP BY 1, 2),
         ranked AS (SELECT leaf, row_number() OVER (ORDER BY k / n DESC, n DESC, leaf) AS place FROM counted WHERE side = 'train')
       SELECT leaf, side, n AS rows, k AS "rows(yes)", k / n AS rate,
         k / n / (sum(k) OVER whole / sum(n) OVER whole) AS lift,
         sum(n) OVER so_far / sum(n) OVER whole AS cumulative_rows,
         sum(k) OVER so_far / sum(k) OVER whole AS cumulative_caught
       FROM counted JOIN ranked USING (leaf)
       WINDOW whole AS (PARTITION BY side), so_far AS (PARTITION BY side ORDER BY place)`,
    );
  });

  test("on the share that is right, among three classes", async () => {
    const { prepared, tree } = await grow({ target: "grade" });
    const sql = `SELECT leaf, side, count(*) AS rows, avg(grade = prediction) AS rate FROM scored GROUP BY 1, 2`;
    expectAsInSql(prepared, shape(tree), sql);
  });

  test("on means and errors", async () => {
    const { prepared, tree } = await grow({ target: "spend" });
    expectAsInSql(
      prepared,
      shape(tree),
      `SELECT leaf, side, count(*) AS rows, avg(spend) AS mean, avg(abs(spend - prediction)) AS mae,
         sqrt(avg((spend - prediction) * (spend - prediction))) AS rmse FROM scored GROUP BY 1, 2`,
    );
  });
});

test("merging renumbers the leaves, and the riskiest come first", async () => {
  const { prepared, tree } = await grow({ target: "churn", costs: "balanced" });
  const [whole, merged] = [tree, simplify(tree)].map((each) => csvOf(prepared, each));
  expect(merged.length).toBeLessThan(whole.length);
  const rates = whole.map((line) => line.train_rate);
  expect(rates).toEqual(rates.toSorted((a, b) => b - a));
  for (const { test_rows, test_rate, test_rate_low, test_rate_high } of merged.filter(
    (line) => line.test_rows > 0,
  ))
    expect({ low: test_rate_low, high: test_rate_high }).toEqual(shareInterval(test_rate, test_rows));
});

/** One leaf over the given values of the target, none held out. */
async function loneLeaf(values: string[], request: ProblemOptions = {}) {
  const from = await readTable(Papa.unparse([["x", "y"], ...values.map((value) => ["same", value])]));
  const { prepared, tree } = await grow({ target: "y", testShare: 0, ...request }, "cart", from);
  return csvOf(prepared, tree)[0];
}

// Newcombe, "Two-sided confidence intervals for the single proportion" (1998), the score method.
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [1, 29, 0.0061, 0.1718],
])("%i of %i has Wilson's published interval", async (hits, total, low, high) => {
  const line = await loneLeaf(Array.from({ length: total }, (_, row) => (row < hits ? "yes" : "no")));
  expect([line.train_rate_low, line.train_rate_high]).toEqual([
    expect.closeTo(low, 4),
    expect.closeTo(high, 4),
  ]);
});

test("a mean has Student's interval, and a date's is written as dates", async () => {
  // 3 ± 2.7764 × √(2.5 / 5)
  const line = await loneLeaf(["1", "2", "3", "4", "5"], { task: "regression" });
  expect([line.train_mean_low, line.train_mean_high]).toEqual([
    expect.closeTo(1.0368, 4),
    expect.closeTo(4.9632, 4),
  ]);
  expect(await loneLeaf(["2024-03-01", "2024-03-05"], { task: "regression" })).toMatchObject({
    rule: "all rows",
    train_mean: "2024-03-03",
    train_rmse_days: 2,
  });
});

test("a leaf that no held-out row reaches has no figures for them", async () => {
  const { prepared, tree } = await grow({ target: "spend", testShare: 0.01 });
  const empty = csvOf(prepared, tree).find((line) => line.test_rows === 0);
  expect(empty).toMatchObject({ test_mean: null, test_mean_low: null, test_rmse: null, test_mae: null });
});

test("a spreadsheet runs neither a rule nor a class", async () => {
  const from = await readTable(`=A1,y\n${"1,@no\n2,=yes()\n".repeat(10)}`);
  const { prepared, tree } = await grow({ target: "y", testShare: 0 }, "cart", from);
  expect(
    csvOf(prepared, tree)
      .map(({ rule, prediction }) => [rule, prediction])
      .sort(),
  ).toEqual([
    ["'=A1 > 1.5", "'=yes()"],
    ["'=A1 ≤ 1.5", "'@no"],
  ]);
});
