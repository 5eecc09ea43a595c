import gammainc from "@stdlib/math-base-special-gammainc";
import studentCdf from "@stdlib/stats-base-dists-t-cdf";
import { sum } from "../core/sum.ts";
import { correctedError } from "./intervals.ts";
import { mean } from "./metrics.ts";

/** A difference counts as real when chance alone would give it less often than this. */
export const SIGNIFICANCE_LEVEL = 0.05;

/** The two-sided p-value of the corrected resampled t-test, from one difference in score for each fold. */
export function correctedPairedTest(differences: number[], testToTrain: number): number {
  const average = mean(differences);
  if (differences.length < 2 || average === 0) return 1;
  const t = Math.abs(average) / correctedError(differences, testToTrain);
  return t === Infinity ? 0 : 2 * studentCdf(-t, differences.length - 1);
}

/** Holm's step-down adjustment (1979), in the order given. It holds however the tests depend on each other. */
export function holm(pValues: number[]): number[] {
  const ascending = [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]);
  const adjusted = new Array<number>(pValues.length);
  let floor = 0;
  for (const [step, test] of ascending.entries()) {
    floor = Math.max(floor, Math.min(1, (pValues.length - step) * pValues[test]));
    adjusted[test] = floor;
  }
  return adjusted;
}

/** 1 for the greatest score. Ties share the mean of their places. */
export function ranks(scores: number[]): number[] {
  return scores.map(
    (score) => scores.filter((other) => other > score).length + (timesIn(scores, score) + 1) / 2,
  );
}

export interface FriedmanHolm {
  meanRanks: number[];
  /** Friedman's chi-squared, corrected for ties. */
  statistic: number;
  /** Of the hypothesis that all the learners are alike. */
  p: number;
  control: number;
  /** For each learner, the two-sided p-value against the control after Holm's adjustment; 1 for the control. */
  pAgainstControl: number[];
}

/**
 * Compares learners over many tables, as in Demšar, "Statistical Comparisons of Classifiers over Multiple
 * Data Sets" (2006). `scores[table][learner]` is better when greater. Choose `control` before seeing them.
 */
export function friedmanHolm(scores: number[][], control = 0): FriedmanHolm {
  const tables = scores.length;
  const learners = scores[0].length;
  const ranked = scores.map(ranks);
  const meanRanks = scores[0].map((_, learner) => sum(ranked.map((row) => row[learner])) / tables);

  const middle = (learners + 1) / 2;
  const between = tables * sum(meanRanks.map((rank) => (rank - middle) ** 2));
  const within = sum(ranked.flat().map((rank) => (rank - middle) ** 2)) / (tables * (learners - 1));
  const statistic = within === 0 ? 0 : between / within;

  const rankVariance = (learners * (learners + 1)) / (6 * tables);
  const rivals = meanRanks.toSpliced(control, 1);
  // A squared z-score is chi-squared with one degree of freedom.
  const unadjusted = rivals.map((rank) => chiSquaredTail((rank - meanRanks[control]) ** 2 / rankVariance, 1));
  return {
    meanRanks,
    statistic,
    p: chiSquaredTail(statistic, learners - 1),
    control,
    pAgainstControl: holm(unadjusted).toSpliced(control, 0, 1),
  };
}

function timesIn(scores: number[], score: number): number {
  return scores.filter((other) => other === score).length;
}

function chiSquaredTail(statistic: number, degrees: number): number {
  const [regularised, upperTail] = [true, true];
  return gammainc(statistic / 2, degrees / 2, regularised, upperTail);
}
