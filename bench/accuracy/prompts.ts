// Tables of yes/no columns, shaped like the Tree-of-prompts experiment. They are generated: no language model
// answered anything. A "prompt" is a noisy test of the class, and prompts of one family err together.
//   npm run bench:prompts -- [--depths 2,3,4] [--draws 10]
import { gaussian, randomIndex, seededRandom } from "../../src/core/random.ts";
import { labelled } from "../../training/tasks/columns.ts";
import { between, filled, oneOf } from "../../training/tasks/draw.ts";
import { paperContenders } from "./contenders.ts";
import { readFlags } from "./flags.ts";
import { drawsFrom, meanAccuracies } from "./protocol.ts";
import { rankingTable } from "./ranking.ts";
import type { NamedTable } from "./tables.ts";

const TASKS = 13;
const ROWS = 3000;
const PROMPTS = 40;
const FAMILIES = 5;
const flags = readFlags({ draws: 10, depths: [2, 3, 4] });

function promptTable(task: number): NamedTable {
  const random = seededRandom(2_000_000 + task);
  const classCount = oneOf(random, [2, 2, 2, 3, 4, 6]);
  const labels = Int32Array.from({ length: ROWS }, () => randomIndex(random, classCount));
  const confusions = Array.from({ length: FAMILIES }, () => filled(ROWS, () => gaussian(random)));
  const columns = Array.from({ length: PROMPTS }, () => {
    const [asked, confusion] = [randomIndex(random, classCount), oneOf(random, confusions)];
    const [skill, eagerness] = [between(random, 0, 2.5), 0.7 * gaussian(random)];
    const belief = (row: number): number =>
      skill * (Number(labels[row] === asked) - 0.5) + eagerness + 0.7 * (confusion[row] + gaussian(random));
    return { values: filled(ROWS, (row) => Number(belief(row) > 0)), levelCount: 2 };
  });
  return { name: `prompts ${task}`, data: labelled(columns, labels, classCount) };
}

const tables = Array.from({ length: TASKS }, (_, task) => promptTable(task));
for (const depth of flags.depths) {
  const contenders = paperContenders(depth);
  const scores: number[][] = [];
  for (const table of tables)
    scores.push(await meanAccuracies(contenders, drawsFrom(table, flags.draws), depth));
  console.log(
    `\nGenerated yes/no tables, depth ${depth}, ${flags.draws} draws\n\n${rankingTable(contenders, scores)}`,
  );
}
