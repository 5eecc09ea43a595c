import type { Command } from "commander";
import { InputError } from "../core/input-error.ts";
import { leavesCsv } from "../export/leaves.ts";
import { LEARNERS } from "../learners/registry.ts";
import type { Compared } from "../study/compare/direct.ts";
import { gatherReport } from "../study/inspect/report.ts";
import { alignedWith, rowsFor } from "../study/inspect/saved-tree.ts";
import { nameLeaves, namesOfLeaves } from "../tree/names.ts";
import { simplify } from "../tree/simplify.ts";
import type { Tree } from "../tree/tree.ts";
import { compareUntilStopped } from "./compare.ts";
import { inFile, readTreeFile, writeTextFile } from "./files.ts";
import { addFitFlags, type FitFlags } from "./fit-flags.ts";
import { type Fitting, withFitting } from "./fitting.ts";
import { overridesOf } from "./read-flags.ts";
import { print, warn } from "./terminal.ts";
import { nameOption } from "./values.ts";

interface ReportFlags extends FitFlags {
  about?: string;
  simplify?: boolean;
  csv?: string;
  title?: string;
  note?: string;
  name?: Record<string, string>;
}

export function addReport(program: Command): void {
  const command = program
    .command("report")
    .description("print a page of HTML on what a tree has found, to send or print")
    .option("--about <learner|file>", "whose tree to report on, or a saved one (default: the verdict's pick)")
    .option("--title <text>", "its heading")
    .option("--note <text>", "a remark under the heading")
    .addOption(nameOption())
    .option("--simplify", "merge leaves that predict the same")
    .option("--csv <file>", "also write the whole table of leaves, as CSV");
  addFitFlags(command, true).action((file: string, flags: ReportFlags) => {
    if (flags.json) throw new InputError('A report is HTML. For JSON, use "copse compare --json".');
    if (flags.trees !== undefined) throw new InputError("A report is about one tree. Leave out --trees.");
    return withFitting(file, flags, true, (fitting) => report(file, flags, fitting));
  });
}

async function report(file: string, flags: ReportFlags, fitting: Fitting): Promise<void> {
  const { prepared, configured, status } = fitting;
  const saved = await savedTree(flags, fitting);
  const compared = await compareUntilStopped(fitting);
  status.end();
  if (!compared) return;
  const { result, findings } = compared;
  warn([...result.warnings, ...result.failures.map(({ learner, error }) => `${learner} failed: ${error}`)]);

  const about = flags.about ?? result.verdict.pick ?? findings.standings[0].id;
  const tree = saved ?? grownTree(about, compared);
  const named = nameLeaves(flags.simplify ? simplify(tree) : tree, flags.name ?? {});
  const facts = await gatherReport(prepared, named);
  if (flags.csv !== undefined) await writeTextFile(flags.csv, leavesCsv(facts.leaves));
  const recipe = {
    ...{ file, read: overridesOf(flags), problem: prepared.problem, about },
    ...{ simplify: flags.simplify, test: flags.test, model: flags.model, reference: configured.reference },
    ...{ title: flags.title, note: flags.note, names: namesOfLeaves(named) },
    configurations: configured.configurations.filter(({ learner }) =>
      findings.standings.some(({ id }) => id === learner.id),
    ),
  };
  const { reportPage } = await import("../views/report/report-page.tsx");
  const isCutShort = fitting.context.signal.aborted;
  await print(reportPage({ facts, recipe, verdict: findings.verdict, isCutShort }));
}

/** The tree in the file that `--about` names, if it names a file. A fault should not wait for the comparison. */
async function savedTree(
  { about }: ReportFlags,
  { prepared, configured }: Fitting,
): Promise<Tree | undefined> {
  if (about === undefined || configured.configurations.some(({ learner }) => learner.id === about))
    return undefined;
  if (LEARNERS.some(({ id }) => id === about))
    throw new InputError(`${about} is not among the learners that are compared. Name it in --learners.`);
  const tree = await readTreeFile(about);
  return inFile(about, () => {
    if ("trees" in tree) throw new InputError("A report is about one tree, and this is an ensemble.");
    alignedWith(prepared, tree);
    rowsFor(prepared, tree, "test");
    if (tree.weight !== undefined && prepared.problem.weight === undefined)
      warn([
        `${about} was grown on rows weighted by "${tree.weight}", but here they weigh the same. Add --weight to weigh them.`,
      ]);
    return tree;
  });
}

function grownTree(learner: string, { result, findings }: Compared): Tree {
  const trial = findings.standings.find(({ id }) => id === learner)?.trial;
  if (trial) return trial.tree as Tree;
  const failure = result.failures.find((each) => each.learner === learner);
  throw new InputError(`${learner} gave no tree to report on. ${failure?.error}`);
}
