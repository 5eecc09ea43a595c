import type { Random } from "../../src/core/random.ts";
import { isRanked } from "../../src/learners/core/weights.ts";
import type { GrowthLimits } from "../../src/learners/metatree/node.ts";
import { leastLeaf } from "../../src/study/problem/ranking.ts";
import type { Dataset } from "../../src/table/dataset.ts";
import { answersTask } from "./answers.ts";
import { between, logBetween, oneOf, weightedOneOf } from "./draw.ts";
import { generateTask } from "./generate.ts";
import { claimsTask, numberTask, segmentTask } from "./numbers.ts";
import { plainNumberTask, plainTask } from "./plain.ts";
import { toRank, withCosts } from "./weights.ts";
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
const larger = {
  trainingRows: (random: Random) => Math.round(logBetween(random, 150, 3000)),
  depths: ALL_DEPTHS,
};
const small = { trainingRows: rowsWith(10, 6), depths: ALL_DEPTHS };

/** Each with its share of the tasks. */
export const FAMILIES: [number, Family][] = [
  [36, { ...usual, task: generateTask }],
  [4, { ...usual, task: answersTask }],
  [11, { ...larger, task: (random, rows) => toRank(random, generateTask(random, rows, random() < 0.8)) }],
  [8, { ...usual, task: (random, rows) => withCosts(random, generateTask(random, rows, random() < 0.7)) }],
  [20, { ...usual, task: numberTask }],
  [2, { ...larger, task: claimsTask }],
  [2, { ...usual, task: segmentTask }],
  [6, { ...small, task: plainTask }],
  [2, { ...small, task: (random, rows) => withCosts(random, plainTask(random, rows)) }],
  [3, { ...small, task: plainNumberTask }],
  // The teacher is blind to most XORs, and the network has to learn when to overrule it.
  [3, xorFamily(1, [2, 2, 2, 3])],
  [3, xorFamily(2, [4])],
];

function xorFamily(level: 1 | 2, depths: number[]): Family {
  return {
    task: (random, rows) => xorTask(random, { rows, columns: 10, level, noise: between(random, 0, 0.3) }),
    trainingRows: (random) => Math.round(logBetween(random, 150, 600)),
    depths,
  };
}

/** A depth, and for some tasks a budget of leaves or a least leaf size. */
export function drawLimits(random: Random, { depths }: Family, { rows, target }: Dataset): GrowthLimits {
  const depth = oneOf(random, depths);
  const usualLeaf = isRanked(target) ? leastLeaf(rows, {}) : 1;
  return {
    depth,
    maxLeaves: depth > 1 && random() < 0.15 ? Math.round(logBetween(random, 3, 2 ** depth - 1)) : Infinity,
    minLeaf: random() < 0.15 ? Math.round(logBetween(random, 2, Math.max(2, rows / 5))) : usualLeaf,
  };
}
