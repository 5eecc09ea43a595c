import { Readable } from "node:stream";
import Papa from "papaparse";
import initSqlJs from "sql.js";
import { expect, test } from "vitest";
import { predictFile } from "../export/predict-file.ts";
import { editTree, exportTree, fit, loadTree, nameLeaves, readTable, saveTree, simplify } from "../index.ts";
import { nameByRule, namesOfLeaves } from "./names.ts";

const ages = Array.from({ length: 80 }, (_, row) => row);
const CSV = [
  "age,buys",
  ...ages.map((age) => `${age},${age >= 60 || (age < 20 && age % 3 === 0) ? "yes" : "no"}`),
].join("\n");
const table = await readTable(CSV);
const plain = await fit(table, { learner: "cart", target: "buys", include: ["age"], goal: "accuracy" });
const HOSTILE = `=O'Neil", <b>; --`;
const tree = nameLeaves(plain, { 1: HOSTILE, 3: " Retired " });
const expected = ages.map((age) =>
  age >= 60 ? "Retired" : age <= plain.nodes[1].split.threshold ? HOSTILE : "",
);

test("names outlast a file, a merge and an edit", async () => {
  const edited = await editTree(tree, table, { split: { column: "age", threshold: 61 } });
  for (const each of [loadTree(saveTree(tree)), simplify(tree), edited])
    expect(namesOfLeaves(each)).toEqual([HOSTILE, "", "Retired"]);
  expect(simplify(plain).nodes).toHaveLength(3);
  expect(namesOfLeaves(simplify(nameLeaves(plain, { 1: "Young", 2: "Young" })))).toEqual(["Young", ""]);
  expect(namesOfLeaves(nameLeaves(tree, { 1: "", 3: " " }))).toBeUndefined();
});

test("a name is kept by its rule, and lands on no other", () => {
  expect(namesOfLeaves(nameByRule(plain, { "age > 59.5": "Retired", "age > 40": "Other" }))).toEqual([
    "",
    "",
    "Retired",
  ]);
});

test.each([{ 4: "x" }, { 0: "x" }, { first: "x" }, { 1: 5 }])("refuses %j", (names) => {
  expect(() => nameLeaves(plain, names)).toThrow(/no leaf .* has 3 leaves|must be text/);
});

test("the predictions give each row's segment, as text", async () => {
  const { csv } = await predictFile(tree, CSV, { keep: () => [] });
  const { data } = Papa.parse((await Readable.from(csv).toArray()).join("").trim(), { header: true });
  expect(data.map(({ segment }) => segment)).toEqual(
    expected.map((name) => (name === HOSTILE ? `'${name}` : name)),
  );
});

test.each([false, true])("so does the SQL, with details %s", async (details) => {
  const database = new (await initSqlJs()).Database();
  database.run(`CREATE TABLE data (age); INSERT INTO data VALUES ${ages.map((age) => `(${age})`)}`);
  const [{ columns, values }] = database.exec(exportTree(tree, "sql", { details }));
  expect(columns).toEqual(["prediction", ...(details ? ["leaf", "p(no)", "p(yes)"] : []), "segment"]);
  expect(values.map((cells) => cells.at(-1) ?? "")).toEqual(expected);
});
