// Single regression trees on held-out rows, by R²: on the TAO paper's sets, and on a numeric column of each table.
//   npm run bench:regression -- [--depths 2,3] [--draws 10] [--whole] [--model FILE.onnx] [--tables FOLDER]
// `--tables` leaves out the TAO paper's sets, so that nothing is tuned on them.
import { median } from "d3-array";
import { mean, rSquared } from "../../src/evaluate/metrics.ts";
import { predictionsOf } from "../../src/evaluate/score.ts";
import { askForest } from "../../src/learners/forest/forest.ts";
import type { Dataset, NumberTarget } from "../../src/table/dataset.ts";
import type { Tree } from "../../src/tree/tree.ts";
import { readSet } from "../data-folder.ts";
import { contender, WITHOUT_NETWORK, withModel } from "./contenders.ts";
import { readFlags } from "./flags.ts";
import { type Draw, drawsFrom, meanScores, PAPER_SAMPLE, WHOLE_TABLE } from "./protocol.ts";
import { leads, rankingTable } from "./ranking.ts";
import { toRegression } from "./regression-table.ts";
import { markdownTable, signed, withError } from "./report.ts";
import type { NamedTable } from "./tables.ts";

const TAO_SETS = ["abalone", "ailerons", "airfoil", "concrete", "cpuact"];
const RANKED = ["metatree", "cart", "tao"];
const [CART, TAO] = [RANKED.indexOf("cart"), RANKED.indexOf("tao")];
/** A table has signal if the reference forest's mean R² on its draws is over this. */
const SIGNAL = 0.5;

const flags = readFlags({ draws: 10, depths: [2, 3] });
const contenders = [...RANKED.map((id) => contender(id)), ...flags.models.map(withModel), WITHOUT_NETWORK];
const taoSets = flags.ownTables ? [] : TAO_SETS;
const tables: NamedTable<NumberTarget>[] = [];
for (const name of taoSets) tables.push({ name, data: await readSet(`tao/${name}`, "regression") });
for await (const table of flags.tables()) {
  const regression = toRegression(table);
  if (regression) tables.push(regression);
}
if (tables.length === 0) throw new Error("No table has a numeric column with enough values to be a target.");

const drawsOf = (table: NamedTable<NumberTarget>): Draw<NumberTarget>[] =>
  drawsFrom(table, flags.draws, flags.whole ? WHOLE_TABLE : PAPER_SAMPLE);
const hasSignal: boolean[] = [];
for (const table of tables)
  hasSignal.push(mean(await Promise.all(drawsOf(table).map(forestRSquared))) > SIGNAL);

for (const depth of flags.depths) {
  const scores: number[][] = [];
  for (const table of tables) scores.push(await meanScores(contenders, drawsOf(table), depth, rSquaredOf));
  console.log(
    `\nDepth ${depth}, ${flags.whole ? "whole tables" : "256 rows x 10 columns"}, ${flags.draws} draws\n`,
  );
  console.log(`${rankingTable(contenders, scores, RANKED.length, "R², points")}\n\n${leadsTable(scores)}`);
}

function rSquaredOf(tree: Tree, test: Dataset<NumberTarget>): number {
  return rSquared(test.target.values, predictionsOf(tree, test));
}

async function forestRSquared({ train, test }: Draw<NumberTarget>): Promise<number> {
  const outputs = await askForest(train, test, 0, {});
  return rSquared(
    test.target.values,
    outputs.map(([predicted]) => predicted),
  );
}

/** R² has no floor, so one table can move a mean far. The median shows whether one did. */
function leadsTable(scores: number[][]): string {
  const groups = [
    { name: "TAO sets", group: scores.slice(0, taoSets.length) },
    { name: "numeric columns", group: scores.slice(taoSets.length) },
    {
      name: `tables where a forest's R² is over ${100 * SIGNAL}%`,
      group: scores.filter((_, table) => hasSignal[table]),
    },
  ].filter(({ group }) => group.length > 0);
  const rows = contenders.map(({ label }, i) => [
    label,
    i === CART ? "" : signed(median(leads(scores, i, CART)) ?? Number.NaN),
    i === TAO ? "" : withError(leads(scores, i, TAO)),
    ...groups.map(({ group }) => (i === CART ? "" : withError(leads(group, i, CART)))),
  ]);
  const byGroup = groups.map(({ name, group }) => `Above CART, ${group.length} ${name}`);
  return markdownTable(["Learner", "Median above CART", "Points above TAO", ...byGroup], rows);
}
