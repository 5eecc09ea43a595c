import { gaussian, type Random, randomIndex, shuffle } from "../../src/core/random.ts";
import { type GeneratedColumn, latentColumns, shapeColumns } from "./columns.ts";
import { between, filled, logBetween, oneOf, quantile, standardise, weightedOneOf } from "./draw.ts";

/** Makes a random function of some standardised columns, and gives its value on each row. */
type Rule = (random: Random, columns: Float64Array[]) => Float64Array;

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

const linearRule: Rule = weightedSum;

/** A sum of curves of single columns and of products of two. */
const curvedRule: Rule = (random, columns) => {
  const productShare = between(random, 0, 0.5);
  const terms = columns.map((column) => {
    if (random() > productShare) return bend(random, column);
    const other = oneOf(random, columns);
    const [a, b] = [1.2 * gaussian(random), 1.2 * gaussian(random)];
    return bend(random, standardise(column.map((x, i) => (x + a) * (other[i] + b))));
  });
  return weightedSum(random, terms);
};

const networkRule: Rule = (random, columns) => {
  const hidden = Array.from({ length: 2 + randomIndex(random, 5) }, () =>
    bend(random, weightedSum(random, columns)),
  );
  return weightedSum(random, hidden);
};

const treeRule: Rule = (random, columns) => {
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
const blobRule: Rule = (random, columns) => {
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

const RULES: [number, Rule][] = [
  [2.5, linearRule],
  [3.5, curvedRule],
  [1.5, networkRule],
  [2, treeRule],
  [0.7, blobRule],
];

/** Columns, and a source of noisy scores that they cause. Some of the causes may be hidden from the learner. */
export function causedScores(
  random: Random,
  rows: number,
  count: number,
): { columns: GeneratedColumn[]; score(): Float64Array } {
  const hidden = random() < 0.4 ? 1 + randomIndex(random, 4) : 0;
  const all = shapeColumns(random, latentColumns(random, rows, count + hidden));
  const causeCount = Math.round(between(random, 1, Math.min(all.length, 12)));
  const causes = shuffle([...all], random)
    .slice(0, causeCount)
    .map(({ signal }) => signal);
  const rule = weightedOneOf(random, RULES);
  const noise = random() < 0.12 ? 0 : logBetween(random, 0.1, 2.5);
  return {
    columns: all.slice(0, count),
    score: () => rule(random, shuffle(causes, random)).map((value) => value + noise * gaussian(random)),
  };
}
