import type { Command } from "commander";
import { printable } from "../export/quote.ts";
import { describeProblem } from "../study/problem.ts";
import { type Failure, runTrials, type Trial, warningsOf } from "../study/trial.ts";
import { formatScore } from "../study/wording.ts";
import type { Task } from "../table/dataset.ts";
import type { Predictor } from "../tree/ensemble.ts";
import { countOf, formatCount, formatNumber } from "../tree/format.ts";
import { addFitFlags, type FitFlags } from "./fit-flags.ts";
import type { Fitting } from "./fitting.ts";
import { EXIT, withFitting } from "./fitting.ts";
import { aligned, ClosedPipeError, columnWidths, print, warn } from "./terminal.ts";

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

async function fitAsJson({ prepared, enrolment, context, status, watcher }: Fitting): Promise<Result[]> {
  const { task, problem, trainRows, testRows, warnings: guesses } = describeProblem(prepared);
  const results = await runTrials(enrolment.configurations, prepared, context, watcher);
  const warnings = [...guesses, ...enrolment.warnings, ...warningsOf(results)];
  status.end();
  await print(
    `${JSON.stringify({ task, target: problem.target, trainRows, testRows, warnings, results })}\n`,
  );
  return results;
}

/** Prints each learner's row as it finishes, so the columns' widths are settled beforehand. */
async function fitAsTable(
  { prepared, enrolment, context, watcher }: Fitting,
  folder?: string,
): Promise<Result[]> {
  const { task, problem, trainRows, testRows, warnings } = describeProblem(prepared);
  // The trees are still wanted in their folder when a reader such as `head` has had enough.
  const show = (text: string): Promise<void> =>
    print(text).catch((error) => {
      if (folder === undefined || !(error instanceof ClosedPipeError)) throw error;
    });
  const measure = task === "regression" ? "RMSE" : "accuracy";
  const head = ["learner", `test ${measure}`, `training ${measure}`, "leaves", "depth", "time", ""];
  const widths = columnWidths([
    head,
    ...enrolment.configurations.map(({ learner }) => [learner.id, ""]),
  ]).with(5, "100,000 ms".length);

  warn([...warnings, ...enrolment.warnings]);
  const heading = `Predicting "${problem.target}" from ${countOf(trainRows, "training row")}, with ${countOf(testRows, "test row")}.`;
  await show(`${printable(heading)}\n\n${aligned([head], widths)}`);
  const results = await runTrials(enrolment.configurations, prepared, context, {
    ...watcher,
    async onEnd(result) {
      await watcher.onEnd(result);
      await show(aligned([rowOf(result, task)], widths));
    },
  });
  warn(warningsOf(results));
  if (results.some((result) => "tree" in result)) await show(`\n${whereTreesAre(folder)}\n`);
  return results;
}

function rowOf(result: Result, task: Task): string[] {
  if ("error" in result) return [result.learner, `failed: ${result.error}`];
  const { learner, testScore, trainScore, leaves, depth, ms } = result;
  const scores = [testScore ?? Number.NaN, trainScore].map((score) => formatScore(score, task));
  const time = `${formatCount(ms < 10 ? ms : Math.round(ms))} ms`;
  return [learner, ...scores, formatCount(leaves), `${depth}`, time, remark(result)];
}

function remark({ tree, optimal, gap }: Trial<Predictor>): string {
  if ("trees" in tree) return `${countOf(tree.trees.length, "tree")} in all`;
  if (gap === undefined) return "";
  return optimal ? "optimal on the training rows" : `stopped within ${formatNumber(gap, 2)} of the best`;
}

export function whereTreesAre(folder?: string): string {
  if (folder === undefined) return "Add --out DIR to save the trees.";
  return printable(`Saved in ${folder}. Use them with "copse predict" and "copse export".`);
}
