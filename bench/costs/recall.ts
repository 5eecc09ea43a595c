// The held-out recall that each learner reaches when it is asked for 90%, on tables with a rare class.
//   npm run bench:recall -- [--learners metatree,cart] [--depth 2] [--draws 1] [--every 1]
import { parseArgs } from "node:util";
import { mean } from "../../src/evaluate/metrics.ts";
import { findLearner, LEARNERS } from "../../src/learners/registry.ts";
import { loadModel } from "../../src/runtime/model/node.ts";
import { runTrial, type Trial } from "../../src/study/compare/trial.ts";
import { configure } from "../../src/study/problem/configuration.ts";
import { aimsOf } from "../../src/study/problem/goal.ts";
import type { Predictor } from "../../src/tree/ensemble.ts";
import { formatShare } from "../../src/tree/format.ts";
import { drawsFrom, WHOLE_TABLE } from "../accuracy/protocol.ts";
import { markdownTable } from "../accuracy/report.ts";
import { rareClassTables } from "./tables.ts";

const MIN_RECALL = 0.9;

const { values: flags } = parseArgs({
  options: {
    learners: { type: "string" },
    depth: { type: "string", default: "2" },
    draws: { type: "string", default: "1" },
    every: { type: "string", default: "1" },
  },
});
const learners = flags.learners?.split(",").map(findLearner) ?? LEARNERS.filter((each) => each.onByDefault);
const tables = await rareClassTables(Number(flags.every));
const draws = tables.flatMap(({ name, data }) => {
  const target = { ...data.target, ...aimsOf(data.target, { minRecall: MIN_RECALL }) };
  return drawsFrom({ name, data: { ...data, target } }, Number(flags.draws), WHOLE_TABLE);
});

const rows: string[][] = [];
for (const learner of learners) {
  const configuration = configure(learner, { depth: Number(flags.depth), seed: 0, options: {} });
  const trials: Trial<Predictor>[] = [];
  for (const draw of draws) trials.push(await runTrial(configuration, draw, { loadModel }));
  const rates = (["recall", "specificity"] as const).map((rate) =>
    mean(trials.map((trial) => trial[rate] ?? Number.NaN)),
  );
  rows.push([learner.label, ...rates.map((rate) => formatShare(rate, 1))]);
}
console.log(`Asked for ${formatShare(MIN_RECALL)} at depth ${flags.depth}, on ${tables.length} tables\n`);
console.log(markdownTable(["Learner", "Held-out recall", "Specificity"], rows));
