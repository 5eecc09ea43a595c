// Writes the paper's kind of example: a sampled table, with the depth-2 trees of GOSDT and CART on it.
//   npx tsx training/paper/write-examples.ts [--out .cache/paper-examples.f32] [--count 3000] [--tables FOLDER]
import { appendFileSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { tablesIn } from "../../bench/accuracy/tables.ts";
import { type Random, seededRandom } from "../../src/core/random.ts";
import { scoreTree } from "../../src/evaluate/score.ts";
import { gosdt } from "../../src/learners/gosdt/gosdt.ts";
import { cart } from "../../src/learners/greedy/cart/cart.ts";
import { DEFAULT_FIT_OPTIONS } from "../../src/learners/learner.ts";
import { drawSample, PAPER_LIMITS } from "../../src/learners/metatree/paper/sample.ts";
import { allRows, type ClassTarget, type Dataset } from "../../src/table/dataset.ts";
import { subset } from "../../src/table/subset.ts";
import { visitNodes } from "../../src/tree/route.ts";
import type { Tree } from "../../src/tree/tree.ts";
import { labelled } from "../tasks/columns.ts";
import { oneOf } from "../tasks/draw.ts";
import { generateTask } from "../tasks/generate.ts";

const { rows: ROWS, columns: COLUMNS, classes: CLASSES } = PAPER_LIMITS;
const HELD_OUT_ROWS = 500;
const NO_SPLIT = [-1, 0];

const { values: flags } = parseArgs({
  options: {
    out: { type: "string", default: ".cache/paper-examples.f32" },
    count: { type: "string", default: "3000" },
    /** A folder of CSVs, class last, to use in place of generated tables. */
    tables: { type: "string" },
  },
});

const tables: Dataset<ClassTarget>[] = [];
if (flags.tables) {
  for await (const { data } of tablesIn(flags.tables)) if (data.rows > ROWS) tables.push(data);
  if (tables.length === 0) throw new Error(`No table in ${flags.tables} has more than ${ROWS} rows.`);
}

const part = `${flags.out}.part`;
mkdirSync(dirname(part), { recursive: true });
writeFileSync(part, "");
for (let seed = 0, written = 0; written < Number(flags.count); seed++) {
  const record = await drawRecord(seededRandom(seed));
  if (!record) continue;
  appendFileSync(part, new Uint8Array(record.buffer));
  written++;
}
renameSync(part, flags.out);
console.log(`Wrote ${flags.out}`);

/** The values by column, the labels, GOSDT's three splits, and those of the teacher that tested better. */
async function drawRecord(random: Random): Promise<Float32Array | undefined> {
  const table = flags.tables ? oneOf(random, tables) : generateTask(random, ROWS + HELD_OUT_ROWS);
  const { columns, labels } = drawSample(table, random, ROWS + HELD_OUT_ROWS);
  const sample = labelled(columns, labels, CLASSES);
  const rows = allRows(sample.rows);
  const [train, test] = [subset(sample, rows.subarray(0, ROWS)), subset(sample, rows.subarray(ROWS))];

  const exact = await gosdt.fit(train, DEFAULT_FIT_OPTIONS);
  if (!exact.nodes[0].split) return undefined;
  const greedy = await cart.fit(train, DEFAULT_FIT_OPTIONS);
  const better = scoreTree(greedy, test) > scoreTree(exact, test) ? greedy : exact;
  return Float32Array.from([
    ...train.features.flatMap(({ values }) => [...values]),
    ...new Float32Array(ROWS * (COLUMNS - columns.length)),
    ...train.target.labels,
    ...splitsOf(exact, train),
    ...splitsOf(better, train),
  ]);
}

/** For the root and its two children: the column, and the node's greatest value that goes left. */
function splitsOf(tree: Tree, { features, rows }: Dataset): number[] {
  const splits = new Map<number, number[]>();
  visitNodes(tree, features, rows, (node, members) => {
    const { split } = tree.nodes[node];
    if (split?.kind !== "threshold") return;
    const column = features.findIndex(({ schema }) => schema.name === split.column);
    const values = Array.from(members, (row) => features[column].values[row]);
    splits.set(node, [column, Math.max(...values.filter((value) => value <= split.threshold))]);
  });
  return [0, ...(tree.nodes[0].children ?? [])].flatMap((node) => splits.get(node) ?? NO_SPLIT);
}
