// npx tsx bench/verdict/forest.ts [--every 7]
// The reference forest beside scikit-learn's, on the same 70% of every n-th table of `train`, for its class and for one
// of its numbers. COPSE_PYTHON names a Python that has scikit-learn.

import { join } from "node:path";
import { parseArgs } from "node:util";
import { sum } from "../../src/core/sum.ts";
import { scorePredictions } from "../../src/evaluate/score.ts";
import { forestScore } from "../../src/study/compare/forest-score.ts";
import type { Target } from "../../src/table/dataset.ts";
import { type Draw, drawFrom, WHOLE_TABLE } from "../accuracy/protocol.ts";
import { askPython, columnsOf } from "../accuracy/python.ts";
import { toRegression } from "../accuracy/regression-table.ts";
import { markdownTable, withError } from "../accuracy/report.ts";
import { type NamedTable, tablesIn } from "../accuracy/tables.ts";
import { DATA_FOLDER } from "../data-folder.ts";

const { values: flags } = parseArgs({ options: { every: { type: "string", default: "7" } } });

const tables: NamedTable[] = [];
for await (const table of tablesIn(join(DATA_FOLDER, "train"), Number(flags.every))) tables.push(table);

/** `difference` sets Copse's score against scikit-learn's. */
async function lineFor(
  label: string,
  sets: NamedTable<Target>[],
  difference: (ours: number, theirs: number) => number,
): Promise<string[]> {
  const draws: Draw<Target>[] = sets.map((set) => drawFrom(set, 0, WHOLE_TABLE));
  const tasks = draws.map(({ train, test }) => {
    const { target } = train;
    const values = [...("labels" in target ? target.labels : target.values)];
    return { task: target.task, train: columnsOf(train), target: values, test: columnsOf(test) };
  });
  const script = new URL("sklearn_forest.py", import.meta.url);
  const theirs = askPython<{ predicted: number[]; seconds: number }>(script, tasks);
  const started = process.cpuUsage();
  const differences: number[] = [];
  for (const [index, draw] of draws.entries()) {
    const { target } = draw.test;
    const their = scorePredictions(
      theirs[index].predicted,
      draw.test,
      "classes" in target ? target.classes : [],
    );
    differences.push(difference((await forestScore(draw, 0, {})).score, their));
  }
  const seconds = [process.cpuUsage(started).user / 1e6, sum(theirs.map(({ seconds }) => seconds))];
  return [label, String(sets.length), withError(differences), ...seconds.map((each) => each.toFixed(1))];
}

const numbers = tables.flatMap((table) => toRegression(table) ?? []);
const lines = [
  await lineFor("Accuracy, in points", tables, (ours, theirs) => 100 * (ours - theirs)),
  await lineFor("RMSE, in percent", numbers, (ours, theirs) => 100 * (ours / theirs - 1)),
];
console.log(markdownTable(["Score", "Tables", "Copse − scikit-learn", "Copse, s", "scikit-learn, s"], lines));
