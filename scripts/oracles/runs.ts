import { readFileSync } from "node:fs";
import { seededRandom } from "../../src/core/random.ts";
import type { FitOptions } from "../../src/learners/learner.ts";
import { withCosts, withWeights } from "../../src/learners/testing/tables.ts";
import type { Dataset } from "../../src/table/dataset.ts";
import type { OracleSet } from "./sets.ts";

/** The same settings, in Copse's words and in the oracle's. */
interface Run<Theirs> {
  name: string;
  learner: string;
  options: Partial<FitOptions>;
  theirs: Theirs;
}

interface SklearnRun extends Run<Record<string, string | number>> {
  classesOnly?: boolean;
  /** Dealt to the classes in turn. scikit-learn gets them as `class_weight`. */
  costs?: number[];
  /** Whether the rows have random weights, which scikit-learn gets as `sample_weight`. */
  isWeighted?: boolean;
}

const PLAIN_RUNS: SklearnRun[] = [
  { name: "CART", learner: "cart", options: {}, theirs: {} },
  {
    name: "CART with limits",
    learner: "cart",
    options: { maxDepth: 5, minLeaf: 7 },
    theirs: { max_depth: 5, min_samples_leaf: 7 },
  },
  { name: "ID3", learner: "id3", options: {}, theirs: { criterion: "entropy" }, classesOnly: true },
];

const COSTS = [1, 5, 0.3];

const GOAL_RUNS: SklearnRun[] = [
  {
    name: "CART with costs",
    learner: "cart",
    options: { maxDepth: 5 },
    theirs: { max_depth: 5 },
    costs: COSTS,
    classesOnly: true,
  },
  {
    name: "ID3 with costs",
    learner: "id3",
    options: { maxDepth: 5 },
    theirs: { max_depth: 5, criterion: "entropy" },
    costs: COSTS,
    classesOnly: true,
  },
  { name: "CART with 8 leaves", learner: "cart", options: { maxLeaves: 8 }, theirs: { max_leaf_nodes: 8 } },
  {
    name: "CART with costs and all limits",
    learner: "cart",
    options: { maxDepth: 5, minLeaf: 10, maxLeaves: 12 },
    theirs: { max_depth: 5, min_samples_leaf: 10, max_leaf_nodes: 12 },
    costs: COSTS,
  },
];

const WEIGHTED_RUNS: SklearnRun[] = [
  { name: "CART", learner: "cart", options: { maxDepth: 6 }, theirs: { max_depth: 6 } },
  {
    name: "ID3",
    learner: "id3",
    options: { maxDepth: 6 },
    theirs: { max_depth: 6, criterion: "entropy" },
    classesOnly: true,
  },
  ...GOAL_RUNS.slice(-1),
].map((run) => ({ ...run, isWeighted: true }));

const SKLEARN_RUNS = { sklearn: PLAIN_RUNS, "sklearn-goals": GOAL_RUNS, "sklearn-weights": WEIGHTED_RUNS };

export type SklearnFixture = keyof typeof SKLEARN_RUNS;
export type Fixture = SklearnFixture | "j48" | "c50";

export function sklearnRuns(fixture: SklearnFixture, { regression }: OracleSet): SklearnRun[] {
  return SKLEARN_RUNS[fixture].filter(({ classesOnly }) => !(regression && classesOnly));
}

/** The data with the run's costs, and with weights from 0.05 to 20 if it has any. */
export function weighedFor({ costs, isWeighted }: SklearnRun, plain: Dataset): Dataset {
  const data = withCosts(plain, costs);
  const random = seededRandom(0);
  return isWeighted
    ? withWeights(
        data,
        Array.from({ length: data.rows }, () => 20 ** (2 * random() - 1)),
      )
    : data;
}

export const J48_RUNS: Run<string[]>[] = [
  { name: "defaults", learner: "c45", options: {}, theirs: [] },
  { name: "unpruned", learner: "c45", options: { unpruned: true }, theirs: ["-U"] },
  {
    name: "no raising, harder pruning",
    learner: "c45",
    options: { raising: false, confidence: 0.1, minBranch: 5 },
    theirs: ["-S", "-C", "0.1", "-M", "5"],
  },
];

export const C50_RUNS: Run<[confidence: number, minCases: number, globalPruning: boolean]>[] = [
  { name: "defaults", learner: "c50", options: {}, theirs: [0.25, 2, true] },
  {
    name: "harder pruning, none global",
    learner: "c50",
    options: { confidence: 0.15, minBranch: 5, globalPruning: false },
    theirs: [0.15, 5, false],
  },
];

/**
 * A split's column, its threshold (null where only missing values go right) and the child for missing values.
 * A leaf is 0.
 */
export type SklearnNode = [column: number, threshold: number | null, missing: number] | 0;

export interface SklearnAnswer {
  /** In preorder. */
  nodes: SklearnNode[];
  /** The pruning path's alphas above zero, ascending, one for each split that collapses. */
  alphas: number[];
  /** What a fit with `ccp_alpha` set to one alpha from late in the path gave. */
  pruned: { alpha: number; leaves: number; impurity: number };
}

/** The lines of the tree that J48 prints, with each line's indentation as a number. */
export type J48Answer = string[];

export interface Answers<Answer> {
  version: string;
  /** By "SET, RUN". */
  answers: Record<string, Answer>;
}

export function fixtureUrl(fixture: Fixture): URL {
  return new URL(`fixtures/${fixture}.json`, import.meta.url);
}

export function savedAnswers<Answer>(fixture: Fixture): Answers<Answer>["answers"] {
  return JSON.parse(readFileSync(fixtureUrl(fixture), "utf8")).answers;
}
