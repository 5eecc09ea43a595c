import { sum } from "../core/sum.ts";
import { allRows } from "../table/dataset.ts";
import type { Cells, Table } from "../table/table.ts";
import { type PredictOptions, predictTable } from "../tree/predict.ts";
import { type Ranking, rounded } from "../tree/rates.ts";
import type { Tree } from "../tree/tree.ts";
import { csvField, namesApart, probabilityName } from "./predictions.ts";

/**
 * The lines of a CSV file of the table's rows, riskiest first, each with its rank, risk and leaf before its own `cells`.
 * Equal risks keep the table's order. It ends at the share to flag, or for a recall, with the last flagged row.
 */
export async function rankedLines(
  tree: Tree,
  table: Table,
  cells: Cells,
  { positive, minRecall, flagShare, onWarning }: Ranking & PredictOptions,
): Promise<string[]> {
  const { values, probabilities, leaf, segment } = predictTable(tree, table, { onWarning });
  const label = tree.classes.indexOf(positive);
  const risks = values.map((_, row) => rounded(probabilities(row)[label]));
  let order: Int32Array = allRows(table.rows).sort((a, b) => risks[b] - risks[a] || a - b);
  if (minRecall !== undefined) order = order.filter((row) => values[row] === label);
  if (flagShare !== undefined) {
    const [weights, counts] = [tree.weight, tree.count].map((name) => weightsIn(table, name));
    order = topShare(
      order,
      flagShare,
      Float64Array.from(weights, (weight, row) => weight * counts[row]),
    );
  }

  const ranks = new Int32Array(table.rows);
  for (const [place, row] of order.entries()) ranks[row] = place + 1;
  const line = (fields: unknown[]): string => `${fields.map(String).map(csvField).join(",")}\n`;
  const lines = new Array<string>(order.length + 1);
  lines[0] = line(
    namesApart(["rank", probabilityName(positive), "leaf", ...(segment ? ["segment"] : []), ...cells.names]),
  );
  let row = 0;
  for await (const batch of cells.batches) {
    for (const own of batch) {
      if (ranks[row] > 0)
        lines[ranks[row]] = line([
          ranks[row],
          risks[row],
          leaf?.(row),
          ...(segment ? [segment(row)] : []),
          ...own,
        ]);
      row++;
    }
  }
  return lines;
}

/** A tree with weights or counts takes its share of the weight too, wherever the table gives every row one. */
function weightsIn({ columns, rows }: Table, name?: string): ArrayLike<number> {
  const column = columns.find((each) => each.name === name);
  const isWhole = column && "values" in column && column.values.every((weight) => weight >= 0);
  return isWhole ? column.values : new Uint8Array(rows).fill(1);
}

function topShare(order: Int32Array, share: number, weights: ArrayLike<number>): Int32Array {
  const total = sum(weights);
  let listed = 0;
  return order.filter((row) => {
    listed += weights[row];
    return rounded(listed / total) <= share;
  });
}
