import type { Command } from "commander";
import { isRanking, shownMetric } from "../evaluate/metric-kinds.ts";
import { printable } from "../export/quote.ts";
import { type Failure, runTrials, type Trial, warningsOf } from "../study/compare/trial.ts";
import { describeProblem } from "../study/problem/problem.ts";
import { formatPercent, formatScore, metricName } from "../study/wording.ts";
import { quoted } from "../table/wording.ts";
import type { Predictor } from "../tree/ensemble.ts";
import { countOf, formatCount, formatNumber } from "../tree/format.ts";
import { shareable } from "../tree/shareable.ts";
import { addFitFlags, type FitFlags } from "./fit-flags.ts";
import { EXIT, type Fitting, withFitting } from "./fitting.ts";
import { ratesTable } from "./rates.ts";
import { aligned, ClosedPipeError, columnWidths, print, warn } from "./terminal.ts";

export const RATES = ["recall", "precision", "specificity"] as const;

type Result = Trial<Predictor> | Failure;

export function addFit(program: Command): void {
  const command = program
    .command("fit")
    .description("fit trees from several learners, and score each on held-out rows");
  addFitFlags(command, false).action((file: string, flags: FitFlags) =>
    withFitting(file, flags, false, async (fitting) => {
      const results = await (flags.json ? fitAsJson(fitting) : fitAsTable(fitting, flags.out));
      if (results.every((result) => "error" in result)) process.exitCode = EXIT.noTree;
    }),
  );
}

async function fitAsJson({ prepared, configured, context, status, watcher }: Fitting): Promise<Result[]> {
  const {
    task,
    problem,
    metric,
    trainRows,
    testRows,
    testFile,
    count,
    warnings: guesses,
  } = describeProblem(prepared);
  const results = await runTrials(configured.configurations, prepared, context, watcher);
  const warnings = [...guesses, ...configured.warnings, ...warningsOf(results)];
  status.end();
  const { target, weight } = problem;
  const shared = results.map((result) =>
    "tree" in result ? { ...result, tree: shareable(result.tree) } : result,
  );
  await print(
    `${JSON.stringify({ task, target, weight, count, metric, trainRows, testRows, testFile, warnings, results: shared })}\n`,
  );
  return results;
}

/** Prints each learner's row as it finishes, so the columns' widths are settled beforehand. */
async function fitAsTable(
  { prepared, configured, context, watcher }: Fitting,
  folder?: string,
): Promise<Result[]> {
  const { problem, metric, trainRows, testRows, testFile, warnings } = describeProblem(prepared);
  // The trees are still wanted in their folder when a reader such as `head` has had enough.
  const show = (text: string): Promise<void> =>
    print(text).catch((error) => {
      if (folder === undefined || !(error instanceof ClosedPipeError)) throw error;
    });
  const { target } = prepared.data;
  const rates = target.task === "classification" && target.positive !== undefined ? RATES : [];
  const scores = [`${testFile === undefined ? "test" : "test-file"} ${metricName(metric)}`, "training"];
  const head = [
    "learner",
    ...(isRanking(metric) ? [...rates, "flagged", ...scores] : [...scores, ...rates]),
    "leaves",
    "depth",
    "time",
    "",
  ];
  const widths = columnWidths([
    head,
    ...configured.configurations.map(({ learner }) => [learner.id, ""]),
  ]).with(head.indexOf("time"), "100,000 ms".length);

  warn([...warnings, ...configured.warnings]);
  const from = testFile === undefined ? "" : ` from ${quoted(testFile)}`;
  const heading = `Predicting "${problem.target}" from ${countOf(trainRows, "training row")}, with ${countOf(testRows, "test row")}${from}.`;
  await show(`${printable(heading)}\n${weightsLine(problem.weight)}\n${aligned([head], widths)}`);
  const results = await runTrials(configured.configurations, prepared, context, {
    ...watcher,
    async onEnd(result) {
      await watcher.onEnd(result);
      await show(aligned([rowOf(result)], widths));
    },
  });
  warn(warningsOf(results));
  const trials = results.filter((result) => "tree" in result);
  if (trials.length > 0) await show(`${ratesTable(trials)}\n${whereTreesAre(folder)}\n`);
  return results;
}

function rowOf(result: Result): string[] {
  if ("error" in result) return [result.learner, `failed: ${result.error}`];
  const { learner, metric, testScore, trainScore, leaves, depth, ms } = result;
  const scores = [testScore ?? Number.NaN, trainScore].map((score) =>
    formatScore(score, shownMetric(metric, result.tree.target)),
  );
  const time = `${formatCount(ms < 10 ? ms : Math.round(ms))} ms`;
  const rates = RATES.flatMap((rate) => (rate in result ? formatPercent(result[rate]) : []));
  // Under a goal that ranks, what the rule really does comes first.
  const figures = isRanking(metric)
    ? [...rates, formatPercent(result.flagged), ...scores]
    : [...scores, ...rates];
  return [learner, ...figures, formatCount(leaves), `${depth}`, time, remark(result)];
}

function remark({ tree, metric, optimal, optimalFor, gap }: Trial<Predictor>): string {
  if ("trees" in tree) return `${countOf(tree.trees.length, "tree")} in all`;
  if (gap === undefined || isRanking(metric)) return "";
  return optimal ? `optimal for ${optimalFor}` : `stopped within ${formatNumber(gap, 2)} of the best`;
}

export function weightsLine(weight?: string): string {
  return weight === undefined ? "" : `${printable(`Rows are weighted by ${quoted(weight)}.`)}\n`;
}

export function whereTreesAre(folder?: string): string {
  if (folder === undefined) return "Add --out DIR to save the trees.";
  return printable(`Saved in ${folder}. Use them with "copse predict" and "copse export".`);
}
