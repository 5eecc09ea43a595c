import { sum } from "../../core/sum.ts";
import type { Target } from "../../table/dataset.ts";

export interface Impurity {
  target: Target;
  entropy?: boolean;
}

/** Impurity times weight, straight from the definitions, added up over some groups of rows. */
export function impurityOf(groups: Iterable<number>[], { target, entropy }: Impurity): number {
  const weightOf = (row: number): number => target.weights?.[row] ?? 1;
  return sum(
    groups.map(([...rows]) => {
      if (target.task === "regression") {
        const mean = sum(rows.map((row) => weightOf(row) * target.values[row])) / sum(rows.map(weightOf));
        return sum(rows.map((row) => weightOf(row) * (target.values[row] - mean) ** 2));
      }
      const weights = target.classes.map(() => 0);
      for (const row of rows) {
        const label = target.labels[row];
        weights[label] += weightOf(row) * (target.costs?.[label] ?? 1);
      }
      const total = sum(weights);
      const present = weights.filter((weight) => weight > 0);
      return sum(
        present.map((weight) => weight * (entropy ? -Math.log2(weight / total) : 1 - weight / total)),
      );
    }),
  );
}
