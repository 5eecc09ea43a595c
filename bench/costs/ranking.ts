// The three goals that rank, on tables with a rare class, beside scikit-learn's entropy tree with a least leaf.
//   npm run bench:ranking -- [--learners metatree,cart] [--depth 3] [--draws 10] [--first-draw 0] [--every 1]
// Draws are numbered from 0, so `--first-draw 100` reports on splits that no choice was made on.
import { parseArgs } from "node:util";
import { sum } from "../../src/core/sum.ts";
import { mean } from "../../src/evaluate/metrics.ts";
import { scoreRisks } from "../../src/evaluate/score.ts";
import { findLearner, LEARNERS } from "../../src/learners/registry.ts";
import { loadModel } from "../../src/runtime/model/node.ts";
import { runTrial, type Trial } from "../../src/study/compare/trial.ts";
import { type Configuration, configure } from "../../src/study/problem/configuration.ts";
import { aimsOf } from "../../src/study/problem/goal.ts";
import type { GoalOptions } from "../../src/study/problem/goal-options.ts";
import type { Predictor } from "../../src/tree/ensemble.ts";
import { formatShare } from "../../src/tree/format.ts";
import { type Draw, drawsFrom, WHOLE_TABLE } from "../accuracy/protocol.ts";
import { pythonPredictions } from "../accuracy/python.ts";
import { markdownTable, withError } from "../accuracy/report.ts";
import { rareClassTables } from "./tables.ts";

const [SHARE, RECALL] = [0.1, 0.9];

const { values: flags } = parseArgs({
  options: {
    learners: { type: "string" },
    depth: { type: "string", default: "3" },
    draws: { type: "string", default: "10" },
    "first-draw": { type: "string", default: "0" },
    every: { type: "string", default: "1" },
  },
});
const learners = flags.learners?.split(",").map(findLearner) ?? LEARNERS.filter((each) => each.onByDefault);
const [depth, drawCount, firstDraw] = [flags.depth, flags.draws, flags["first-draw"]].map(Number);
if (!Number.isInteger(firstDraw)) {
  throw new Error(`--first-draw must be a whole number, not "${flags["first-draw"]}".`);
}
const tables = await rareClassTables(Number(flags.every));

const unaimed = drawsFor({});
const sklearn = pythonPredictions(new URL("sklearn_ranking.py", import.meta.url), unaimed, [depth]);
const [theirAuc, theirTop] = [undefined, SHARE].map((flagShare) =>
  unaimed.map(({ test: { target } }, draw) => {
    const goal = { positive: target.goal?.positive ?? "", flagShare };
    return scoreRisks(Float64Array.from(sklearn[draw][0]), target, goal);
  }),
);

const rows = [["scikit-learn", percent(theirAuc), "", percent(theirTop), ...new Array(7).fill("")]];
for (const learner of learners) {
  const configuration = configure(learner, { depth, seed: 0, options: {} });
  const whole = await trialsFor(configuration, { goal: "ranking" });
  const top = await trialsFor(configuration, { flagShare: SHARE });
  const recall = await trialsFor(configuration, { minRecall: RECALL });
  const plain = await trialsFor(configuration, {});
  rows.push([
    learner.label,
    ...besideTheirs(figures(whole, "testScore"), theirAuc),
    ...besideTheirs(figures(top, "testScore"), theirTop),
    percent(figures(top, "recall")),
    percent(figures(top, "flagged")),
    percent(figures(recall, "recall")),
    percent(figures(recall, "specificity")),
    percent(figures(recall, "flagged").map((share) => Number(share === 1))),
    `${(sum(figures(recall, "ms")) / sum(figures(plain, "ms"))).toFixed(2)}×`,
  ]);
}
console.log(`Depth ${depth}, ${tables.length} tables, ${drawCount} draws from number ${firstDraw}\n`);
const titles = [
  ...["Learner", "AUC", "Lead", "Top 10%", "Lead", "Its rule catches", "And flags"],
  ...["Recall, asked for 90%", "Specificity", "Flags every row", "Time, of a plain fit"],
];
console.log(markdownTable(titles, rows));

function drawsFor(goal: GoalOptions): Draw[] {
  return tables.flatMap(({ name, data }) => {
    const target = { ...data.target, ...aimsOf(data.target, goal) };
    return drawsFrom({ name, data: { ...data, target } }, drawCount, WHOLE_TABLE, firstDraw);
  });
}

async function trialsFor(configuration: Configuration, goal: GoalOptions): Promise<Trial<Predictor>[]> {
  const trials: Trial<Predictor>[] = [];
  for (const draw of drawsFor(goal)) trials.push(await runTrial(configuration, draw, { loadModel }));
  return trials;
}

function figures(
  trials: Trial<Predictor>[],
  name: "testScore" | "recall" | "specificity" | "flagged" | "ms",
): number[] {
  return trials.map((trial) => trial[name] ?? Number.NaN);
}

function percent(shares: number[]): string {
  return formatShare(mean(shares), 1);
}

/** The mean, and its lead in points with the standard error over the tables. */
function besideTheirs(ours: number[], theirs: number[]): string[] {
  const leads = ours.map((score, draw) => 100 * (score - theirs[draw]));
  const byTable = tables.map((_, table) => mean(leads.slice(table * drawCount, (table + 1) * drawCount)));
  return [percent(ours), withError(byTable)];
}
