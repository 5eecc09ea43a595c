import { extent } from "d3-array";
import { findColumn, schemaOf } from "../table/find-column.ts";
import { formerColumn } from "../table/former.ts";
import type { ColumnSchema, Table } from "../table/table.ts";
import type { Tree, TreeNode } from "./tree.ts";

/** Today's value is `offset + factor *` the one that an earlier release read. */
export interface Rescaling {
  offset: number;
  factor: number;
}

/** Where a tree of an earlier release learned one of the table's columns of numbers on another scale. */
export function rescalingOf(table: Table, schema: ColumnSchema): Rescaling | undefined {
  const former = formerColumn(table, schema);
  const column = former?.schema && findColumn(table, schema.name);
  if (!column || !("values" in column)) return undefined;
  const [[low = 0, high = 0], [newLow = 0, newHigh = 0]] = [former.cells, column.values].map((values) =>
    extent(values as Iterable<number>),
  );
  const factor = (newHigh - newLow) / (high - low) || 1;
  return { offset: newLow - factor * low, factor };
}

/** A regression tree of an earlier release, with its answers on the scale that the table's target is now read on. */
export function onScaleOf(tree: Tree, table: Table): Tree {
  const rescaling = rescalingOf(table, tree.target);
  if (!rescaling) return tree;
  const { offset, factor } = rescaling;
  const rescaled = ({ prediction, deviation = 0, linear, ...node }: TreeNode): TreeNode => ({
    ...node,
    prediction: offset + factor * (prediction as number),
    deviation: factor * deviation,
    ...(linear && {
      linear: {
        intercept: offset + factor * linear.intercept,
        terms: linear.terms.map((term) => ({ ...term, weight: factor * term.weight })),
      },
    }),
  });
  return { ...tree, target: schemaOf(findColumn(table, tree.target.name)), nodes: tree.nodes.map(rescaled) };
}
