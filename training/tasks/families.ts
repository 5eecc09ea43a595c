import type { Random } from "../../src/core/random.ts";
import type { ClassTarget, Dataset } from "../../src/table/dataset.ts";
import { between, logBetween, weightedOneOf } from "./draw.ts";
import { generateTask } from "./generate.ts";
import { plainTask } from "./plain.ts";
import { xorTask } from "./xor.ts";

/** A kind of task to train on, with the sizes and depths at which it is posed. */
export interface Family {
  task(random: Random, rows: number): Dataset<ClassTarget>;
  trainingRows(random: Random): number;
  depths: number[];
}

const ALL_DEPTHS = [1, 2, 2, 2, 3, 3, 3, 4, 4, 4];

/** Mostly a few hundred rows, where choosing well matters most. */
function rowsWith(tinyWeight: number, fewest: number): Family["trainingRows"] {
  return (random) =>
    Math.round(
      weightedOneOf(random, [
        [tinyWeight, logBetween(random, fewest, 100)],
        [7, logBetween(random, 100, 500)],
        [1.2, logBetween(random, 500, 3000)],
      ]),
    );
}

export const FAMILIES: Record<string, Family> = {
  mixed: { task: generateTask, trainingRows: rowsWith(1, 12), depths: ALL_DEPTHS },
  plain: { task: plainTask, trainingRows: rowsWith(10, 6), depths: ALL_DEPTHS },
  // The teacher is blind to most XORs, and the network has to learn when to overrule it.
  xor: {
    task: (random, rows) =>
      xorTask(random, { rows, columns: 10, level: random() < 0.85 ? 1 : 2, noise: between(random, 0, 0.3) }),
    trainingRows: (random) => Math.round(logBetween(random, 150, 450)),
    depths: [2, 2, 2, 2, 3, 4],
  },
};
