import type { FitOptions } from "../../learners/learner.ts";
import type { Predictor } from "../../tree/ensemble.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Configuration } from "../problem/configuration.ts";
import type { Study } from "../problem/problem.ts";
import type { Trial } from "./trial.ts";

/** A tree that has been scored on the problem's rows, and whose classes start with the problem's. */
export interface Scored<Fitted extends Predictor = Tree> {
  /** A learner's id, or for a tree of the user's own, its panel's. */
  id: string;
  label: string;
  trial: Trial<Fitted>;
  tree: Fitted;
  /** Edited or dropped. It cannot be refitted, and takes no part in the verdict. */
  isOwn?: boolean;
}

/** A learner whose tree answers the present settings. */
export interface Candidate<Fitted extends Predictor = Tree> extends Configuration, Scored<Fitted> {}

/** Trees that were grown for one problem. There is at least one. */
export interface Comparison<Fitted extends Predictor = Tree> {
  study: Study;
  candidates: Candidate<Fitted>[];
}

/** A comparison as its views get it. */
export interface ViewProps extends Comparison {
  /** The candidates, and then the user's own trees. */
  trees: Scored[];
}

export function candidateOf<Fitted extends Predictor>(
  configuration: Configuration,
  trial: Trial<Fitted>,
): Candidate<Fitted> {
  const { id, label } = configuration.learner;
  return { ...configuration, id, label, trial, tree: trial.tree };
}

/** How to fit the candidate again on other rows, perhaps with other options. */
export function refitOf(
  { learner, options, sampling }: Candidate<Predictor>,
  change?: Partial<FitOptions>,
): Configuration {
  return { learner, options: { ...options, ...change }, sampling };
}
