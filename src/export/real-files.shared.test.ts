import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
import initSqlJs from "sql.js";
import { expect, test } from "vitest";
import { exportTree, fit, predict, readTable } from "../index.ts";
import { predictFile } from "./predict-file.ts";

const shared = (path: string) => fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));
const sqlite = await initSqlJs();

const MOST_ROWS = 1000;
const files = [
  ...readdirSync(shared("data/train")).map((name) => [`data/train/${name}`, "target"]),
  ["misreads/numbers-for-sql.csv", "renewed"],
  ["misreads/bool-feature.csv", "renewed"],
];

test.each(files)(
  "on the cells of %s as text, SQL and JavaScript give predict's answers",
  async (file, target) => {
    const bytes = readFileSync(shared(file));
    const all = Papa.parse<string[]>(String(file.endsWith(".gz") ? gunzipSync(bytes) : bytes), {
      skipEmptyLines: true,
    }).data;
    const data = all.filter((_, row) => row % Math.ceil(all.length / MOST_ROWS) === 0);
    const text = Papa.unparse(data);
    const table = await readTable(text);
    const tree = await fit(table, { learner: "cart", maxDepth: 6, target });
    const wanted = predict(tree, await readTable(text, { like: tree }));
    const names = table.columns.map(({ name }) => name);

    const database = new sqlite.Database();
    database.run(`CREATE TABLE data (${names.map((name) => `"${name.replaceAll('"', '""')}" TEXT`)})`);
    const insert = database.prepare(`INSERT INTO data VALUES (${names.map(() => "?")})`);
    for (const cells of data.slice(1)) insert.run(cells);
    expect(database.exec(exportTree(tree, "sql"))[0].values.flat()).toEqual(wanted);
    database.close();

    const module = await import(`data:text/javascript,${encodeURIComponent(exportTree(tree, "js"))}`);
    const rows = data.slice(1).map((cells) => new Map(names.map((name, place) => [name, cells[place]])));
    expect(rows.map(module.predict)).toEqual(wanted);
  },
);

const cases = JSON.parse(readFileSync(shared("misreads/cases.json"), "utf8")).filter(
  ({ trainOn }) => trainOn,
);

test.each(cases)("$file: $why", async ({ file, trainOn, target, expect: { predictions, says } }) => {
  const tree = await fit(await readTable(readFileSync(shared(`misreads/${trainOn}`))), {
    learner: "cart",
    target,
  });
  const predicted = predictFile(tree, readFileSync(shared(`misreads/${file}`)), { keep: () => [] });
  if (says) for (const word of says) await expect(predicted).rejects.toThrow(word);
  else expect((await predicted).rows).toBe(predictions);
});
