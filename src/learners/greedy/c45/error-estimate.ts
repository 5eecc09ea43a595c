import { normalQuantile } from "../../core/normal-quantile.ts";

/** The errors to expect on new rows from a leaf of this weight that makes `errors` on its training rows. */
export type ErrorEstimate = (weight: number, errors: number) => number;

/**
 * Takes the error rate at the top of its confidence interval: Wilson's, `z` deviations wide, with a continuity
 * correction. A leaf that gets nearly all its weight wrong is expected to lose some of the rest too.
 */
export function pessimisticEstimate(
  confidence: number,
  z = normalQuantile(1 - confidence),
  doubt = (rest: number): number => Math.max(rest, 0),
): ErrorEstimate {
  return function estimate(weight, errors): number {
    if (weight === 0) return 0;
    if (errors < 1) {
      // The normal approximation is poor here, so go in a straight line from the exact bound for no errors.
      const flawless = weight * (1 - confidence ** (1 / weight));
      return flawless + errors * (estimate(weight, 1) - flawless);
    }
    if (errors + 0.5 >= weight) return errors + doubt(weight - errors);
    const rate = (errors + 0.5) / weight;
    const spread = z * Math.sqrt((rate * (1 - rate)) / weight + (z / (2 * weight)) ** 2);
    return (weight * (rate + (z * z) / (2 * weight) + spread)) / (1 + (z * z) / weight);
  };
}
