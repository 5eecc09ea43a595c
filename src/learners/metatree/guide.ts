import type { Finalists } from "./plan.ts";
import type { Survey } from "./survey.ts";
import type { Process, TrainingSet } from "./teacher/process.ts";

/** Makes the three choices in a search. In the product that is the network, and in benchmarks a rule may stand beside it. */
export interface Guide {
  /** Which rows the teacher is to take as alike. */
  teach(training: TrainingSet): Promise<Process>;
  /** For each node, how much each slot's cut deserves a plan. */
  propose(surveys: Survey[]): Promise<ArrayLike<number>[]>;
  /** For each node, a logit for each finalist, and last one for leaving it a leaf. */
  judge(nodes: Finalists[]): Promise<number[][]>;
}
