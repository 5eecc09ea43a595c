import { type Command, Option } from "commander";
import { InputError } from "../core/input-error.ts";
import { checkExportOptions, type ExportOptions, exportTree } from "../export/export-tree.ts";
import { TEXT_FORMATS, type TextFormatId } from "../export/formats.ts";
import { DIALECTS } from "../export/sql/dialects.ts";
import { type Predictor, treesOf } from "../tree/ensemble.ts";
import { countOf } from "../tree/format.ts";
import { nameLeaves } from "../tree/names.ts";
import { simplify } from "../tree/simplify.ts";
import type { Tree } from "../tree/tree.ts";
import { readTreeFile } from "./files.ts";
import { print, warn } from "./terminal.ts";
import { each, nameOption, namesIn, wholeNumber } from "./values.ts";

interface ExportFlags extends Pick<ExportOptions, "dialect" | "details"> {
  keep?: string[];
  format: "svg" | TextFormatId;
  theme: "light" | "dark";
  simplify?: boolean;
  member?: number;
  name?: Record<string, string>;
}

export function addExport(program: Command): void {
  const formats = ["svg", ...TEXT_FORMATS.map(({ id }) => id)];
  program
    .command("export")
    .description("print a saved tree as a picture, rules or code")
    .argument("<tree>", 'a tree that "copse fit --out" or the app saved, or - for standard input')
    .addOption(new Option("--format <format>", "what to print").choices(formats).makeOptionMandatory())
    .addOption(
      new Option("--theme <theme>", "the colours of an svg").choices(["light", "dark"]).default("light"),
    )
    .addOption(
      new Option("--dialect <database>", "of sql (default: SQLite and DuckDB)").choices(
        Object.keys(DIALECTS),
      ),
    )
    .option("--details", "sql, js and python also give the leaf's number and the class probabilities")
    .option("--keep <columns>", "sql also gives these columns of the table, such as its key", each)
    .option("--simplify", "merge leaves that predict the same")
    .addOption(nameOption())
    .option("--member <n>", "which tree of an ensemble, counting from 1", wholeNumber)
    .action(exportFile);
}

async function exportFile(file: string, flags: ExportFlags): Promise<void> {
  const chosen = memberOf(await readTreeFile(file), flags.member);
  const tree = nameLeaves(flags.simplify ? simplify(chosen) : chosen, flags.name ?? {});
  const { format, dialect, details } = flags;
  const keep = flags.keep && namesIn(flags.keep, tree.columns);
  const options: ExportOptions = { dialect, details, keep, onWarning: (warning) => warn([warning]) };
  if (format !== "svg") return print(exportTree(tree, format, options));
  checkExportOptions(format, options);
  const { treeToSvg } = await import("../views/tree-to-svg.tsx");
  await print(`${treeToSvg(tree, { theme: flags.theme })}\n`);
}

function memberOf(predictor: Predictor, member?: number): Tree {
  const trees = treesOf(predictor);
  const tree = member === undefined && trees.length === 1 ? trees[0] : trees[(member ?? 0) - 1];
  if (tree) return tree;
  throw new InputError(
    `This file holds ${countOf(trees.length, "tree")}. Choose one with --member N, from 1 to ${trees.length}.`,
  );
}
