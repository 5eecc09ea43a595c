// Noisy XOR: how far each learner falls short of the best possible accuracy, in points.
//   npm run bench:xor -- [--draws 100] [--plot FILE.svg]

import { seededRandom } from "../../src/core/random.ts";
import { mean } from "../../src/evaluate/metrics.ts";
import { scoreTree } from "../../src/evaluate/score.ts";
import { allRows } from "../../src/table/dataset.ts";
import { subset } from "../../src/table/subset.ts";
import { type XorShape, xorTask } from "../../training/tasks/xor.ts";
import { type Contender, contender, withModel } from "./contenders.ts";
import { readFlags } from "./flags.ts";
import { type Draw, meanAccuracies } from "./protocol.ts";
import { markdownTable, saveLines } from "./report.ts";

const NOISES = [0, 0.05, 0.1, 0.15, 0.2, 0.25];
const FRESH_ROWS = 2000;
/** Away from the small seeds that make training examples. */
const SEED = 1_000_000;
const flags = readFlags({ draws: 100 });
const networks = flags.models.length > 0 ? flags.models.map(withModel) : [contender("metatree")];

function xorDraws(shape: XorShape, count: number): Draw[] {
  const random = seededRandom(SEED + 100 * shape.noise);
  return Array.from({ length: count }, () => {
    const task = xorTask(random, { ...shape, rows: shape.rows + FRESH_ROWS });
    const rows = allRows(task.rows);
    return {
      train: subset(task, rows.subarray(0, shape.rows)),
      test: subset(task, rows.subarray(shape.rows)),
    };
  });
}

async function shortfalls(learner: Contender, level: 1 | 2): Promise<Record<keyof Draw, number[]>> {
  const short = { train: [] as number[], test: [] as number[] };
  for (const noise of NOISES) {
    const draws = xorDraws({ rows: 256, columns: 10, level, noise }, flags.draws);
    const trees = await Promise.all(draws.map(({ train }) => learner.fit(train, 2 * level)));
    for (const side of ["train", "test"] as const) {
      short[side].push(100 * (1 - noise - mean(trees.map((tree, i) => scoreTree(tree, draws[i][side])))));
    }
  }
  return short;
}

for (const level of [1, 2] as const) {
  const exact = { ...contender("gosdt", { lambda: 0 }), label: "Exact tree" };
  const lines = [];
  for (const learner of [...networks, ...(level === 1 ? [exact] : []), contender("cart")]) {
    lines.push({ ...learner, ...(await shortfalls(learner, level)) });
  }
  const cells = (values: number[]): string[] => values.map((value) => value.toFixed(2));
  const rows = [
    ...lines.map(({ label, test }) => [`${label} on fresh rows`, ...cells(test)]),
    ...lines.map(({ label, train }) => [`${label} on input rows`, ...cells(train)]),
  ];
  console.log(`\nLevel ${level}, ${flags.draws} tables at each noise rate\n`);
  console.log(markdownTable(["Label noise", ...NOISES.map((noise) => `${Math.round(100 * noise)}%`)], rows));
  saveLines(level === 1 ? flags.plot : undefined, {
    label: "Shortfall on level-1 XOR against label noise",
    series: lines.map(({ label, style, test }) => ({
      label,
      style,
      points: test.map((y, i) => ({ x: 100 * NOISES[i], y })),
    })),
    x: { label: "Label noise, %" },
    y: { label: "Points short, on fresh rows" },
  });
}

const wide = xorDraws({ rows: 1000, columns: 40, level: 1, noise: 0 }, Math.ceil(flags.draws / 2));
const each = await Promise.all(wide.map(async (draw) => (await meanAccuracies(networks, [draw], 2))[0]));
console.log(
  `\n2 columns among 40, 1,000 rows, depth 2: mean ${mean(each).toFixed(2)}%, worst ${Math.min(...each).toFixed(2)}%`,
);

// Whether level 2 fails for want of rows, for the columns of noise, or for want of search.
const SHAPES = [256, 1024, 4096].flatMap((rows) => [10, 2].map((columns) => ({ rows, columns })));
const NOISE = 0.1;
const searchers = [...networks, contender("oct"), contender("cart")];
const byShape: string[][] = [];
for (const { rows, columns } of SHAPES) {
  const draws = xorDraws({ rows, columns, level: 2, noise: NOISE }, Math.ceil(flags.draws / 5));
  const scores = await meanAccuracies(searchers, draws, 4);
  byShape.push([`${rows} × ${columns}`, ...scores.map((score) => (100 * (1 - NOISE) - score).toFixed(2))]);
}
console.log(`\nLevel 2 with ${100 * NOISE}% noise, on fresh rows\n`);
console.log(markdownTable(["Rows × columns", ...searchers.map(({ label }) => label)], byShape));
