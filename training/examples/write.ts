// Writes training examples with the same evidence code that the app runs:
//   npx tsx training/examples/write.ts --out .cache/examples [--shards 40] [--tables FOLDER]
// Finished shards are kept, so an interrupted run goes on where it stopped.
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { tablesIn } from "../../bench/accuracy/tables.ts";
import { type Random, randomIndex, seededRandom, shuffle } from "../../src/core/random.ts";
import { TRAINING_EFFORT } from "../../src/learners/metatree/effort.ts";
import { encode, INPUT_NAMES } from "../../src/learners/metatree/encode.ts";
import {
  COLUMN_CHANNELS,
  CUT_CHANNELS,
  DEEPEST_PLAN,
  NODE_CHANNELS,
} from "../../src/learners/metatree/evidence.ts";
import { rootNode } from "../../src/learners/metatree/node.ts";
import { MAX_COLUMNS } from "../../src/learners/metatree/shortlist.ts";
import { allRows, type ClassTarget, type Dataset, subset } from "../../src/table/dataset.ts";
import { someColumns } from "../../src/table/sample.ts";
import { oneOf } from "../tasks/draw.ts";
import { FAMILIES } from "../tasks/families.ts";
import { type Example, examplesBelow } from "./walk.ts";

const GRID = { columns: MAX_COLUMNS, cuts: TRAINING_EFFORT.cuts };
const HELD_OUT_ROWS = 1500;

const { values: flags } = parseArgs({
  options: {
    out: { type: "string", default: ".cache/examples" },
    shards: { type: "string", default: "40" },
    "shard-size": { type: "string", default: "1000" },
    /** Shard `n` is made from seed `n`, so processes with different starts can share a folder. */
    "first-shard": { type: "string", default: "0" },
    /** One of `FAMILIES`. */
    tasks: { type: "string", default: "mixed" },
    /** A folder of CSVs, class last, to draw `table-share` of the tasks from. */
    tables: { type: "string" },
    "table-share": { type: "string", default: "0.5" },
  },
});

const family = FAMILIES[flags.tasks];
if (!family) throw new Error(`--tasks must be one of ${Object.keys(FAMILIES).join(", ")}.`);

const tables: Dataset<ClassTarget>[] = [];
if (flags.tables) for await (const { data } of tablesIn(flags.tables)) tables.push(data);

mkdirSync(flags.out, { recursive: true });
const layout = {
  ...GRID,
  cutChannels: CUT_CHANNELS,
  columnChannels: COLUMN_CHANNELS,
  nodeChannels: NODE_CHANNELS,
};
writeFileSync(join(flags.out, "layout.json"), JSON.stringify(layout));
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
  const wanted = family.trainingRows(random);
  const isReal = tables.length > 0 && random() < Number(flags["table-share"]);
  const task = isReal
    ? someColumns(oneOf(random, tables), random() < 0.7 ? MAX_COLUMNS : Infinity, random)
    : family.task(random, wanted + HELD_OUT_ROWS);
  const rows = shuffle(allRows(task.rows), random);
  const trainRows = isReal ? Math.min(wanted, Math.floor(0.6 * task.rows)) : wanted;
  const depth = oneOf(random, family.depths);
  const root = rootNode(
    subset(task, rows.slice(0, trainRows).sort()),
    depth,
    randomIndex(random, 2 ** 31),
    TRAINING_EFFORT,
  );
  return examplesBelow(root, subset(task, rows.slice(trainRows).sort()), random);
}

/** The inputs, then for each depth every output's value. Depths past the node's own repeat its last. */
function recordOf({ evidence, cuts, stop }: Example): Float32Array[] {
  const inputs = encode([evidence], GRID);
  const targets = Array.from({ length: DEEPEST_PLAN }, (_, level) => {
    const values = new Float32Array(GRID.columns * GRID.cuts + 1).fill(stop);
    for (const [column, columnCuts] of cuts.entries()) {
      const atLevel = columnCuts.map((byDepth) => byDepth[Math.min(level, byDepth.length - 1)]);
      values.set(atLevel, column * GRID.cuts);
    }
    return values;
  });
  return [...INPUT_NAMES.map((name) => inputs[name].data), ...targets];
}
