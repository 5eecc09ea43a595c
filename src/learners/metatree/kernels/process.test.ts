import { describe, expect, test } from "vitest";
import { gaussian, randomIndex, seededRandom } from "../../../core/random.ts";
import { kernels } from "./compiled.ts";
import { BINS } from "./rows.ts";

const [ROWS, COLUMNS] = [23, 3];
const range = (length) => [...Array(length).keys()];
const sum = (values) => values.reduce((total, value) => total + value, 0);
const dot = (a, b) => sum(a.map((value, i) => value * b[i]));

/** Gauss-Jordan elimination. */
function solve(matrix, vector) {
  const rows = matrix.map((row, i) => [...row, vector[i]]);
  let logDeterminant = 0;
  for (const i of rows.keys()) {
    logDeterminant += Math.log(rows[i][i]);
    const pivot = rows[i].map((value) => value / rows[i][i]);
    for (const [j, row] of rows.entries())
      rows[j] = i === j ? pivot : row.map((value, k) => value - row[i] * pivot[k]);
  }
  return { solution: rows.map((row) => row.at(-1)), logDeterminant };
}

describe.each([1, 3])("a Gaussian process with %i outputs", (outputs) => {
  const random = seededRandom(outputs);
  const draw = (count) => range(count).map(() => range(COLUMNS).map(() => randomIndex(random, BINS)));
  const [bins, others] = [draw(ROWS), draw(5)];
  const targets = range(outputs).map(() => range(ROWS).map(() => gaussian(random)));
  const noisiness = new Map(bins.map((row) => [row, 0.2 + 2 * random()]));
  const noiseOf = (row, at = logs) => noisiness.get(row) * Math.exp(at[COLUMNS]);
  const logs = [-2, -3, -4, -1];

  const near = (a, b, at = logs) => Math.exp(-sum(a.map((bin, c) => Math.exp(at[c]) * Math.abs(bin - b[c]))));
  const covariances = (rows, at = logs) =>
    rows.map((a) => rows.map((b) => near(a, b, at) + Number(a === b) * noiseOf(a, at)));
  const meanAt = (row, rows, values) =>
    dot(
      rows.map((other) => near(row, other)),
      solve(covariances(rows), values).solution,
    );

  const slotsOf = (rows) =>
    Uint8Array.from(rows.flatMap((row) => row.map((bin, column) => column * BINS + bin)));
  const distances = Float64Array.from(
    range(COLUMNS).flatMap((c) =>
      range(BINS).flatMap((a) => range(BINS).map((b) => Math.exp(logs[c]) * Math.abs(a - b))),
    ),
  );
  const given = [
    slotsOf(bins),
    Float64Array.from(targets.flat()),
    distances.map((d) => Math.exp(-d)),
    Float64Array.from(bins, (row) => noiseOf(row)),
  ];

  test("predicts what solving the equations does", () => {
    const expected = others.flatMap((row) =>
      targets.map((values) => expect.closeTo(meanAt(row, bins, values), 9)),
    );
    expect([...kernels.posteriorMeans(...given, slotsOf(others))]).toEqual(expected);
  });

  test("gives the slopes of its likelihood, and the error of leaving each row out", () => {
    const logLikelihood = (at) => {
      const solved = targets.map((values) => solve(covariances(bins, at), values));
      const fit = sum(solved.map(({ solution }, k) => dot(solution, targets[k])));
      return -0.5 * Math.max(outputs - 1, 1) * (ROWS * Math.log(fit) + solved[0].logDeterminant);
    };
    const slopes = logs.map(
      (log, i) => (logLikelihood(logs.with(i, log + 1e-5)) - logLikelihood(logs.with(i, log - 1e-5))) / 2e-5,
    );
    const errors = bins.map((row, i) =>
      sum(
        targets.map((values) => (values[i] - meanAt(row, bins.toSpliced(i, 1), values.toSpliced(i, 1))) ** 2),
      ),
    );
    expect([...kernels.likelihoodSlopes(...given, distances)]).toEqual(
      [...slopes, ...errors].map((x) => expect.closeTo(x, 6)),
    );
  });
});
