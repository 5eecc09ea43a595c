import { InputError } from "../core/input-error.ts";
import type { Dataset, Task } from "../table/dataset.ts";
import type { SearchBounds, Tree } from "../tree/tree.ts";
import type { SplitModel } from "./metatree/model.ts";

/** Splits on the longest path. `auto` chooses depth and penalty by validation inside the training rows. */
export type MaxDepth = number | "none" | "auto";

export type OptionValue = string | number | boolean;

/** The options that every learner takes, and any that it lists in its `options`. It ignores the rest. */
export interface FitOptions {
  maxDepth: MaxDepth;
  seed: number;
  maxLeaves?: number;
  /** The fewest training rows in a leaf, counted whatever they cost. */
  minLeaf?: number;
  [name: string]: OptionValue | undefined;
}

export const DEFAULT_FIT_OPTIONS: FitOptions = { maxDepth: 2, seed: 0 };

/** One setting, described well enough to make a control and a command-line flag from it. */
export type OptionSpec = { name: string; label: string; description: string } & (
  | {
      type: "number";
      default: number;
      /** Takes the place of `default` in a comparison, which fits each learner dozens of times. */
      defaultInComparison?: number;
      min: number;
      max?: number;
      integer?: boolean;
    }
  | { type: "boolean"; default: boolean }
  | {
      type: "choice";
      default: string;
      choices: readonly string[];
      /** What to call each choice on screen, where that is not its value. */
      labels?: readonly string[];
      /** The choices under which the learner calls `loadModel`. */
      needModel?: readonly string[];
    }
);

export interface Progress {
  /** The share of the work that is done, from 0 to 1. */
  done: number;
  bounds?: SearchBounds;
}

export interface FitContext {
  /** Aborting rejects the fit with the signal's reason. An exact search instead returns its best tree so far. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Called only by a learner that needs the network, so that nobody else waits for it. */
  loadModel?: () => Promise<SplitModel>;
  /** Asks for the network's scores to be kept: on each node near the top, or on the one at a path. */
  explain?: boolean | number[];
  /** Says that the tree is one of many that will vote. */
  voting?: boolean;
}

/** What a learner was judged at: a class, the whole ranking, its top share, a recall to reach, or a number. */
export type RecordKind = "classes" | "ranking" | "share" | "recall" | "numbers";

/** All that can be known of a learner without running it. Other code asks this, and never tests for an id. */
export interface LearnerInfo {
  id: string;
  label: string;
  description: string;
  /** When to choose it. */
  advice: string;
  family: "greedy" | "neural" | "local search" | "exact";
  tasks: readonly Task[];
  options: readonly OptionSpec[];
  onByDefault: boolean;
  /**
   * Its mean lead over CART on many small tables, in points, as `bench/verdict/records.ts` measures it. The verdict
   * starts from this. What is left out counts as level with CART.
   */
  record?: Partial<Record<RecordKind, number>>;
  /** It measures impurity by entropy, where others go by Gini's or by none. */
  usesEntropy?: boolean;
  /** Its splits may weigh several columns at once. */
  oblique?: boolean;
  /** Its trees keep to the directions of `monotone`. */
  keepsDirections?: boolean;
  /** It calls `loadModel`. */
  needsModel?: boolean;
  /** It proves its tree the best up to `depth`, within its `budget` option. With `unpenalised`, only errors count. */
  exact?: { depth: number; unpenalised: Record<string, OptionValue> };
}

export interface Learner extends LearnerInfo {
  /** Fetches its code, which the first fit would otherwise wait for. */
  load(): Promise<void>;
  /** The same data and options always give the same tree. */
  fit(data: Dataset, options: FitOptions, context?: FitContext): Promise<Tree>;
}

/** A learner without its code, which cannot be sent to or from a worker. */
export function infoOf({ fit: _, load: __, ...info }: Learner): LearnerInfo {
  return info;
}

/** Whether a learner, so set, calls `loadModel`. A dropped tree has no learner. */
export function usesModel(configuration?: { learner: LearnerInfo; options: FitOptions }): boolean {
  if (!configuration) return false;
  const { learner, options } = configuration;
  const isChosen = (spec: OptionSpec): boolean =>
    spec.type === "choice" && spec.needModel?.includes(String(options[spec.name])) === true;
  return learner.needsModel === true || learner.options.some(isChosen);
}

export function learnerNamed<Known extends LearnerInfo>(id: string, known: readonly Known[]): Known {
  const learner = known.find((candidate) => candidate.id === id);
  if (learner) return learner;
  throw new InputError(
    `There is no learner named "${id}". Choose from ${known.map(({ id }) => id).join(", ")}.`,
  );
}
