import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Library from "../src/index.ts";

/** One entry of `readings.json`: a tree on one column of an awkward file, and its answers on that file. */
export interface Reading {
  file: string;
  tree: Library.Tree;
  answers: string[] | number[];
}

/** Columns that are also a target, since a tree's answers are on its target's scale. */
const TARGETS = ["percent", "wait"];

/** Has a release fit and predict each file that `awkward_files.py` wrote into `folder`. */
export async function recordReadings(release: string, folder: string): Promise<Reading[]> {
  const { readTable, fit, predict, saveTree }: typeof Library = await import(
    pathToFileURL(join(release, "lib/index.js")).href
  );
  const readings: Reading[] = [];
  for (const file of readdirSync(folder)) {
    const table = await readTable(readFileSync(join(folder, file)));
    const names = table.columns.map(({ name }) => name);
    const record = async (target: string, column: string): Promise<void> => {
      const exclude = names.filter((name) => name !== target && name !== column);
      const tree = await fit(table, {
        learner: "cart",
        target,
        include: [column],
        exclude,
        maxDepth: 3,
        minLeaf: 1,
      });
      readings.push({ file, tree: JSON.parse(saveTree(tree)), answers: predict(tree, table) });
    };
    for (const name of names) if (name !== "y") await record("y", name);
    for (const name of names) if (TARGETS.includes(name)) await record(name, "y");
  }
  return readings;
}
