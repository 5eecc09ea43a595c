import { extent } from "d3-array";
import { findColumn, schemaOf } from "../table/find-column.ts";
import { formerColumn } from "../table/former.ts";
import type { Table } from "../table/table.ts";
import type { Tree, TreeNode } from "./tree.ts";

/** A regression tree of an earlier release, with its answers on the scale that the table's target is now read on. */
export function onScaleOf(tree: Tree, table: Table): Tree {
  const former = formerColumn(table, tree.target);
  const column = former?.schema && findColumn(table, tree.target.name);
  if (!column || !("values" in column)) return tree;
  const [[low = 0, high = 0], [newLow = 0, newHigh = 0]] = [former.cells, column.values].map((values) =>
    extent(values as Iterable<number>),
  );
  const factor = (newHigh - newLow) / (high - low) || 1;
  const moved = (value: number): number => newLow + factor * (value - low);
  const rescaled = ({ prediction, deviation = 0, linear, ...node }: TreeNode): TreeNode => ({
    ...node,
    prediction: moved(prediction as number),
    deviation: factor * deviation,
    ...(linear && {
      linear: {
        intercept: moved(linear.intercept),
        terms: linear.terms.map((term) => ({ ...term, weight: factor * term.weight })),
      },
    }),
  });
  return { ...tree, target: schemaOf(column), nodes: tree.nodes.map(rescaled) };
}
