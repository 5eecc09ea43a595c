/** Each metric follows the scikit-learn function that its comment names, and is tested against it. */

import { sum } from "../core/sum.ts";

type Numbers = ArrayLike<number>;

/** `confusion[actual][predicted]` counts rows. */
export type Confusion = number[][];

/** `accuracy_score` */
export function accuracy(actual: Numbers, predicted: Numbers): number {
  let right = 0;
  for (let row = 0; row < actual.length; row++) if (actual[row] === predicted[row]) right++;
  return right / actual.length;
}

/** `confusion_matrix` */
export function confusionMatrix(actual: Numbers, predicted: Numbers, classCount: number): Confusion {
  const confusion = Array.from({ length: classCount }, () => new Array<number>(classCount).fill(0));
  for (let row = 0; row < actual.length; row++) confusion[actual[row]][predicted[row]]++;
  return confusion;
}

/** `balanced_accuracy_score`: the mean recall of the classes that occur. */
export function balancedAccuracy(confusion: Confusion): number {
  return meanOfDefined(confusion.map((row, label) => row[label] / sum(row)));
}

/** `f1_score(average="macro")`: the mean over the classes that occur or are predicted. */
export function macroF1(confusion: Confusion): number {
  return meanOfDefined(
    confusion.map(
      (row, label) => (2 * row[label]) / (sum(row) + sum(confusion.map((other) => other[label]))),
    ),
  );
}

/** Rows that were all given the same probabilities, as a leaf's are. */
export interface ScoredGroup {
  /** By class. Those left out have none. */
  probabilities: ReadonlyMap<number, number>;
  /** Each row's own class. */
  labels: Int32Array;
}

/** How a set of predictions does at finding one class. A figure that the rows cannot give is NaN. */
export interface Detection {
  /** `recall_score`: the share of that class that is caught. */
  recall: number;
  /** `precision_score`: the share of the alarms that are right. */
  precision: number;
  /** The share of the other rows that are left alone. */
  specificity: number;
}

export function detection(confusion: Confusion, label: number): Detection {
  const caught = confusion[label][label];
  const positives = sum(confusion[label]);
  const alarms = sum(confusion.map((row) => row[label]));
  const negatives = sum(confusion.map(sum)) - positives;
  return {
    recall: caught / positives,
    precision: caught / alarms,
    specificity: 1 - (alarms - caught) / negatives,
  };
}

/**
 * The specificity left once recall is brought to exactly `wanted`, by flagging more rows at random or dropping
 * alarms at random. So a tree gains nothing by catching too few, and trees that miss the mark can still be ranked.
 */
export function specificityAtRecall({ recall, specificity }: Detection, wanted: number): number {
  if (Number.isNaN(specificity)) return 1 - wanted;
  if (Number.isNaN(recall)) return specificity;
  return recall >= wanted
    ? 1 - ((1 - specificity) * wanted) / recall
    : (specificity * (1 - wanted)) / (1 - recall);
}

/** For each row, where getting one of class `label` wrong costs `costs[label]`. */
export function meanCost(confusion: Confusion, costs: number[]): number {
  return sum(confusion.map((row, label) => costs[label] * (sum(row) - row[label]))) / sum(confusion.map(sum));
}

export interface RocPoint {
  recall: number;
  falseAlarmRate: number;
  /** The share of all the rows, which a gains curve plots recall against. */
  flagged: number;
}

type Step = [positives: number, rows: number];

/**
 * `roc_curve(drop_intermediate=False)` for each class: a point for each score, highest first. Empty without rows of
 * both kinds.
 */
export function rocCurves(groups: ScoredGroup[], classCount: number): RocPoint[][] {
  const tied = Array.from({ length: classCount }, () => new Map<number, Step>());
  const positives = new Array<number>(classCount).fill(0);
  const counts = new Int32Array(classCount);
  for (const { probabilities, labels } of groups) {
    for (const label of labels) counts[label]++;
    for (const [label, score] of probabilities) {
      const [caught, rows] = tied[label].get(score) ?? [0, 0];
      if (score > 0) tied[label].set(score, [caught + counts[label], rows + labels.length]);
    }
    for (const label of labels) {
      positives[label]++;
      counts[label] = 0;
    }
  }
  const rows = sum(positives);
  return tied.map((steps, label) => curveOf(steps, [positives[label], rows]));
}

function curveOf(tied: Map<number, Step>, [positives, rows]: Step): RocPoint[] {
  if (positives === 0 || positives === rows) return [];
  let [caught, flagged] = [0, 0];
  const steps = [...tied].sort(([a], [b]) => b - a).map(([, step]) => step);
  const curve = [[0, 0], ...steps].map((step) => {
    caught += step[0];
    flagged += step[1];
    return {
      recall: caught / positives,
      falseAlarmRate: (flagged - caught) / (rows - positives),
      flagged: flagged / rows,
    };
  });
  // Any rows that are left have a score of zero.
  return flagged < rows ? [...curve, { recall: 1, falseAlarmRate: 1, flagged: 1 }] : curve;
}

/** `roc_auc_score(multi_class="ovr")`, over the classes that occur. NaN if only one does. */
export function macroAuc(groups: ScoredGroup[], classCount: number): number {
  const curves = rocCurves(groups, classCount);
  const area = (curve: RocPoint[]): number =>
    sum(
      curve
        .slice(1)
        .map(
          (to, from) =>
            ((to.falseAlarmRate - curve[from].falseAlarmRate) * (to.recall + curve[from].recall)) / 2,
        ),
    );
  return mean(curves.filter((curve) => curve.length > 0).map(area));
}

/** `mean_absolute_error` */
export function mae(actual: Numbers, predicted: Numbers): number {
  return 2 * mean(Array.from(actual, (value, row) => Math.abs(value / 2 - predicted[row] / 2)));
}

/** `root_mean_squared_error`. Errors are scaled first, so that their squares neither overflow nor vanish. */
export function rmse(actual: Numbers, predicted: Numbers): number {
  let largest = 0;
  for (let row = 0; row < actual.length; row++) {
    largest = Math.max(largest, Math.abs(actual[row] / 2 - predicted[row] / 2));
  }
  if (largest === 0) return 0;
  let squares = 0;
  for (let row = 0; row < actual.length; row++) {
    squares += ((actual[row] / 2 - predicted[row] / 2) / largest) ** 2;
  }
  return largest * (2 * Math.sqrt(squares / actual.length));
}

/** `r2_score`: NaN for fewer than two rows, and for a constant target 1 if it is hit exactly and else 0. */
export function rSquared(actual: Numbers, predicted: Numbers): number {
  if (actual.length < 2) return Number.NaN;
  const error = rmse(actual, predicted);
  const spread = rmse(actual, new Float64Array(actual.length).fill(mean(actual)));
  if (spread === 0) return error === 0 ? 1 : 0;
  return 1 - (error / spread) ** 2;
}

/** A running mean: it cannot overflow on the way, and equal values give exactly that value. */
export function mean(values: Numbers): number {
  let running = values.length > 0 ? 0 : Number.NaN;
  for (let i = 0; i < values.length; i++) running += values[i] / (i + 1) - running / (i + 1);
  return running;
}

/** Leaves out each NaN, which stands for a figure that its rows could not give. */
export function meanOfDefined(values: number[]): number {
  return mean(values.filter((value) => !Number.isNaN(value)));
}
