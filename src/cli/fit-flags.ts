import { type Command, Option } from "commander";
import { InputError } from "../core/input-error.ts";
import type { Sampling } from "../learners/ensemble.ts";
import { DEFAULT_FIT_OPTIONS, type MaxDepth } from "../learners/learner.ts";
import { usualDepth } from "../study/problem/configuration.ts";
import { type LearnerRequest, OPTION_NAMES, type ProblemRequest } from "../study/problem/request.ts";
import { DEFAULT_TEST_SHARE } from "../table/folds.ts";
import { addLearnerFlags, depth, learnerList } from "./learner-flags.ts";
import { addReadFlags, addTargetFlags, type ReadFlags } from "./table-flags.ts";
import { each, number } from "./values.ts";

/** What `fit`, `compare` and `report` all take. */
export interface FitFlags extends ReadFlags, Omit<ProblemRequest, "costs">, Sampling {
  cost?: string[];
  learners?: LearnerRequest["learners"];
  depth?: MaxDepth;
  set?: LearnerRequest["ownOptions"];
  test?: string;
  model?: string;
  out?: string;
  json?: boolean;
}

export function addFitFlags(command: Command, inComparison: boolean): Command {
  addTargetFlags(command.argument("<file>", "a CSV, Excel or Parquet file, or - for standard input"))
    .option(
      "--learners <a,b>",
      'ids from the list below, or "all" (default: those on by default)',
      learnerList,
    )
    .option(
      "--depth <n|none|auto>",
      `splits on the longest path (default: ${usualDepth()}, or none with --max-leaves)`,
      depth,
    )
    .option("--max-leaves <n>", "the most leaves in any tree", number)
    .option("--min-leaf <n>", "the fewest training rows in any leaf", number)
    .option(
      "--cost <label=n|balanced>",
      "what getting a row of that class wrong costs, beside 1; repeat for more classes",
      each,
    )
    .option("--positive <label>", "the class that recall and precision are about (default: the rarest)")
    .option("--min-recall <share>", "find the cost that catches this share of the positive class", number)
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
  return addReadFlags(addLearnerFlags(command, inComparison));
}

export function learnerRequestOf(flags: FitFlags, inComparison: boolean): LearnerRequest {
  const { learners, depth: maxDepth, seed, maxLeaves, minLeaf, model, trees, rowShare, columnShare } = flags;
  if (trees === undefined && (rowShare !== undefined || columnShare !== undefined)) {
    throw new InputError("--row-share and --column-share set the samples of an ensemble. Add --trees N.");
  }
  const options = Object.fromEntries(Object.entries(flags).filter(([name]) => OPTION_NAMES.includes(name)));
  const sampling = trees === undefined ? undefined : { trees, rowShare, columnShare };
  return {
    learners,
    maxDepth,
    seed,
    maxLeaves,
    minLeaf,
    options,
    ownOptions: flags.set,
    sampling,
    hasModel: model !== undefined,
    inComparison,
  };
}
