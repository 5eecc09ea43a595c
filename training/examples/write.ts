// Writes training examples with the same evidence code that the app runs:
//   npx tsx training/examples/write.ts --out .cache/examples [--shards 40] [--tables FOLDER]
// Finished shards are kept, so an interrupted run goes on where it stopped.
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { toRegression } from "../../bench/accuracy/regression-table.ts";
import { tablesIn } from "../../bench/accuracy/tables.ts";
import { type Random, randomIndex, seededRandom, shuffle } from "../../src/core/random.ts";
import { TRAINING_EFFORT, VOTING_EFFORT } from "../../src/learners/metatree/effort.ts";
import { encode } from "../../src/learners/metatree/encode.ts";
import { CHANNELS } from "../../src/learners/metatree/format.ts";
import { rootNode } from "../../src/learners/metatree/node.ts";
import { MAX_COLUMNS } from "../../src/learners/metatree/shortlist.ts";
import { tame } from "../../src/learners/metatree/wild-values.ts";
import { allRows, type Dataset, subset } from "../../src/table/dataset.ts";
import { someColumns } from "../../src/table/sample.ts";
import { oneOf, weightedOneOf } from "../tasks/draw.ts";
import { drawLimits, FAMILIES, withCosts } from "../tasks/families.ts";
import { type Example, examplesBelow } from "./walk.ts";

const GRID = { columns: MAX_COLUMNS, cuts: TRAINING_EFFORT.cuts };
const HELD_OUT_ROWS = 3000;
/** The share of tasks that are met as an ensemble's trees meet them. */
const VOTING_SHARE = 0.08;

const { values: flags } = parseArgs({
  options: {
    out: { type: "string", default: ".cache/examples" },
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
  const weighted = withCosts(seededRandom(tables.length), table.data);
  tables.push(table.data, table.data, weighted, toRegression(table)?.data ?? table.data);
}

mkdirSync(flags.out, { recursive: true });
writeFileSync(join(flags.out, "layout.json"), JSON.stringify({ ...GRID, channels: CHANNELS }));
for (let made = 0; made < Number(flags.shards); made++) {
  const shard = Number(flags["first-shard"]) + made;
  const path = join(flags.out, `shard-${String(shard).padStart(4, "0")}.f32`);
  if (existsSync(path)) continue;
  const random = seededRandom(shard);
  const records: Float32Array[] = [];
  for (let count = 0; count < Number(flags["shard-size"]); ) {
    for (const example of examplesOfTask(random)) {
      records.push(...recordOf(example));
      count++;
    }
  }
  writeFileSync(`${path}.part`, Buffer.concat(records.map((part) => new Uint8Array(part.buffer))));
  renameSync(`${path}.part`, path);
  console.log(`Wrote ${path}`);
}

function examplesOfTask(random: Random): Iterable<Example> {
  const family = weightedOneOf(random, FAMILIES);
  const wanted = family.trainingRows(random);
  const isReal = tables.length > 0 && random() < Number(flags["table-share"]);
  const task = isReal
    ? someColumns(oneOf(random, tables), random() < 0.7 ? MAX_COLUMNS : Infinity, random)
    : family.task(random, wanted + Math.max(wanted, HELD_OUT_ROWS));
  const rows = shuffle(allRows(task.rows), random);
  const trainRows = isReal ? Math.min(wanted, Math.floor(0.6 * task.rows)) : wanted;
  const [train, heldOut] = [rows.slice(0, trainRows), rows.slice(trainRows)].map(
    (side) => tame(subset(task, side.sort())).data,
  );
  const limits = drawLimits(random, family, trainRows);
  const effort = random() < VOTING_SHARE ? { ...VOTING_EFFORT, cuts: GRID.cuts } : TRAINING_EFFORT;
  const root = rootNode(train, { ...limits, seed: randomIndex(random, 2 ** 31), effort });
  return examplesBelow(root, heldOut, random);
}

/** The inputs, then each output's regret: how far its value falls short of the best one's. */
function recordOf({ evidence, cuts, stop }: Example): Float32Array[] {
  const best = Math.max(stop, ...cuts.flat());
  const regrets = new Float32Array(GRID.columns * GRID.cuts + 1).fill(best - stop);
  for (const [column, values] of cuts.entries()) {
    regrets.set(
      values.map((value) => best - value),
      column * GRID.cuts,
    );
  }
  return [...Object.values(encode([evidence], GRID)).map(({ data }) => data), regrets];
}
