import type { Target } from "../../table/dataset.ts";

export interface Measure {
  target: Target;
  entropy?: boolean;
  classWeights?: readonly number[];
}

/** Impurity times weight, straight from the definitions, added up over some groups of rows. */
export function impurityOf(groups: Iterable<number>[], { target, entropy, classWeights }: Measure): number {
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  return sum(
    groups.map((rows) => {
      if (target.task === "regression") {
        const values = Array.from(rows, (row) => target.values[row]);
        const mean = sum(values) / values.length;
        return sum(values.map((value) => (value - mean) ** 2));
      }
      const weights = target.classes.map(() => 0);
      for (const row of rows) {
        const label = target.labels[row];
        weights[label] += (classWeights?.[label] ?? 1) * (target.costs?.[label] ?? 1);
      }
      const total = sum(weights);
      const present = weights.filter((weight) => weight > 0);
      return sum(
        present.map((weight) => weight * (entropy ? -Math.log2(weight / total) : 1 - weight / total)),
      );
    }),
  );
}
