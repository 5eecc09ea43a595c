import { allRows, type Dataset } from "../table/dataset.ts";
import type { Predictor } from "../tree/ensemble.ts";
import type { Interval } from "./intervals.ts";
import { predictionsOf } from "./score.ts";
import { designOf, surveyShare } from "./survey.ts";

/** A share with its 95% interval. */
export interface Rate extends Interval {
  value: number;
}

/** How well one class is told from the others. A rate that no row bears on is null. */
export interface Rates {
  /** The class that they are about. */
  positive: string;
  /** Recall: the share of that class that is flagged. */
  sensitivity: Rate | null;
  /** The share of the other rows that is left alone. */
  specificity: Rate | null;
  /** The positive predictive value, or precision: the share of the flagged rows that is of that class. */
  ppv: Rate | null;
  /** The negative predictive value: the share of the rows left alone that is not. */
  npv: Rate | null;
}

/** By the rows' weights, and with intervals that allow for them and for any groups. Regression has none. */
export function ratesOf(tree: Predictor, data: Dataset): Rates | undefined {
  const { target } = data;
  if (target.task === "regression" || !target.goal) return undefined;
  const { positive } = target.goal;
  const predicted = predictionsOf(tree, data);
  const [label, answer] = [target.classes.indexOf(positive), tree.classes.indexOf(positive)];
  const isPositive = (row: number): boolean => target.labels[row] === label;
  const isFlagged = (row: number): boolean => predicted[row] === answer;
  // Each of the four is the share that the tree gets right of some of the rows.
  const rightAmong = (counts: (row: number) => boolean): Rate | null => {
    const rows = allRows(data.rows).filter(counts);
    return rows.length > 0
      ? surveyShare(rows, (row) => isPositive(row) === isFlagged(row), designOf(data))
      : null;
  };
  return {
    positive,
    sensitivity: rightAmong(isPositive),
    specificity: rightAmong((row) => !isPositive(row)),
    ppv: rightAmong(isFlagged),
    npv: rightAmong((row) => !isFlagged(row)),
  };
}
