// Held-out scores under directions, beside scikit-learn's tree with `monotonic_cst` on the same rows.
//   npm run bench:monotone -- [--depths 3,5] [--draws 20]
import { parseArgs } from "node:util";
import { mean } from "../../src/evaluate/metrics.ts";
import { scoreRisks } from "../../src/evaluate/score.ts";
import { LEARNERS } from "../../src/learners/registry.ts";
import { configure } from "../../src/study/problem/configuration.ts";
import { type Directions, isCategory, levelsOf } from "../../src/table/dataset.ts";
import { meanRisks } from "../../src/tree/outputs.ts";
import { type Classified, contender } from "../accuracy/contenders.ts";
import { type Draw, drawsFrom, WHOLE_TABLE } from "../accuracy/protocol.ts";
import { askPython, columnsOf } from "../accuracy/python.ts";
import { columnMeans, markdownTable, withError } from "../accuracy/report.ts";
import { readSet } from "../data-folder.ts";

/** Each table's positive class, and the directions that its field would ask for. */
const TABLES: Record<string, [string, Directions]> = {
  pima_diabetes: ["tested_positive", { plas: "up", mass: "up", pedi: "up" }],
  saheart: ["2", { V1: "up", V2: "up", V3: "up", V9: "up" }],
  aer_hmda: ["yes", { pirat: "up", lvrat: "up", chist: "up" }],
  modeldata_lending_club: ["bad", { int_rate: "up", annual_inc: "down", inq_last_6mths: "up" }],
  cardata_arrests: ["Yes", { checks: "down" }],
  wooldridge_k401ksubs: ["1", { inc: "up", nettfa: "up" }],
  cardiodatasets_cardiac_failure: ["1", { age: "up", ejection_fraction: "down", serum_creatinine: "up" }],
  adult: ["0", { "education-num": "up", "capital-gain": "up", "hours-per-week": "up" }],
  mldatar_stroke_classification: ["1", { age: "up", avg_glucose_level: "up" }],
  haberman: ["2", { Number_of_positive_axillary_nodes_detected: "up" }],
};

const { values: flags } = parseArgs({
  options: { depths: { type: "string", default: "3,5" }, draws: { type: "string", default: "20" } },
});

const tables: Draw[][] = [];
for (const [name, [positive, monotone]] of Object.entries(TABLES)) {
  const { features, target, ...rest } = await readSet(`train/${name}`, "classification");
  // scikit-learn takes no missing values together with directions.
  const complete = features.filter(({ values }) => !values.includes(Number.NaN));
  const data = { ...rest, features: complete, target: { ...target, positive, framing: { monotone } } };
  tables.push(drawsFrom({ name, data }, Number(flags.draws), WHOLE_TABLE));
}

const rows: string[][] = [];
for (const depth of flags.depths.split(",").map(Number)) {
  const theirs = tables.map((draws) => {
    const tasks = draws.map((draw) => taskOf(draw, depth));
    const risks = askPython<number[]>(new URL("sklearn_monotone.py", import.meta.url), tasks);
    return columnMeans(draws.map(({ test }, draw) => scoresOf(risks[draw], test)));
  });
  rows.push([
    `scikit-learn, depth ${depth}`,
    ...columnMeans(theirs).flatMap((score) => [score.toFixed(2), ""]),
  ]);
  for (const learner of LEARNERS.filter(({ keepsDirections }) => keepsDirections)) {
    const { label, fit } = contender(learner.id, configure(learner, { depth, seed: 0, options: {} }).options);
    const ours: number[][] = [];
    for (const draws of tables) {
      const scores: number[][] = [];
      for (const { train, test } of draws) {
        const tree = await fit(train, depth);
        const positive = test.target.classes.indexOf(test.target.positive as string);
        scores.push(scoresOf(meanRisks([tree], test.features, test.rows, positive), test));
      }
      ours.push(columnMeans(scores));
    }
    const leadIn = (metric: number): string =>
      withError(ours.map((own, at) => own[metric] - theirs[at][metric]));
    rows.push([label, ...columnMeans(ours).flatMap((score, metric) => [score.toFixed(2), leadIn(metric)])]);
  }
}
console.log(markdownTable(["Learner", "Accuracy, %", "Lead", "AUC, %", "Lead"], rows));

function isPositive({ target: { labels, classes, positive } }: Classified): boolean[] {
  return Array.from(labels, (label) => classes[label] === positive);
}

function taskOf({ train, test }: Draw, depth: number): object {
  const signs = train.features.flatMap((feature) => {
    const direction = train.target.framing?.monotone?.[feature.schema.name];
    return isCategory(feature)
      ? levelsOf(feature).map(() => 0)
      : direction
        ? direction === "up"
          ? 1
          : -1
        : 0;
  });
  return { train: columnsOf(train), labels: isPositive(train), test: columnsOf(test), signs, depth };
}

/** Accuracy and AUC, in percent. */
function scoresOf(risks: ArrayLike<number>, test: Classified): number[] {
  const hits = isPositive(test).map((truth, row) => Number(truth === risks[row] > 0.5));
  const auc = scoreRisks(Float64Array.from(risks), test.target, { positive: test.target.positive as string });
  return [100 * mean(hits), 100 * auc];
}
