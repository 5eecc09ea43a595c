import { expect, test } from "vitest";
import { seededRandom } from "../../../core/random.ts";
import { allRows } from "../../../table/dataset.ts";
import { Design } from "../../core/linear/design.ts";
import { randomClassTable } from "../../testing/tables.ts";
import { fitLogistic } from "./logistic.ts";

// The problem is convex, so a point where no subgradient slopes is its minimum, whoever finds it.
test.each([
  { l1: 0.1, start: 0, zeros: false },
  { l1: 5, start: 0, zeros: false },
  { l1: 5, start: 8, zeros: false },
  { l1: 20, start: 0, zeros: true },
])(
  "meets the conditions for a minimum at an L1 weight of $l1, from weights of $start",
  ({ l1, start, zeros }) => {
    const data = randomClassTable(1, { rows: 300 });
    const random = seededRandom(2);
    const design = new Design(data.features, data.rows);
    const matrix = design.matrixOf(allRows(data.rows));
    const signedWeights = Float64Array.from(
      data.target.labels,
      (label) => (2 * label - 1) * (0.5 + random()),
    );
    const model = { weights: new Float64Array(design.width).fill(start), bias: 0 };
    fitLogistic(matrix, signedWeights, model, l1, 1e-14);

    const columns = Array.from(model.weights, (_, column) => {
      const dense = new Float64Array(data.rows);
      for (let at = matrix.starts[column]; at < matrix.starts[column + 1]; at++)
        dense[matrix.rows[at]] = matrix.values[at];
      return dense;
    });
    const slopes = signedWeights.map((weight, row) => {
      const sum = columns.reduce(
        (total, column, index) => total + column[row] * model.weights[index],
        model.bias,
      );
      return -weight / (1 + Math.exp(Math.sign(weight) * sum));
    });
    expect(slopes.reduce((sum, slope) => sum + slope)).toBeCloseTo(0, 3);
    for (const [index, weight] of model.weights.entries()) {
      const gradient = columns[index].reduce((sum, value, row) => sum + value * slopes[row], 0);
      if (weight === 0) expect(Math.abs(gradient)).toBeLessThanOrEqual(l1 + 1e-3);
      else expect(gradient).toBeCloseTo(-Math.sign(weight) * l1, 3);
    }
    if (zeros) expect(model.weights).toContain(0);
  },
);
