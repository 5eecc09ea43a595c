import { gaussian, type Random, shuffle } from "../../src/core/random.ts";
import type { Dataset, NumberTarget } from "../../src/table/dataset.ts";
import { blankSome, latentColumns, measured, shapeColumns } from "./columns.ts";
import { between, logBetween, oneOf, quantile, standardise, weightedOneOf } from "./draw.ts";
import { columnCount } from "./generate.ts";
import { causedScores } from "./rules.ts";

type Warp = (random: Random, score: Float64Array) => Float64Array;

/** The shapes that real targets have: prices and counts are skewed, grades are steps, and claims are mostly zero. */
const WARPS: [number, Warp][] = [
  [5, (_, score) => score],
  [
    3,
    (random, score) => {
      const skew = between(random, 0.2, 1.1) * oneOf(random, [1, 1, 1, -1]);
      return score.map((z) => Math.exp(skew * Math.max(-4, Math.min(z, 4))));
    },
  ],
  [
    1,
    (random, score) => {
      const steps = logBetween(random, 1, 5);
      return score.map((z) => Math.round(steps * z));
    },
  ],
  [
    1,
    (random, score) => {
      const floor = quantile(score, between(random, 0.2, 0.9));
      return score.map((z) => Math.max(0, z - floor) ** 1.5);
    },
  ],
];

/** A random regression table. The target is caused by the columns, or is one more of them. */
export function numberTask(random: Random, rows: number): Dataset<NumberTarget> {
  const count = columnCount(random);
  const { columns, score } = random() < 0.75 ? causedScores(random, rows, count) : peers(random, rows, count);
  const signal = standardise(score());
  blankSome(random, columns, signal);
  return measured(shuffle(columns, random), weightedOneOf(random, WARPS)(random, signal));
}

/** Most rows claim nothing. The columns set the chance of a claim, whose size is mostly luck. */
export function claimsTask(random: Random, rows: number): Dataset<NumberTarget> {
  const { columns, score } = causedScores(random, rows, columnCount(random));
  const risk = standardise(score());
  const floor = quantile(risk, between(random, 0.6, 0.96));
  const [luck, link] = [between(random, 0.3, 1.2), between(random, 0, 0.5)];
  return measured(
    columns,
    risk.map((z) => (z > floor ? Math.exp(link * z + luck * gaussian(random)) : 0)),
  );
}

/** A few rows, which one or two columns mark, lie far above the others. */
export function segmentTask(random: Random, rows: number): Dataset<NumberTarget> {
  const { columns, score } = causedScores(random, rows, columnCount(random));
  const marks = Array.from({ length: oneOf(random, [1, 1, 2]) }, () => oneOf(random, columns).signal);
  const share = logBetween(random, 0.008, 0.08) ** (1 / marks.length);
  const ranges = marks.map((signal) => {
    const top = random() < 0.7 ? 1 : between(random, share, 1);
    return { signal, low: quantile(signal, top - share), high: top < 1 ? quantile(signal, top) : Infinity };
  });
  const [height, spread] = [logBetween(random, 4, 200), between(random, 0, 0.4)];
  const isMarked = (row: number): boolean =>
    ranges.every(({ signal, low, high }) => signal[row] >= low && signal[row] <= high);
  const values = standardise(score()).map(
    (z, row) => z + (isMarked(row) ? height * Math.exp(spread * gaussian(random)) : 0),
  );
  return measured(columns, values);
}

function peers(random: Random, rows: number, count: number): ReturnType<typeof causedScores> {
  const [target, ...others] = latentColumns(random, rows, count + 1);
  const noise = logBetween(random, 0.02, 0.5);
  return {
    columns: shapeColumns(random, others),
    score: () => target.map((z) => z + noise * gaussian(random)),
  };
}
