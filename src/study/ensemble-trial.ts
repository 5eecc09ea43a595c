import { sum } from "../evaluate/metrics.ts";
import { scorePredictions } from "../evaluate/score.ts";
import { fitEnsemble, type Sampling } from "../learners/ensemble.ts";
import type { FitContext, FitOptions, Learner } from "../learners/learner.ts";
import type { Dataset } from "../table/dataset.ts";
import { type Ensemble, ensembleValues } from "../tree/ensemble.ts";
import { leafCount, treeDepth } from "../tree/shape.ts";
import { type Trial, timeFit } from "./trial.ts";

/** `leaves` counts those of all the trees, and `depth` is that of the deepest. */
export interface EnsembleTrial extends Omit<Trial, "tree" | "optimal" | "gap"> {
  tree: Ensemble;
}

/** As `runTrial`, for an ensemble of the learner's trees. */
export async function runEnsembleTrial(
  learner: Learner,
  { train, test }: { train: Dataset; test: Dataset },
  options: FitOptions,
  sampling: Sampling,
  context: FitContext,
): Promise<EnsembleTrial> {
  const { fitted: ensemble, ms } = await timeFit(train, context, (timed) =>
    fitEnsemble(learner, train, options, sampling, timed),
  );
  const score = (data: Dataset): number =>
    scorePredictions(ensembleValues(ensemble, data.features, data.rows), data, ensemble.classes);
  return {
    learner: learner.id,
    trainScore: score(train),
    testScore: test.rows > 0 ? score(test) : null,
    leaves: sum(ensemble.trees.map(leafCount)),
    depth: Math.max(...ensemble.trees.map(treeDepth)),
    ms,
    tree: ensemble,
  };
}
