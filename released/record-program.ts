import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { run } from "../e2e/commands.ts";
import type * as Library from "../src/index.ts";
import { manyClassesCsv, newLoansCsv } from "./tables.ts";

/** What `program.json` holds. */
export interface ProgramRecord {
  exports: string[];
  /** The names of each learner's options. */
  learners: Record<string, string[]>;
  /** By command. */
  flags: Record<string, string[]>;
  /** By tree or ensemble file, the table that it predicted. What `copse predict` printed lies beside it, as CSV. */
  predicted: Record<string, string>;
}

const COMMANDS = ["inspect", "fit", "compare", "report", "predict", "export", "serve", "embed"];

/** Has a release's library and command write tree and ensemble files into `folder`, each with its predictions. */
export async function recordProgram(release: string, folder: string): Promise<ProgramRecord> {
  const library: typeof Library = await import(pathToFileURL(join(release, "lib/index.js")).href);
  const copse = (...args: string[]): string => run("node", [join(release, "lib/cli.js"), ...args], folder);
  const scratch = join(mkdtempSync(join(tmpdir(), "copse-")), "tree.json");
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), path.endsWith(".gz") ? gzipSync(text) : text);
  };
  const predicted: ProgramRecord["predicted"] = {};
  const save = (path: string, tree: Library.Tree | Library.Ensemble, rows: string): void => {
    writeFileSync(scratch, library.saveTree(tree));
    write(path, library.saveTree(tree));
    write(path.replace(".json", ".csv"), copse("predict", scratch, rows));
    predicted[path] = rows;
  };

  write("new-loans.csv", newLoansCsv());
  for (const [name, tree] of Object.entries(await loanTrees(library, folder)))
    save(`trees/${name}.json`, tree, "new-loans.csv");

  write("few-rows.csv", "x,note\n-5,low\n500,middle\n,missing\n");
  const many = await library.readTable(manyClassesCsv());
  const whole = { learner: "id3", target: "label", maxDepth: "none" } as const;
  const bagged = { ...whole, trees: 2, rowShare: 1 };
  save("trees/format-2.json.gz", await library.fit(many, whole), "few-rows.csv");
  save("trees/format-2-ensemble.json.gz", await library.fitEnsemble(many, bagged), "few-rows.csv");
  rmSync(dirname(scratch), { recursive: true });

  const flagsOf = (command: string): string[] => copse("help", command).match(/(?<=^ {2})--[\w-]+/gm) ?? [];
  return {
    exports: Object.keys(library),
    learners: Object.fromEntries(
      library.LEARNERS.map(({ id, options }) => [id, options.map(({ name }) => name)]),
    ),
    flags: Object.fromEntries(COMMANDS.map((command) => [command, flagsOf(command)])),
    predicted,
  };
}

/** Between them, these have every field and every kind of split that a file can hold. */
async function loanTrees(
  { readTable, fit, fitEnsemble, editTree, LEARNERS }: typeof Library,
  folder: string,
): Promise<Record<string, Library.Tree | Library.Ensemble>> {
  const table = await readTable(readFileSync(join(folder, "loans.csv")), {
    types: { branch: "category" },
    orders: { grade: ["tin", "zinc", "iron", "lead"] },
  });
  const [rare, classes, numbers] = [{ target: "default" }, { target: "region" }, { target: "amount" }];
  const edits: Library.Edit[] = [
    { split: { column: "income", threshold: 35 } },
    { lock: true },
    { at: [0], split: { column: "grade", groups: [["tin"]] } },
    { at: [0, 1], label: "yes" },
  ];
  let edited = await fit(table, { ...rare, learner: "cart", maxDepth: 1 });
  for (const edit of edits) edited = await editTree(edited, table, edit);
  const hasBalanced = LEARNERS.some(({ options }) => options.some(({ name }) => name === "balanced"));
  const classWeights = { ...rare, learner: "cart", balanced: true };

  return {
    edited,
    costs: await fit(table, { ...rare, learner: "gosdt", costs: { yes: 5 } }),
    recall: await fit(table, { ...rare, learner: "cart", minRecall: 0.9 }),
    "balanced-goal": await fit(table, { ...rare, learner: "metatree", costs: "balanced" }),
    ...(hasBalanced && {
      "class-weights": await fit(table, classWeights),
      "class-weights-and-costs": await fit(table, { ...classWeights, costs: { no: 2 } }),
      "class-weights-ensemble": await fitEnsemble(table, { ...classWeights, trees: 3 }),
    }),
    "shared-rows": await fit(table, { ...classes, learner: "c45", maxDepth: 3 }),
    oblique: await fit(table, { ...classes, learner: "oc1" }),
    ordered: await fit(table, { ...numbers, learner: "cart", maxLeaves: 5, minLeaf: 10 }),
    "linear-leaves": await fit(table, { ...numbers, learner: "tao", leaves: "linear" }),
    "costs-ensemble": await fitEnsemble(table, { ...rare, learner: "id3", costs: { yes: 5 }, trees: 3 }),
    "numbers-ensemble": await fitEnsemble(table, { ...numbers, learner: "cart", trees: 3 }),
  };
}
