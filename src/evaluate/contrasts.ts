import studentCdf from "@stdlib/stats-base-dists-t-cdf";
import { correctedError } from "./intervals.ts";
import { isShare, type ShownMetric, scoreSign } from "./metric-kinds.ts";
import { mean } from "./metrics.ts";

/** One learner set against another on the same folds. */
export interface Contrast {
  /** By how much the first is better, in the score's units. Negative if it is worse. */
  lead: number;
  /** The lead's standard error. */
  error: number;
  /** Two-sided. */
  p: number;
  isSignificant: boolean;
  /** Not significant, but near enough that another draw of the folds might find it so. */
  isBorderline: boolean;
}

/** What the tests must know of the folds and the target. */
export interface FoldDesign {
  metric: ShownMetric;
  /** How many different rows are tested, or with weights their effective number. */
  testedRows: number;
  /** How many of those say no more than one, on average, because they share a group and a target. */
  rowsPerOutcome?: number;
  /** Test rows for each training row, where folds train on each other's test rows. Otherwise 0. */
  testToTrain: number;
  /** The score of drawing a class by lot, where there is one. */
  chance?: number;
}

/** The seed moves a t statistic by up to 1, so this much room lies between "use it" and "no better". */
const BORDERLINE_LEVEL = 0.25;

type Test = Pick<Contrast, "lead" | "error" | "p">;

/** From `scores[learner][fold]`, gives `contrasts[first][second]`. The baseline comes last in both. */
export function contrastAll(scores: number[][], design: FoldDesign): Contrast[][] {
  const contrasts = scores.map(() => scores.map(() => graded({ lead: 0, error: 0, p: 1 })));
  const record = (first: number, second: number, test: Test): void => {
    contrasts[first][second] = graded(test);
    contrasts[second][first] = graded({ ...test, lead: -test.lead });
  };
  const baseline = scores.length - 1;
  const learners = scores.slice(0, baseline);
  for (const [learner, own] of learners.entries())
    record(learner, baseline, baselineTest(own, scores[baseline], design));

  // The leader is known only afterwards, and the best of several equals tends to look ahead of the worst.
  // Adjusting over all the pairs, and not just the leader's, allows for that.
  const pairs = learners.flatMap((first, a) =>
    learners.slice(0, a).map((second, b) => ({ a, b, test: pairedTest(first, second, design) })),
  );
  const adjusted = holm(pairs.map(({ test }) => test.p));
  for (const [pair, { a, b, test }] of pairs.entries()) record(a, b, { ...test, p: adjusted[pair] });
  return contrasts;
}

/**
 * Not adjusted, so that it does not hang on the rivals. What keeps many learners from finding a lead in noise is
 * that they must beat chance too: among even classes, the baseline's own guess can be unlucky.
 */
function baselineTest(scores: number[], baseline: number[], design: FoldDesign): Test {
  const test = pairedTest(scores, baseline, design);
  const { chance } = design;
  if (chance === undefined || test.lead <= 0) return test;
  const byLot = pairedTest(
    scores,
    scores.map(() => chance),
    design,
  );
  return { ...test, p: byLot.lead > 0 ? Math.max(test.p, byLot.p) : 1 };
}

function pairedTest(
  first: number[],
  second: number[],
  { metric, testedRows, rowsPerOutcome = 1, testToTrain }: FoldDesign,
): Test {
  const leads = first.map((score, fold) => scoreSign(metric) * (score - second[fold]));
  const lead = mean(leads);
  // On a tiny table every fold can give the same lead, and a t-test then claims certainty. But a lead that
  // rests on a few rows is no surer than that many coins all falling the same way.
  const decidingRows = ((isShare(metric) ? Math.abs(lead) : 1) * testedRows) / rowsPerOutcome;
  const p = Math.max(correctedPairedTest(leads, testToTrain), Math.min(1, 2 ** (1 - decidingRows)));
  return { lead, error: correctedError(leads, testToTrain), p };
}

function graded(test: Test): Contrast {
  const isSignificant = test.p < SIGNIFICANCE_LEVEL;
  return { ...test, isSignificant, isBorderline: !isSignificant && test.p < BORDERLINE_LEVEL };
}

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
