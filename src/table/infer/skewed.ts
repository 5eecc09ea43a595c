import type { NumberTarget } from "../dataset.ts";

/** An exponential distribution's. Prices, incomes and claims are often past it. */
const VERY_SKEWED = 2;
const MOST_ROWS = 20_000;

/** Whether a target is positive, with a long tail of large values that its logarithm does not have. */
export function isSkewed({ schema, values }: NumberTarget): boolean {
  if (schema.type !== "number" || !values.every((value) => value > 0)) return false;
  const stride = Math.ceil(values.length / MOST_ROWS);
  const some = values.filter((_, row) => row % stride === 0);
  const own = skewness(some);
  return own > VERY_SKEWED && Math.abs(skewness(some.map(Math.log))) < own / 2;
}

function skewness(values: Float64Array): number {
  const moment = (power: number, centre = 0): number =>
    values.reduce((total, value) => total + (value - centre) ** power, 0) / values.length;
  const mean = moment(1);
  return moment(3, mean) / moment(2, mean) ** 1.5;
}
