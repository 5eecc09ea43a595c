import gammainc from "@stdlib/math-base-special-gammainc";
import { sum } from "../../src/core/sum.ts";
import { holm } from "../../src/evaluate/contrasts.ts";

/** 1 for the greatest score. Ties share the mean of their places. */
function ranks(scores: number[]): number[] {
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
