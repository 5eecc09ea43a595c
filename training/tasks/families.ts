import { gaussian, type Random } from "../../src/core/random.ts";
import type { GrowthLimits } from "../../src/learners/metatree/node.ts";
import { allRows, type ClassTarget, type Dataset } from "../../src/table/dataset.ts";
import { countClasses } from "../../src/tree/assemble.ts";
import { between, logBetween, oneOf, weightedOneOf } from "./draw.ts";
import { generateTask } from "./generate.ts";
import { numberTask } from "./numbers.ts";
import { plainNumberTask, plainTask } from "./plain.ts";
import { xorTask } from "./xor.ts";

/** A kind of task to train on, with the sizes and depths at which it is posed. */
export interface Family {
  task(random: Random, rows: number): Dataset;
  trainingRows(random: Random): number;
  depths: number[];
}

const ALL_DEPTHS = [1, 2, 2, 2, 2, 3, 3, 3, 4, 4];

/** Mostly a few hundred rows, where choosing well matters most. */
function rowsWith(tinyWeight: number, fewest: number): Family["trainingRows"] {
  return (random) =>
    Math.round(
      weightedOneOf(random, [
        [tinyWeight, logBetween(random, fewest, 100)],
        [7, logBetween(random, 100, 500)],
        [1.2, logBetween(random, 500, 4000)],
        [0.1, logBetween(random, 4000, 16_000)],
      ]),
    );
}

const usual = { trainingRows: rowsWith(1, 12), depths: ALL_DEPTHS };
const small = { trainingRows: rowsWith(10, 6), depths: ALL_DEPTHS };

/** Each with its share of the tasks. */
export const FAMILIES: [number, Family][] = [
  [44, { ...usual, task: generateTask }],
  [14, { ...usual, task: (random, rows) => withCosts(random, generateTask(random, rows, random() < 0.7)) }],
  [24, { ...usual, task: numberTask }],
  [7, { ...small, task: plainTask }],
  [1, { ...small, task: (random, rows) => withCosts(random, plainTask(random, rows)) }],
  [3, { ...small, task: plainNumberTask }],
  // The teacher is blind to most XORs, and the network has to learn when to overrule it.
  [4, xorFamily(1, [2, 2, 2, 3])],
  [3, xorFamily(2, [4])],
];

function xorFamily(level: 1 | 2, depths: number[]): Family {
  return {
    task: (random, rows) => xorTask(random, { rows, columns: 10, level, noise: between(random, 0, 0.3) }),
    trainingRows: (random) => Math.round(logBetween(random, 150, 600)),
    depths,
  };
}

/** Rarer classes cost more: up to about as much as would balance them, and sometimes past that. */
export function withCosts(random: Random, data: Dataset<ClassTarget>): Dataset<ClassTarget> {
  const lean = between(random, 0.3, 1.1);
  const costs = countClasses(data.target, allRows(data.rows)).map(
    (count) => Math.exp(0.4 * gaussian(random)) / (count + 1) ** lean,
  );
  return { ...data, target: { ...data.target, costs } };
}

/** A depth, and for some tasks a budget of leaves or a least leaf size. */
export function drawLimits(random: Random, { depths }: Family, rows: number): GrowthLimits {
  const depth = oneOf(random, depths);
  return {
    depth,
    maxLeaves: depth > 1 && random() < 0.15 ? Math.round(logBetween(random, 3, 2 ** depth - 1)) : Infinity,
    minLeaf: random() < 0.15 ? Math.round(logBetween(random, 2, Math.max(2, rows / 5))) : 1,
  };
}
