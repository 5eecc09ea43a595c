// Each metric follows the scikit-learn function that its comment names, with `weights` as its `sample_weight`,
// and is tested against it.
import { sum } from "../core/sum.ts";

type Numbers = ArrayLike<number>;

/** `confusion[actual][predicted]` is the weight of those rows, or without weights their number. */
export type Confusion = number[][];

/** `confusion_matrix` */
export function confusionMatrix(
  actual: Numbers,
  predicted: Numbers,
  classCount: number,
  weights?: Numbers,
): Confusion {
  const confusion = Array.from({ length: classCount }, () => new Array<number>(classCount).fill(0));
  for (let row = 0; row < actual.length; row++) confusion[actual[row]][predicted[row]] += weights?.[row] ?? 1;
  return confusion;
}

/** For each class, the weight that is predicted as it rightly, that is missed, and that is taken for it wrongly. */
export interface ClassOutcome {
  caught: number;
  missed: number;
  falseAlarms: number;
}

/** All that the metrics need of a confusion matrix, which for a thousand classes would be slow to fill. */
export function outcomesOf(
  actual: Numbers,
  predicted: Numbers,
  classCount: number,
  weights?: Numbers,
): ClassOutcome[] {
  const outcomes = Array.from({ length: classCount }, () => ({ caught: 0, missed: 0, falseAlarms: 0 }));
  for (let row = 0; row < actual.length; row++) {
    const weight = weights ? weights[row] : 1;
    if (actual[row] === predicted[row]) outcomes[actual[row]].caught += weight;
    else {
      outcomes[actual[row]].missed += weight;
      outcomes[predicted[row]].falseAlarms += weight;
    }
  }
  return outcomes;
}

const weightOf = (outcomes: ClassOutcome[]): number =>
  sum(outcomes.map(({ caught, missed }) => caught + missed));

/** `accuracy_score` */
export function accuracy(actual: Numbers, predicted: Numbers, weights?: Numbers): number {
  let right = 0;
  for (let row = 0; row < actual.length; row++)
    if (actual[row] === predicted[row]) right += weights ? weights[row] : 1;
  return right / (weights ? sum(weights) : actual.length);
}

/** `balanced_accuracy_score`: the mean recall of the classes that occur. */
export function balancedAccuracy(outcomes: ClassOutcome[]): number {
  return meanOfDefined(outcomes.map(({ caught, missed }) => caught / (caught + missed)));
}

/** `f1_score(average="macro")`: the mean over the classes that occur or are predicted. */
export function macroF1(outcomes: ClassOutcome[]): number {
  return meanOfDefined(
    outcomes.map(({ caught, missed, falseAlarms }) => caught / (caught + (missed + falseAlarms) / 2)),
  );
}

/** How a set of predictions does at finding one class. A figure that the rows cannot give is NaN. */
export interface Detection {
  /** `recall_score`: the share of that class that is caught. */
  recall: number;
  /** `precision_score`: the share of the alarms that are right. */
  precision: number;
  /** The share of the other rows that are left alone. */
  specificity: number;
  /** The share of all the rows that are predicted as that class. */
  flagged: number;
}

export function detection(outcomes: ClassOutcome[], label: number): Detection {
  const { caught, missed, falseAlarms } = outcomes[label];
  return {
    recall: caught / (caught + missed),
    precision: caught / (caught + falseAlarms),
    specificity: Math.max(0, 1 - falseAlarms / weightOf(outcomes.toSpliced(label, 1))),
    flagged: (caught + falseAlarms) / weightOf(outcomes),
  };
}

/**
 * A rule's real specificity, if it reaches the `wanted` recall. One that misses twice as many as it may keeps only half,
 * so nothing is gained by catching too few, and rules that fall short can still be ranked.
 */
export function specificityAtRecall(
  { recall, specificity }: Pick<Detection, "recall" | "specificity">,
  wanted: number,
): number {
  if (Number.isNaN(specificity)) return 1 - wanted;
  return recall < wanted ? (specificity * (1 - wanted)) / (1 - recall) : specificity;
}

/** For each row, where getting one of class `label` wrong costs `costs[label]`. */
export function meanCost(outcomes: ClassOutcome[], costs: number[]): number {
  return sum(outcomes.map(({ missed }, label) => costs[label] * missed)) / weightOf(outcomes);
}

/** `mean_absolute_error` */
export function mae(actual: Numbers, predicted: Numbers, weights?: Numbers): number {
  const halves = Array.from(actual, (value, row) => Math.abs(value / 2 - predicted[row] / 2));
  return 2 * weightedMean(halves, weights);
}

/** `root_mean_squared_error`. Errors are scaled first, so that their squares neither overflow nor vanish. */
export function rmse(actual: Numbers, predicted: Numbers, weights?: Numbers): number {
  let largest = 0;
  for (let row = 0; row < actual.length; row++) {
    largest = Math.max(largest, Math.abs(actual[row] / 2 - predicted[row] / 2));
  }
  if (largest === 0) return 0;
  let squares = 0;
  for (let row = 0; row < actual.length; row++) {
    squares += (weights ? weights[row] : 1) * ((actual[row] / 2 - predicted[row] / 2) / largest) ** 2;
  }
  return largest * (2 * Math.sqrt(squares / (weights ? sum(weights) : actual.length)));
}

/** `r2_score`: NaN for fewer than two rows, and for a constant target 1 if it is hit exactly and else 0. */
export function rSquared(actual: Numbers, predicted: Numbers, weights?: Numbers): number {
  if (actual.length < 2) return Number.NaN;
  const [error, spread] = [rmse(actual, predicted, weights), deviation(actual, weights)];
  if (spread === 0) return error === 0 ? 1 : 0;
  return 1 - (error / spread) ** 2;
}

/** The standard deviation of the values themselves, not of a population that they sample. */
export function deviation(values: Numbers, weights?: Numbers): number {
  return rmse(values, new Float64Array(values.length).fill(weightedMean(values, weights)), weights);
}

export const mean = (values: Numbers): number => weightedMean(values);

/** A running mean: it cannot overflow on the way, and equal values give exactly that value. */
export function weightedMean(values: Numbers, weights?: Numbers): number {
  let running = values.length > 0 ? 0 : Number.NaN;
  for (let i = 0, total = 0; i < values.length; i++) {
    const weight = weights ? weights[i] : 1;
    total += weight;
    running += values[i] / (total / weight) - running / (total / weight);
  }
  return running;
}

/** Leaves out each NaN, which stands for a figure that its rows could not give. */
export function meanOfDefined(values: number[], weights?: number[]): number {
  const isDefined = (_: number, place: number): boolean => !Number.isNaN(values[place] ?? Number.NaN);
  return weightedMean(values.filter(isDefined), weights?.filter(isDefined));
}
