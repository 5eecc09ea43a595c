import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { FORMULA_COLUMNS, formulaFile } from "../src/export/test-formulas.ts";
import { exportTree, fit, nameLeaves, readTable } from "../src/index.ts";
import { predictTable } from "../src/tree/predict.ts";
import { ENGINES } from "./engines.ts";

const folder = mkdtempSync(join(tmpdir(), "copse-names-"));
afterAll(() => rmSync(folder, { recursive: true }));

const text = formulaFile(60, 1);
const file = { text, missing: "", columns: FORMULA_COLUMNS, path: join(folder, "rows.csv") };
writeFileSync(file.path, text);
const table = await readTable(text);
const grown = await fit(table, { learner: "cart", target: "y", task: "regression", maxDepth: 1 });
const tree = nameLeaves(grown, { 1: "O'Neil \\ --", 2: "Größe" });
const { segment } = predictTable(tree, table);

test.each(ENGINES.filter(({ format }) => format === "sql"))(
  "$name gives each row's segment",
  async ({ dialect, run }) => {
    const sources = [false, true].map((details) =>
      exportTree(tree, "sql", { dialect, details, keep: ["y"] }),
    );
    const [outcomes] = await run([{ file, zone: "UTC", sources }]);
    const wanted = Array.from({ length: table.rows }, (_, row) => segment(row));
    for (const rows of outcomes)
      expect(rows.toSorted((a, b) => a[0] - b[0]).map((cells) => cells.at(-1))).toEqual(wanted);
  },
);
