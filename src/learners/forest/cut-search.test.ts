import { expect, test } from "vitest";
import { randomIndex, sampleIndices, seededRandom } from "../../core/random.ts";
import { sum } from "../../core/sum.ts";
import { CutSearch } from "./cut-search.ts";

/** The weighted squared error of a number, or of an indicator for each class, which is Gini impurity. */
function impurity(rows, { weights, values, labels, classes }) {
  const weight = sum(rows.map((row) => weights[row]));
  const errorOf = (outcome) => {
    const mean = sum(rows.map((row) => weights[row] * outcome(row))) / weight;
    return sum(rows.map((row) => weights[row] * (outcome(row) - mean) ** 2));
  };
  if (values) return errorOf((row) => values[row]);
  return sum(classes.map((_, label) => errorOf((row) => Number(labels[row] === label))));
}

test.each(["classification", "regression"])(
  "in %s no cut of any column beats the one that is found",
  (task) => {
    const random = seededRandom(0);
    for (let draw = 0; draw < 60; draw++) {
      const rows = 120;
      const target = { task, weights: Float64Array.from({ length: rows }, () => 0.1 + random()) };
      if (task === "regression") target.values = Float64Array.from({ length: rows }, () => 1e6 + random());
      else target.labels = Int32Array.from({ length: rows }, () => randomIndex(random, 3));
      target.classes = ["a", "b", "c"];
      // From one rank to the most that fit, so that every way of sorting is used.
      const columns = [1, 3, 200, 32_000].map((count) =>
        Uint16Array.from({ length: rows }, () => randomIndex(random, count)),
      );
      const list = sampleIndices(random, rows, 8 + randomIndex(random, 100));
      const node = [...list.subarray(2, -1)];
      const impurityAfter = (ranks, cut) =>
        sum(
          [true, false].map((side) =>
            impurity(
              node.filter((row) => ranks[row] <= cut === side),
              target,
            ),
          ),
        );

      const search = new CutSearch({ rows, target });
      search.enter(list, 2, list.length - 1);
      for (const ranks of columns) search.sweep(ranks);
      const all = columns.flatMap((ranks) => node.map((row) => impurityAfter(ranks, ranks[row])));
      expect(impurityAfter(search.ranks, search.cut)).toBeCloseTo(Math.min(...all), 6);
    }
  },
);
