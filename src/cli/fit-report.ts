import { printable } from "../export/quote.ts";
import type { EnsembleTrial } from "../study/ensemble-trial.ts";
import type { Trial } from "../study/trial.ts";
import type { Task } from "../table/dataset.ts";
import { countOf, formatCount, formatNumber, formatShare } from "../tree/format.ts";
import { aligned } from "./terminal.ts";

export type Result = Trial | EnsembleTrial | { learner: string; error: string };

/** What `copse fit --json` prints. */
export interface Comparison {
  task: Task;
  target: string;
  trainRows: number;
  testRows: number;
  warnings: string[];
  results: Result[];
}

export function describeComparison(
  { task, target, trainRows, testRows, results }: Comparison,
  folder?: string,
): string {
  const measure = task === "regression" ? "RMSE" : "accuracy";
  const score = (value: number | null): string => {
    if (value === null) return "-";
    return task === "regression" ? formatNumber(value) : formatShare(value, 1);
  };
  const rows = results.map((result) => {
    if ("error" in result) return [result.learner, `failed: ${result.error}`];
    const { learner, testScore, trainScore, leaves, depth, ms } = result;
    const time = `${formatCount(ms < 10 ? ms : Math.round(ms))} ms`;
    return [
      learner,
      score(testScore),
      score(trainScore),
      formatCount(leaves),
      `${depth}`,
      time,
      remark(result),
    ];
  });
  const heading = `Predicting "${target}" from ${countOf(trainRows, "training row")}, with ${countOf(testRows, "test row")}.`;
  const table = aligned([
    ["learner", `test ${measure}`, `training ${measure}`, "leaves", "depth", "time", ""],
    ...rows,
  ]);
  const next =
    folder === undefined
      ? "Add --out DIR to save the trees."
      : `Saved in ${folder}. Use them with "copse predict" and "copse export".`;
  const anyFitted = results.some((result) => !("error" in result));
  return `${printable(heading)}\n\n${table}${anyFitted ? `\n${next}\n` : ""}`;
}

function remark(result: Trial | EnsembleTrial): string {
  if ("trees" in result.tree) return `${countOf(result.tree.trees.length, "tree")} in all`;
  if (!("gap" in result) || result.gap === undefined) return "";
  return result.optimal
    ? "optimal on the training rows"
    : `stopped within ${formatNumber(result.gap, 2)} of the best`;
}
