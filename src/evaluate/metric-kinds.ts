// What each metric is, apart from the scoring, so that a page can word a score without the code that needs rows.
import type { ColumnSchema } from "../table/table.ts";

/** The one figure that learners are ranked by. The goal decides which. */
export type Metric = "accuracy" | "balancedAccuracy" | "cost" | RankingMetric | "rmse";

/** Of the goals that rank: the whole order, the top of the list, and the rule that reaches a recall. */
const RANKING_METRICS = ["auc", "recallAtShare", "specificityAtRecall"] as const;
type RankingMetric = (typeof RANKING_METRICS)[number];

export function isRanking(metric: ShownMetric): metric is RankingMetric {
  return RANKING_METRICS.some((each) => each === metric);
}

/** A metric as it is worded. A date's error is in milliseconds and a clock's in seconds: both are shown as times. */
export type ShownMetric = Metric | "timeRmse" | "clockRmse";

export function isRmse(metric: ShownMetric): metric is "rmse" | "timeRmse" | "clockRmse" {
  return /rmse$/i.test(metric);
}

export function shownMetric(metric: Metric, target: ColumnSchema): ShownMetric {
  if (metric !== "rmse") return metric;
  return target.clock ? "clockRmse" : target.type === "date" ? "timeRmse" : metric;
}

/** A share runs from 0 to 1, and is better when greater. The other metrics are losses. */
export function isShare(metric: ShownMetric): boolean {
  return !isRmse(metric) && metric !== "cost";
}

/** Multiplying scores by this makes the greater one the better. */
export function scoreSign(metric: ShownMetric): 1 | -1 {
  return isShare(metric) ? 1 : -1;
}
