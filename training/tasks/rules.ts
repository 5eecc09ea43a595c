import { gaussian, type Random, randomIndex } from "../../src/core/random.ts";
import { between, filled, logBetween, oneOf, quantile, standardise } from "./draw.ts";

/** Makes a random function of some standardised columns, and gives its value on each row. */
export type Rule = (random: Random, columns: Float64Array[]) => Float64Array;

/** Weights that fall away at a random rate: a few columns usually matter most. */
function fadingWeights(random: Random, count: number): Float64Array {
  const fade = between(random, 0.5, 1);
  return filled(count, (i) => fade ** i * oneOf(random, [-1, 1]) * between(random, 0.4, 1.2));
}

function weightedSum(random: Random, terms: Float64Array[]): Float64Array {
  const weights = fadingWeights(random, terms.length);
  const sum = new Float64Array(terms[0].length);
  for (const [index, term] of terms.entries()) {
    for (let i = 0; i < sum.length; i++) sum[i] += weights[index] * term[i];
  }
  return standardise(sum);
}

function bend(random: Random, column: Float64Array): Float64Array {
  const centre = 0.7 * gaussian(random);
  const rate = logBetween(random, 0.7, 3);
  const curve = oneOf<(x: number) => number>(random, [
    (x) => x,
    (x) => x,
    (x) => x * x,
    Math.abs,
    (x) => Math.max(0, x),
    (x) => Math.tanh(2 * rate * x),
    (x) => Math.sin(rate * x + centre),
    (x) => Math.exp(-rate * x * x),
    (x) => Number(x > 0),
  ]);
  return standardise(column.map((x) => curve(x - centre)));
}

export const linearRule: Rule = weightedSum;

/** A sum of curves of single columns and of products of two. */
export const curvedRule: Rule = (random, columns) => {
  const productShare = between(random, 0, 0.5);
  const terms = columns.map((column) => {
    if (random() > productShare) return bend(random, column);
    const other = oneOf(random, columns);
    const [a, b] = [1.2 * gaussian(random), 1.2 * gaussian(random)];
    return bend(random, standardise(column.map((x, i) => (x + a) * (other[i] + b))));
  });
  return weightedSum(random, terms);
};

export const networkRule: Rule = (random, columns) => {
  const hidden = Array.from({ length: 2 + randomIndex(random, 5) }, () =>
    bend(random, weightedSum(random, columns)),
  );
  return weightedSum(random, hidden);
};

export const treeRule: Rule = (random, columns) => {
  const values = new Float64Array(columns[0].length);
  const fade = between(random, 0.6, 1.2);
  const grow = (rows: number[], depthLeft: number, value: number, step: number): void => {
    if (depthLeft === 0 || rows.length < 20) {
      for (const row of rows) values[row] = value;
      return;
    }
    const column = oneOf(random, columns);
    const cut = quantile(
      Float64Array.from(rows.slice(0, 50), (row) => column[row]),
      between(random, 0.1, 0.9),
    );
    for (const goesLeft of [true, false]) {
      const side = rows.filter((row) => column[row] <= cut === goesLeft);
      grow(side, random() < 0.15 ? 0 : depthLeft - 1, value + step * gaussian(random), step * fade);
    }
  };
  grow(Array.from(values.keys()), 1 + randomIndex(random, 6), 0, 1);
  return standardise(values);
};

/** Closeness to the nearest of a few centres. */
export const blobRule: Rule = (random, columns) => {
  const rows = columns[0].length;
  const nearest = new Float64Array(rows).fill(-Infinity);
  const weights = fadingWeights(random, columns.length).map(Math.abs);
  for (let blobs = 1 + randomIndex(random, 3); blobs > 0; blobs--) {
    const centre = randomIndex(random, rows);
    for (let i = 0; i < rows; i++) {
      let distance = 0;
      for (let j = 0; j < columns.length; j++)
        distance += weights[j] * (columns[j][i] - columns[j][centre]) ** 2;
      nearest[i] = Math.max(nearest[i], -Math.sqrt(distance));
    }
  }
  return standardise(nearest);
};
