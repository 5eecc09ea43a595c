// npx tsx bench/verdict/records.ts [--only classes|ranking|share|recall|numbers] [--every 1]
// Each learner's mean lead over CART on fresh rows, which it declares as its `record`. The trees learn from 210 rows,
// as they do of a table of 300: on a large table the folds decide, and the record hardly matters.

import { parseArgs } from "node:util";
import { scoreSign } from "../../src/evaluate/metric-kinds.ts";
import { mean } from "../../src/evaluate/metrics.ts";
import { pointOf } from "../../src/evaluate/pick.ts";
import { metricOf, scoreTree } from "../../src/evaluate/score.ts";
import type { RecordKind } from "../../src/learners/learner.ts";
import { loadModel } from "../../src/runtime/model/node.ts";
import { fitBaseline, fitPredictor } from "../../src/study/compare/trial.ts";
import { configurationsFor, prepareRequest } from "../../src/study/problem/request.ts";
import { markdownTable, withError } from "../accuracy/report.ts";
import { type Question, samplesOf } from "./samples.ts";

const { values: flags } = parseArgs({
  options: { only: { type: "string" }, every: { type: "string", default: "1" } },
});

const QUESTIONS: Record<RecordKind, Question> = {
  classes: "default",
  ranking: "ranking",
  share: "share",
  recall: "recall",
  numbers: "number",
};
const DEPTHS = [2, 3];
/** Not the draw on which the pick is judged. */
const SAMPLE = { rows: 210, draw: 1, every: Number(flags.every) };
/** A target that is nearly a formula gives leads of tens of points, which would drown all the others. */
const WIDEST_LEAD = 10;

for (const [kind, question] of Object.entries(QUESTIONS)) {
  if (flags.only && flags.only !== kind) continue;
  const leads = new Map<string, number[]>();
  for await (const { table, fresh, request } of samplesOf(question, SAMPLE)) {
    const prepared = prepareRequest(table, { ...request, testFile: fresh });
    const { train, test } = prepared;
    const metric = metricOf(train.target);
    const point = pointOf(metric, scoreTree(await fitBaseline(train), test));
    const points = new Map<string, number[]>();
    for (const maxDepth of DEPTHS) {
      for (const each of configurationsFor({ ...request, maxDepth, learners: "all" }, prepared)
        .configurations) {
        const score = scoreTree(await fitPredictor(each, train, { loadModel }), test);
        const { id } = each.learner;
        points.set(id, [...(points.get(id) ?? []), (scoreSign(metric) * score) / point]);
      }
    }
    for (const [id, own] of points) {
      const lead = mean(own) - mean(points.get("cart") ?? []);
      leads.set(id, [...(leads.get(id) ?? []), Math.max(-WIDEST_LEAD, Math.min(WIDEST_LEAD, lead))]);
    }
  }
  const lines = [...leads].map(([id, own]) => [id, withError(own)]);
  console.log(`${markdownTable(["Learner", `${kind}, ${leads.get("cart")?.length} tables`], lines)}\n`);
}
