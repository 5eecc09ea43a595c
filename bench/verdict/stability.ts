// npx tsx bench/verdict/stability.ts [--depth 2] [--regression] [--every 1]
// How often the verdict calls its pick shaky, on the small tables of `train`, with the default learners.
// --regression predicts each table's first column of many different numbers instead. --every takes each n-th table.

import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { loadModel } from "../../src/runtime/model/node.ts";
import { compareDirectly } from "../../src/study/compare/direct.ts";
import { describeStability, isShaky, stabilityOf } from "../../src/study/compare/stability.ts";
import { configurationsFor, prepareRequest } from "../../src/study/problem/request.ts";
import { readTable } from "../../src/table/readers/read.ts";
import { DATA_FOLDER } from "../data-folder.ts";

const MOST = { rows: 1000, features: 20 };
const FEWEST_DIFFERENT = 50;

const { values: flags } = parseArgs({
  options: {
    depth: { type: "string", default: "2" },
    regression: { type: "boolean" },
    every: { type: "string", default: "1" },
  },
});

const folder = join(DATA_FOLDER, "train");
let [small, tables, picks, shaky] = [0, 0, 0, 0];
for (const file of (await readdir(folder)).sort()) {
  const table = await readTable(await readFile(join(folder, file)));
  if (table.rows > MOST.rows || table.columns.length - 1 > MOST.features) continue;
  const target = flags.regression
    ? table.columns.find((column) => "values" in column && new Set(column.values).size >= FEWEST_DIFFERENT)
        ?.name
    : "target";
  if (target === undefined || small++ % Number(flags.every) > 0) continue;
  const prepared = prepareRequest(table, {
    target,
    goal: "accuracy",
    task: flags.regression ? "regression" : "classification",
  });
  const configured = configurationsFor(
    { maxDepth: Number(flags.depth), inComparison: true, reference: false },
    prepared,
  );
  const { standings, verdict } = (await compareDirectly(prepared, configured, { loadModel }, {})).findings;
  const picked = standings.find(({ id }) => id === verdict.pick);
  const stability = picked && stabilityOf(picked);
  tables++;
  if (!stability) continue;
  picks++;
  shaky += Number(isShaky(stability));
  console.error(
    `${isShaky(stability) ? "shaky " : "steady"}  ${file}, ${picked.label}: ${describeStability(stability)}`,
  );
}
console.log(`Of ${tables} tables, ${picks} have a pick, and ${shaky} of those picks are shaky.`);
