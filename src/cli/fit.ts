import { join } from "node:path";
import { type Command, Option } from "commander";
import { InputError } from "../core/input-error.ts";
import { resolveOptions } from "../learners/define.ts";
import { SAMPLING_OPTIONS, type Sampling } from "../learners/ensemble.ts";
import { DEFAULT_FIT_OPTIONS, type FitOptions, type Learner, type MaxDepth } from "../learners/learner.ts";
import { LEARNERS } from "../learners/registry.ts";
import { openModel } from "../library/fit.ts";
import { type EnsembleTrial, runEnsembleTrial } from "../study/ensemble-trial.ts";
import { runTrial, type Trial } from "../study/trial.ts";
import { DEFAULT_TEST_SHARE } from "../table/folds.ts";
import { saveTree } from "../tree/file.ts";
import { makeFolder, writeTextFile } from "./files.ts";
import { type Comparison, describeComparison, type Result } from "./fit-report.ts";
import { type RowFlags, readRows } from "./fit-rows.ts";
import { addLearnerFlags, depth, idleFlags, learnerList, learnerOptionsOf } from "./learner-flags.ts";
import { addReadFlags, addTargetFlags } from "./table-flags.ts";
import { print, warn } from "./terminal.ts";
import { number } from "./values.ts";

const EVERY_LEARNER_FAILED = 1;

interface FitFlags extends RowFlags, Sampling {
  learners?: Learner[];
  depth: MaxDepth;
  model?: string;
  out?: string;
  json?: boolean;
}

export function addFit(program: Command): void {
  const command = program
    .command("fit")
    .description("fit trees from several learners and compare them")
    .argument("<file>", "a CSV file, or - for standard input");
  addTargetFlags(command)
    .option(
      "--learners <a,b>",
      'ids from the list below, or "all" (default: those on by default)',
      learnerList,
    )
    .option("--depth <n|none|auto>", "splits on the longest path", depth, DEFAULT_FIT_OPTIONS.maxDepth)
    .option(
      "--test-share <share>",
      `rows to hold out; 0 trains on all (default: ${DEFAULT_TEST_SHARE})`,
      number,
    )
    .option("--test <file>", "score on this file, and train on every row of the first")
    .addOption(
      new Option("--test-latest <column>", "hold out the latest rows by this column").conflicts("test"),
    )
    .addOption(
      new Option("--test-groups <column>", "hold out whole groups of this column").conflicts([
        "test",
        "testLatest",
      ]),
    )
    .option("--seed <n>", "for every random choice", number, DEFAULT_FIT_OPTIONS.seed)
    .option("--model <file|url>", "an ONNX network for metatree, in place of the shipped one")
    .option("--out <dir>", "write each tree to DIR/LEARNER.json")
    .option("--json", "print the results and trees as JSON");
  addReadFlags(addLearnerFlags(command)).action(fit);
}

async function fit(file: string, flags: FitFlags): Promise<void> {
  const learners = flags.learners ?? LEARNERS.filter((learner) => learner.onByDefault);
  const options: FitOptions = { ...learnerOptionsOf(flags), maxDepth: flags.depth, seed: flags.seed };
  const sampling = samplingOf(flags);
  // A bad value is bad input, not a learner that failed, so all are checked before any work starts.
  for (const learner of learners) {
    resolveOptions([...learner.options, ...SAMPLING_OPTIONS], { ...options, ...sampling });
  }
  const model = flags.model === undefined ? undefined : await openModel(flags.model);
  const rows = await readRows(file, flags);
  if (flags.out !== undefined) await makeFolder(flags.out);

  const context = { loadModel: async () => model ?? openModel() };
  const warnings = [...rows.warnings, ...idleFlags(flags, learners)];
  const results: Result[] = [];
  for (const learner of learners) {
    const trial: Promise<Trial | EnsembleTrial> = sampling
      ? runEnsembleTrial(learner, rows, options, sampling, context)
      : runTrial(learner, rows, options, context);
    const result = await trial.catch((error: Error) => ({ learner: learner.id, error: error.message }));
    results.push(result);
    if ("error" in result) continue;
    warnings.push(...(result.tree.report?.warnings ?? []).map((warning) => `${learner.id}: ${warning}`));
    if (flags.out !== undefined)
      await writeTextFile(join(flags.out, `${learner.id}.json`), saveTree(result.tree));
  }

  const { train, test } = rows;
  const comparison: Comparison = {
    task: train.target.task,
    target: train.target.schema.name,
    trainRows: train.rows,
    testRows: test.rows,
    warnings,
    results,
  };
  if (results.every((result) => "error" in result)) process.exitCode = EVERY_LEARNER_FAILED;
  if (!flags.json) warn(warnings);
  await print(flags.json ? `${JSON.stringify(comparison)}\n` : describeComparison(comparison, flags.out));
}

function samplingOf({ trees, rowShare, columnShare }: FitFlags): Sampling | undefined {
  if (trees !== undefined) return { trees, rowShare, columnShare };
  if (rowShare === undefined && columnShare === undefined) return undefined;
  throw new InputError("--row-share and --column-share set the samples of an ensemble. Add --trees N.");
}
