import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { FORMULA_COLUMNS, formulaFile, formulaTrees, randomFormulas } from "../src/export/test-formulas.ts";
import { exportTree, fit, predict, readTable } from "../src/index.ts";
import { ENGINES } from "./engines.ts";

const folder = mkdtempSync(join(tmpdir(), "copse-formulas-"));
afterAll(() => rmSync(folder, { recursive: true }));

const [learned, text] = [formulaFile(200, 1), formulaFile(120, 2)];
const file = { text, missing: "", columns: FORMULA_COLUMNS, path: join(folder, "rows.csv") };
writeFileSync(file.path, text);

const derive = {
  ...randomFormulas(Number(process.env.COPSE_FORMULAS ?? 40), Number(process.env.COPSE_SEED ?? 1)),
  deepest: `${"max(1, b / ".repeat(31)}a${")".repeat(31)}`,
  longest: `a${" + b / a".repeat(240)}`,
};
// Splits on formulas and on the file's own columns, side by side.
const grown = await fit(await readTable(learned), {
  ...{ learner: "cart", target: "y", task: "regression", maxDepth: 5 },
  derive: { ratio: "b / a", wet: 'soil = "clay" or a > 1', last: "max(born, seen)", day: "weekday(born)" },
});
const trees = [...(await formulaTrees(learned, derive)), grown];
const wanted = await Promise.all(
  trees.map(async (tree) => predict(tree, await readTable(text, { like: tree }))),
);

test.each(ENGINES)("$name computes random formulas as Copse does", async ({ format, dialect, run }) => {
  const keep = format === "sql" ? ["y"] : undefined;
  const sources = trees.map((tree) => exportTree(tree, format, { dialect, keep }));
  const [outcomes] = await run([{ file, zone: "Asia/Tokyo", sources }]);
  for (const [place, rows] of outcomes.entries()) {
    const formula = String(trees[place].options.formula).slice(0, 300);
    expect(typeof rows === "string" ? rows : "", formula).toBe("");
    const got = (keep ? rows.toSorted((a, b) => a[0] - b[0]) : rows).map((cells) => Number(cells.at(-1)));
    // SQLite prints 15 digits.
    const near = wanted[place].map((value, row) =>
      Math.abs(got[row] - value) <= 1e-14 * Math.abs(value) ? got[row] : value,
    );
    expect.soft(got, formula).toEqual(near);
  }
});
