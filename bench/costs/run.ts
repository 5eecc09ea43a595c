// Held-out cost on tables with a rare class, beside scikit-learn's weighted tree on the same rows.
//   npm run bench:costs -- [--learners metatree,cart] [--depths 2,3] [--draws 10] [--every 1] [--rows 256]
//     [--model FILE.onnx]
import { parseArgs } from "node:util";
import { mean } from "../../src/evaluate/metrics.ts";
import { findLearner, LEARNERS } from "../../src/learners/registry.ts";
import { configure } from "../../src/study/problem/configuration.ts";
import { predictValues } from "../../src/tree/outputs.ts";
import { type Classified, contender, withModel } from "../accuracy/contenders.ts";
import { drawsFrom, WHOLE_TABLE } from "../accuracy/protocol.ts";
import { pythonPredictions } from "../accuracy/python.ts";
import { markdownTable, withError } from "../accuracy/report.ts";
import { rareClassTables, withMissCost } from "./tables.ts";

const MISS_COST = 5;

const { values: flags } = parseArgs({
  options: {
    learners: { type: "string" },
    depths: { type: "string", default: "2,3" },
    draws: { type: "string", default: "10" },
    every: { type: "string", default: "1" },
    rows: { type: "string", default: "Infinity" },
    model: { type: "string", multiple: true, default: [] },
  },
});
const learners = flags.learners?.split(",").map(findLearner) ?? LEARNERS.filter((each) => each.onByDefault);
const depths = flags.depths.split(",").map(Number);
const drawCount = Number(flags.draws);
const size = { ...WHOLE_TABLE, rows: Number(flags.rows) };
if (!(size.rows >= 2)) throw new Error(`--rows must be a number of at least 2, not "${flags.rows}".`);
const extras = flags.model.map(withModel);
const tables = await rareClassTables(Number(flags.every));
const draws = tables.flatMap((table) => drawsFrom(withMissCost(table, MISS_COST), drawCount, size));
const sklearn = pythonPredictions(new URL("sklearn_weighted.py", import.meta.url), draws, depths);

for (const [position, depth] of depths.entries()) {
  const theirs = byTable(draws.map(({ test }, draw) => costPerRow(test, sklearn[draw][position])));
  const rows = [["scikit-learn", mean(theirs).toFixed(4), "", ""]];
  const contenders = learners.map((learner) =>
    contender(learner.id, configure(learner, { depth, seed: 0, options: {} }).options),
  );
  for (const { label, fit } of [...contenders, ...extras]) {
    const costs: number[] = [];
    for (const { train, test } of draws) {
      costs.push(costPerRow(test, predictValues(await fit(train, depth), test.features, test.rows)));
    }
    const ours = byTable(costs);
    rows.push([label, mean(ours).toFixed(4), excessOfMean(ours, theirs), meanExcess(ours, theirs)]);
  }
  const limit = Number.isFinite(size.rows) ? ` of ${size.rows} training rows` : "";
  console.log(
    `\nDepth ${depth}, a miss costs ${MISS_COST}, ${tables.length} tables, ${drawCount} draws${limit}\n`,
  );
  console.log(
    markdownTable(["Learner", "Mean cost a row", "Above scikit-learn, %", "Table by table, %"], rows),
  );
}

function costPerRow({ target }: Classified, predicted: ArrayLike<number>): number {
  const { labels, costs } = target;
  return mean(
    Array.from(predicted, (label, row) => (label === labels[row] ? 0 : (costs?.[labels[row]] ?? 1))),
  );
}

function byTable(byDraw: number[]): number[] {
  return tables.map((_, table) => mean(byDraw.slice(table * drawCount, (table + 1) * drawCount)));
}

/** How far one mean is above the other. The error of their ratio is by the delta method, over tables. */
function excessOfMean(ours: number[], theirs: number[]): string {
  const ratio = mean(ours) / mean(theirs);
  return withError(ours.map((cost, i) => 100 * (ratio - 1 + (cost - ratio * theirs[i]) / mean(theirs))));
}

/** The mean of the tables' own ratios, in which an easy table counts for as much as a hard one. */
function meanExcess(ours: number[], theirs: number[]): string {
  return withError(ours.flatMap((cost, i) => (theirs[i] > 0 ? 100 * (cost / theirs[i] - 1) : [])));
}
