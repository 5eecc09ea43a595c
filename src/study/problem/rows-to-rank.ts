import { allRows, type ClassTarget, type Dataset } from "../../table/dataset.ts";
import { countClasses } from "../../tree/assemble.ts";
import type { Ranking } from "../../tree/rates.ts";

/**
 * The positive class, as label 1, against all the others, so that no split is spent on telling those apart. The operating
 * point sets its weight: half for the whole ranking, a quarter for the top 10%, and three quarters for a recall of 90%.
 */
export function rowsToRank(data: Dataset<ClassTarget>, ranking: Ranking): Dataset<ClassTarget> {
  const { positive, minRecall, flagShare } = ranking;
  const label = data.target.classes.indexOf(positive);
  const labels = data.target.labels.map((each) => Number(each === label));
  const classes = [data.target.classes[Number(label === 0)], positive];
  const target = { ...data.target, classes, labels, positive, goal: { ...ranking, ranks: true } };
  const [others, positives] = countClasses(target, allRows(data.rows));
  const point = Math.min(Math.max(minRecall ?? flagShare ?? 0.5, 0.01), 0.95);
  const odds = Math.sqrt(point / (1 - point));
  const costs = others > 0 && positives > 0 ? [1, (odds * others) / positives] : undefined;
  return { ...data, target: { ...target, costs } };
}
