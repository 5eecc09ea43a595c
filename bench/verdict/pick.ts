// npm run bench:pick -- [--rows 300,2000] [--depths 2,3] [--question accuracy] [--every 1]
// How the recommended tree does on fresh rows, beside the other trees of the same comparison, over the tables of
// `train` on which there is a pick. All figures are in points. samples.ts lists the questions.

import { parseArgs } from "node:util";
import { greatest } from "d3-array";
import { scoreSign } from "../../src/evaluate/metric-kinds.ts";
import { mean } from "../../src/evaluate/metrics.ts";
import { pointOf } from "../../src/evaluate/pick.ts";
import { scoreTree } from "../../src/evaluate/score.ts";
import { loadModel } from "../../src/runtime/model/node.ts";
import { compareDirectly } from "../../src/study/compare/direct.ts";
import { configurationsFor, prepareRequest } from "../../src/study/problem/request.ts";
import { markdownTable, withError } from "../accuracy/report.ts";
import { type Question, type Sample, samplesOf } from "./samples.ts";

const { values: flags } = parseArgs({
  options: {
    rows: { type: "string", default: "300,2000" },
    depths: { type: "string", default: "2,3" },
    question: { type: "string", default: "accuracy" },
    every: { type: "string", default: "1" },
  },
});

interface Judged {
  pick: string;
  leader: string;
  /** By learner. */
  fresh: Record<string, number>;
  heldOut: Record<string, number>;
}

async function judge({ table, fresh, request }: Sample, maxDepth: number): Promise<Judged | undefined> {
  const asked = { ...request, maxDepth, reference: false };
  const prepared = prepareRequest(table, asked);
  const { findings, metric } = await compareDirectly(
    prepared,
    configurationsFor(asked, prepared),
    { loadModel },
    {},
  );
  const { standings, verdict } = findings;
  if (verdict.pick === null) return undefined;
  const { test } = prepareRequest(table, { ...asked, testFile: fresh });
  const point = scoreSign(metric) * pointOf(metric, standings[standings.length - 1].card.score);
  const judged: Judged = { pick: verdict.pick, leader: standings[0].id, fresh: {}, heldOut: {} };
  for (const { id, trial, heldOutScore } of standings) {
    if (!trial) continue;
    judged.fresh[id] = scoreTree(trial.tree, test) / point;
    judged.heldOut[id] = heldOutScore / point;
  }
  return judged;
}

const lines: string[][] = [];
for (const rows of flags.rows.split(",").map(Number)) {
  for (const depth of flags.depths.split(",").map(Number)) {
    const all: Judged[] = [];
    for await (const sample of samplesOf(flags.question as Question, {
      rows,
      draw: 0,
      every: Number(flags.every),
    })) {
      const judged = await judge(sample, depth);
      if (judged) all.push(judged);
    }
    const best = greatest(Object.keys(all[0].fresh), (id) =>
      mean(all.map(({ fresh }) => fresh[id])),
    ) as string;
    // The folds include the held-out rows. A learner that is fixed beforehand cannot be flattered by that.
    const luck = ({ heldOut, fresh }: Judged, id: string): number => heldOut[id] - fresh[id];
    lines.push([
      ...[rows, depth, all.length, best].map(String),
      withError(all.map(({ fresh, pick }) => fresh[pick] - fresh[best])),
      withError(all.map(({ fresh, pick, leader }) => fresh[pick] - fresh[leader])),
      withError(all.map((each) => luck(each, each.pick) - luck(each, best))),
    ]);
    console.error(lines.at(-1)?.join("  "));
  }
}
const head = ["Rows", "Depth", "Tables", "Best learner", "Pick − best", "Pick − leader", "Held-out flattery"];
console.log(markdownTable(head, lines));
