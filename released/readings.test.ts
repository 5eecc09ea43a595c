import { expect, test } from "vitest";
import { loadTree, predict, readTable, saveTree } from "../src/index.ts";
import { asReadBy } from "../src/screens/trace/former-row.ts";
import { readRow } from "../src/study/inspect/examining.ts";
import { findColumn, schemaOf } from "../src/table/find-column.ts";
import { typedFeature } from "../src/table/typed-row.ts";
import { predictValues } from "../src/tree/outputs.ts";
import { onScaleOf } from "../src/tree/rescale.ts";
import { readFixture } from "./fixtures.ts";
import type { Reading } from "./record-readings.ts";

const RELEASE = "6e43076";
const recorded: Reading[] = JSON.parse(String(readFixture(RELEASE, "readings.json.gz")));
const readings = recorded.map(({ tree, ...reading }) => ({
  ...reading,
  tree: loadTree(JSON.stringify(tree)),
  column: tree.columns[0].name,
  target: tree.target.name,
  bytes: readFixture(RELEASE, `awkward/${reading.file}`),
}));
const find = (file, column) => readings.find((each) => each.file === file && each.column === column);

test.each(readings)(
  "the tree for $target on $column of $file gives its answers",
  async ({ tree, answers, bytes }) => {
    expect(predict(tree, await readTable(bytes, { like: tree }))).toEqual(answers);
    // The page reads its table before it is given the tree.
    expect(predict(loadTree(saveTree(tree)), await readTable(bytes))).toEqual(answers);
  },
);

test.each(["percent", "lap"])("a tree that learned %s from text is right on a workbook", async (column) => {
  const [{ tree, answers }, { bytes }] = [find("values.csv", column), find("formats.xlsx", column)];
  expect(predict(tree, await readTable(bytes, { like: tree }))).toEqual(answers);
  expect(predict(tree, await readTable(bytes))).toEqual(answers);
});

test.each(readings.filter(({ target }) => target !== "y"))(
  "the tree for $target of $file is scored on today's scale",
  async ({ tree, bytes, target }) => {
    const table = await readTable(bytes);
    const { values } = findColumn(table, target);
    const mean = values.reduce((total, value) => total + value) / values.length;
    expect(onScaleOf(tree, table).nodes[0].prediction).toBeCloseTo(mean, 6);
  },
);

test.each(["percent", "lap"])(
  "a row's %s is traced as the tree reads it, also once it is typed",
  async (column) => {
    const { tree, answers, bytes } = find("formats.xlsx", column);
    const table = await readTable(bytes);
    const prepared = { table, tableRows: [], testTableRows: [], partition: { train: [] } };
    for (const typed of [undefined, new Map([[column, ""]])]) {
      const traced = answers.map((_, row) => {
        const { cells, former } = readRow(prepared, {
          number: row + 1,
          columns: [column],
          saved: tree.columns,
        });
        const shown = typedFeature(schemaOf(findColumn(table, column)), cells.get(column));
        return tree.classes[predictValues(tree, asReadBy(tree, [shown], former, typed), 1)[0]];
      });
      expect(traced).toEqual(answers);
    }
  },
);
