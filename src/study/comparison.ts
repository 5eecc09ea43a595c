import type { Predictor } from "../tree/ensemble.ts";
import type { Tree } from "../tree/tree.ts";
import type { Configuration } from "./configuration.ts";
import type { Study } from "./problem.ts";
import type { Trial } from "./trial.ts";

/** A learner whose tree answers the present settings. */
export interface Candidate<Fitted extends Predictor = Tree> extends Configuration {
  /** The learner's. */
  id: string;
  label: string;
  trial: Trial<Fitted>;
  tree: Fitted;
}

/** Trees that were grown for one problem. There is at least one. */
export interface Comparison<Fitted extends Predictor = Tree> {
  study: Study;
  candidates: Candidate<Fitted>[];
}

export function candidateOf<Fitted extends Predictor>(
  configuration: Configuration,
  trial: Trial<Fitted>,
): Candidate<Fitted> {
  const { id, label } = configuration.learner;
  return { ...configuration, id, label, trial, tree: trial.tree };
}
