import { readFileSync } from "node:fs";
import type { FitOptions } from "../../src/learners/learner.ts";

/** The same settings, in Copse's words and in the oracle's. */
interface Run<Theirs> {
  name: string;
  learner: string;
  options: Partial<FitOptions>;
  theirs: Theirs;
}

export const SKLEARN_RUNS: (Run<Record<string, string | number>> & { classesOnly?: boolean })[] = [
  { name: "CART", learner: "cart", options: {}, theirs: {} },
  {
    name: "CART with limits",
    learner: "cart",
    options: { maxDepth: 5, minLeaf: 7 },
    theirs: { max_depth: 5, min_samples_leaf: 7 },
  },
  {
    name: "CART with balanced classes",
    learner: "cart",
    options: { maxDepth: 4, balanced: true },
    theirs: { max_depth: 4, class_weight: "balanced" },
    classesOnly: true,
  },
  { name: "ID3", learner: "id3", options: {}, theirs: { criterion: "entropy" }, classesOnly: true },
];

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

export function fixtureUrl(oracle: "sklearn" | "j48"): URL {
  return new URL(`fixtures/${oracle}.json`, import.meta.url);
}

export function savedAnswers<Answer>(oracle: "sklearn" | "j48"): Answers<Answer>["answers"] {
  return JSON.parse(readFileSync(fixtureUrl(oracle), "utf8")).answers;
}
