import { gaussian, type Random, randomIndex, shuffle } from "../../src/core/random.ts";
import type { ClassTarget, Dataset, NumberTarget } from "../../src/table/dataset.ts";
import { addMissing, labelled, latentColumns, shapeColumns } from "./columns.ts";
import { between, filled, logBetween, oneOf, quantile } from "./draw.ts";

/**
 * A table like those in textbooks and tutorials: few columns, and classes that a small tree separates exactly or
 * nearly so. Noisy tasks alone teach the network to doubt a perfect split.
 */
export function plainTask(random: Random, rows: number): Dataset<ClassTarget> {
  const columns = shapeColumns(random, latentColumns(random, rows, Math.round(logBetween(random, 0.7, 12))));
  for (const column of columns) {
    if (random() > 0.08) continue;
    // Whether there is a value may itself decide the class.
    column.values = addMissing(random, column.values, column.signal);
    column.signal = column.signal.map((value, row) => (Number.isNaN(column.values[row]) ? 9 : value));
  }

  const leaves = [Array.from({ length: rows }, (_, row) => row)];
  for (let splits = Math.round(logBetween(random, 0.6, 16)); splits > 0; splits--) {
    leaves.sort((a, b) => b.length - a.length);
    const [parent] = leaves.splice(randomIndex(random, Math.min(2, leaves.length)), 1);
    const { signal } = oneOf(random, columns);
    const values = Float64Array.from(parent, (row) => signal[row]);
    const cut = quantile(values, between(random, 0.08, 0.92));
    const hasMore = values.some((value) => value > cut);
    const goesLeft = (row: number): boolean => (hasMore ? signal[row] <= cut : signal[row] < cut);
    const sides = [parent.filter(goesLeft), parent.filter((row) => !goesLeft(row))];
    leaves.push(...sides.filter((side) => side.length > 0));
  }

  const classes = Math.max(
    2,
    random() < 0.4 ? leaves.length : Math.min(leaves.length, 2 + randomIndex(random, 2)),
  );
  const noise = random() < 0.7 ? 0 : between(random, 0, 0.1);
  const labels = new Int32Array(rows);
  for (const [index, leaf] of shuffle(leaves, random).entries()) {
    for (const row of leaf) labels[row] = random() < noise ? randomIndex(random, classes) : index % classes;
  }
  return labelled(columns, labels, classes);
}

/** The same with a value for each class, exact or nearly so. */
export function plainNumberTask(random: Random, rows: number): Dataset<NumberTarget> {
  const { features, target } = plainTask(random, rows);
  const means = filled(target.classes.length, () => gaussian(random));
  const noise = random() < 0.5 ? 0 : logBetween(random, 0.01, 0.5);
  const values = filled(rows, (row) => means[target.labels[row]] + noise * gaussian(random));
  return {
    rows,
    features,
    target: { task: "regression", schema: { name: "target", type: "number" }, values },
  };
}
