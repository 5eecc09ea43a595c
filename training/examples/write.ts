// Writes training examples with the same code that the app runs. The first kind trains the network to teach. The second
// trains it to propose and to judge, and needs a network that can already teach.
//   npx tsx training/examples/write.ts --out FOLDER [--teacher MODEL.onnx] [--shards 40] [--tables FOLDER]
// Finished shards are kept, so an interrupted run goes on where it stopped.
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { toRegression } from "../../bench/accuracy/regression-table.ts";
import { tablesIn } from "../../bench/accuracy/tables.ts";
import { type Random, seededRandom, shuffle } from "../../src/core/random.ts";
import { FITTING_EFFORT } from "../../src/learners/metatree/effort.ts";
import { CHANNELS, CUT_CHANNELS, type Evidence } from "../../src/learners/metatree/format.ts";
import type { Guide } from "../../src/learners/metatree/guide.ts";
import { BINS } from "../../src/learners/metatree/kernels/rows.ts";
import { encode, networkGuide } from "../../src/learners/metatree/network.ts";
import { rootNode } from "../../src/learners/metatree/node.ts";
import { MAX_COLUMNS } from "../../src/learners/metatree/shortlist.ts";
import { trainingSetOf } from "../../src/learners/metatree/teacher/process.ts";
import { trainTeacher } from "../../src/learners/metatree/teacher/teacher.ts";
import { sampleByWeight, withFitWeights } from "../../src/learners/metatree/weights.ts";
import { tame } from "../../src/learners/metatree/wild-values.ts";
import { loadModel } from "../../src/runtime/model/node.ts";
import { allRows, type Dataset } from "../../src/table/dataset.ts";
import { someColumns } from "../../src/table/sample.ts";
import { subset } from "../../src/table/subset.ts";
import { oneOf, weightedOneOf } from "../tasks/draw.ts";
import { drawLimits, FAMILIES, type Family } from "../tasks/families.ts";
import { toRank, withCosts, withRowWeights } from "../tasks/weights.ts";
import { ROW_FIGURES, rowsFor } from "./teaching.ts";
import { type Example, examplesBelow } from "./walk.ts";

/** Every step of training solves for this many rows, so they are fewer than a fit may use. */
const TEACHER_ROWS = 512;
const HELD_OUT_ROWS = { teaching: 256, search: 2500 };
/** The shares of tasks that have row weights, and that are met as an ensemble's trees meet them. */
const SHARES = { weighted: 0.1, voting: 0.08 };

const { values: flags } = parseArgs({
  options: {
    out: { type: "string", default: ".cache/teaching" },
    teacher: { type: "string" },
    shards: { type: "string", default: "40" },
    "shard-size": { type: "string", default: "1000" },
    /** Shard `n` is made from seed `n`, so processes with different starts can share a folder. */
    "first-shard": { type: "string", default: "0" },
    /** A folder of CSVs, class last, to draw `table-share` of the tasks from. */
    tables: { type: "string" },
    "table-share": { type: "string", default: "0.5" },
  },
});

const tables: Dataset[] = [];
for await (const table of flags.tables ? tablesIn(flags.tables) : []) {
  const weighted = (tables.length % 2 ? withCosts : toRank)(seededRandom(tables.length), table.data);
  tables.push(table.data, table.data, table.data, weighted, toRegression(table)?.data ?? table.data);
}
const guide = flags.teacher ? networkGuide(await loadModel(flags.teacher)) : undefined;

/** The shape of each part of a record, in order. */
const parts = {
  cuts: [MAX_COLUMNS, BINS, CUT_CHANNELS],
  node: [CHANNELS.node.length],
  ...(guide
    ? { regret: [MAX_COLUMNS * BINS + 1] }
    : { train: [TEACHER_ROWS, ROW_FIGURES], heldOut: [HELD_OUT_ROWS.teaching, ROW_FIGURES] }),
};

mkdirSync(flags.out, { recursive: true });
writeFileSync(join(flags.out, "layout.json"), JSON.stringify({ parts, channels: CHANNELS }));
for (let made = 0; made < Number(flags.shards); made++) {
  const shard = Number(flags["first-shard"]) + made;
  const path = join(flags.out, `shard-${String(shard).padStart(4, "0")}.f32`);
  if (existsSync(path)) continue;
  const random = seededRandom(guide ? -1 - shard : shard);
  const records: ArrayBufferView[][] = [];
  while (records.length < Number(flags["shard-size"])) {
    records.push(...(guide ? await searchRecords(random, guide) : teachingRecords(random)));
  }
  writeFileSync(`${path}.part`, Buffer.concat(records.flat().map((part) => new Uint8Array(part.buffer))));
  renameSync(`${path}.part`, path);
  console.log(`Wrote ${path}`);
}

function teachingRecords(random: Random): ArrayBufferView[][] {
  const { sides } = drawTask(random, (rows) => Math.max(HELD_OUT_ROWS.teaching, rows));
  const [train, heldOut] = sides.map(withFitWeights);
  const sample = sampleByWeight(train, TEACHER_ROWS, random);
  const training = trainingSetOf(sample);
  if (!training) return [];
  // The held-out rows are thinned as the training ones were, so that the classes have the same shares.
  const others = sampleByWeight(heldOut, (heldOut.rows * sample.rows) / train.rows, random);
  const rows = [rowsFor(training, sample, TEACHER_ROWS), rowsFor(training, others, HELD_OUT_ROWS.teaching)];
  return [[...inputsOf(training.evidence), ...rows]];
}

async function searchRecords(random: Random, guide: Guide): Promise<ArrayBufferView[][]> {
  const { family, sides } = drawTask(random, (rows) => Math.max(HELD_OUT_ROWS.search, rows));
  const [train, heldOut] = sides;
  const root = rootNode(train, drawLimits(random, family, train));
  const syntheticRows = random() < SHARES.voting ? 0 : FITTING_EFFORT.syntheticRows;
  const teacher = await trainTeacher(root.data, syntheticRows, random, guide);
  return [...examplesBelow({ ...root, teacher }, withFitWeights(heldOut), random)].map(recordOf);
}

function drawTask(
  random: Random,
  heldOutFor: (rows: number) => number,
): { family: Family; sides: Dataset[] } {
  const family = weightedOneOf(random, FAMILIES);
  const wanted = family.trainingRows(random);
  const isReal = tables.length > 0 && random() < Number(flags["table-share"]);
  const plain = isReal
    ? someColumns(oneOf(random, tables), random() < 0.7 ? MAX_COLUMNS : Infinity, random)
    : family.task(random, wanted + heldOutFor(wanted));
  const task = random() < SHARES.weighted ? withRowWeights(random, plain) : plain;
  const rows = shuffle(allRows(task.rows), random);
  const trainRows = isReal ? Math.min(wanted, Math.floor(0.6 * task.rows)) : wanted;
  const sides = [rows.slice(0, trainRows), rows.slice(trainRows, trainRows + heldOutFor(trainRows))];
  return { family, sides: sides.map((side) => tame(subset(task, side.sort())).data) };
}

function inputsOf(evidence: Evidence): ArrayBufferView[] {
  const { cuts, node } = encode("propose", [evidence], MAX_COLUMNS);
  return [cuts.data, node.data];
}

/** The survey with every cut's plan in it, then each choice's regret: how far its value falls short of the best one's. */
function recordOf({ survey: { evidence }, finalists, values }: Example): ArrayBufferView[] {
  const best = Math.max(...values);
  const cuts = evidence.cuts.slice();
  const regrets = new Float32Array(MAX_COLUMNS * BINS + 1).fill(best - values[values.length - 1]);
  for (const [i, slot] of finalists.slots.entries()) {
    cuts.set(finalists.evidence.cuts.subarray(i * CUT_CHANNELS, (i + 1) * CUT_CHANNELS), slot * CUT_CHANNELS);
    regrets[slot] = best - values[i];
  }
  return [...inputsOf({ ...evidence, cuts }), regrets];
}
