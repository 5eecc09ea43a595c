import { featuresFor } from "./conform.ts";
import { gather, isCategory, levelsOf, type Task } from "./dataset.ts";
import { matchName } from "./find-column.ts";
import { checkClassCount, type LabelledRows, usableRows } from "./infer/target.ts";
import { valueText } from "./summary.ts";
import type { ColumnSchema, Table } from "./table.ts";
import { quoted } from "./wording.ts";

/**
 * The labels in another file, for scoring a tree. The tree's classes come first, and any new ones after them.
 * Its rows are weighted by the tree's `weight` column, if the file has that.
 */
export function targetFor(
  table: Table,
  tree: { task: Task; target: ColumnSchema; classes: string[]; weight?: string },
): LabelledRows {
  const { task, target: schema, classes } = tree;
  const [feature] = featuresFor(table, [schema]);
  const names = table.columns.map(({ name }) => name);
  const weightName = tree.weight && matchName(names, tree.weight);
  const weight = table.columns.find(({ name }) => name === weightName);
  const { tableRows, warnings, weights, weightColumn } = usableRows(
    feature.values,
    task,
    schema.name,
    weight,
  );
  if (tree.weight !== undefined && !weight)
    warnings.unshift(`There is no column ${quoted(tree.weight)}, so these rows all weigh the same.`);
  const common = { schema, weights, weightColumn };
  const values = gather(feature.values, tableRows);
  if (task === "regression") return { target: { ...common, task, values }, tableRows, warnings };

  const labelOf = new Map(classes.map((name, label) => [name, label]));
  const labels = Int32Array.from(values, (value) => {
    const name = isCategory(feature) ? levelsOf(feature)[value] : valueText(value, schema);
    if (!labelOf.has(name)) labelOf.set(name, labelOf.size);
    return labelOf.get(name) as number;
  });
  checkClassCount(labelOf.size, schema.name);
  return { target: { ...common, task, classes: [...labelOf.keys()], labels }, tableRows, warnings };
}
