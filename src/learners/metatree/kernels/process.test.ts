import { expect, test } from "vitest";
import { gaussian, randomIndex, seededRandom } from "../../../core/random.ts";
import { dot } from "../../../core/sum.ts";
import { kernels } from "./compiled.ts";
import { BINS } from "./rows.ts";

const RATES = [0.1, 0.05, 0.02];
const range = (length) => [...Array(length).keys()];
const factor = (column, a, b) => Math.exp(-RATES[column] * Math.abs(a - b));
const near = (a, b) => a.reduce((product, bin, column) => product * factor(column, bin, b[column]), 1);
const slotsOf = (rows) =>
  Uint16Array.from(rows.flatMap((row) => row.map((bin, column) => column * BINS + bin)));

/** Gauss-Jordan elimination. */
function solve(matrix, vector) {
  const rows = matrix.map((row, i) => [...row, vector[i]]);
  for (const i of rows.keys()) {
    const pivot = rows[i].map((value) => value / rows[i][i]);
    for (const [j, row] of rows.entries())
      rows[j] = i === j ? pivot : row.map((value, k) => value - row[i] * pivot[k]);
  }
  return rows.map((row) => row.at(-1));
}

test.each([
  [1, 1],
  [16, 2],
  [37, 3],
])(
  "a Gaussian process on %i rows with %i outputs predicts what solving the equations does",
  (rows, outputs) => {
    const random = seededRandom(outputs);
    const draw = (count) => range(count).map(() => RATES.map(() => randomIndex(random, BINS)));
    const [bins, others] = [draw(rows), draw(5)];
    const targets = range(outputs).map(() => bins.map(() => gaussian(random)));
    const noises = bins.map(() => 0.05 + random());
    const factors = RATES.flatMap((_, column) =>
      range(BINS).flatMap((a) => range(BINS).map((b) => factor(column, a, b))),
    );

    const covariances = bins.map((a, i) => bins.map((b, j) => near(a, b) + Number(i === j) * noises[i]));
    const duals = targets.map((values) => solve(covariances, values));
    const expected = others.flatMap((row) =>
      duals.map((dual) =>
        dot(
          bins.map((other) => near(row, other)),
          dual,
        ),
      ),
    );

    const floats = [targets.flat(), factors, noises].map((values) => Float32Array.from(values));
    expect([...kernels.posteriorMeans(slotsOf(bins), ...floats, slotsOf(others))]).toEqual(
      expected.map((mean) => expect.closeTo(mean, 4)),
    );
  },
);
