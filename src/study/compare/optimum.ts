import { isRanking } from "../../evaluate/metric-kinds.ts";
import type { Candidate } from "./comparison.ts";
import type { Executor, Optimum } from "./jobs.ts";

/** A search without a penalty prunes less than the candidate's own did, so it is allowed more work. */
const BUDGET_FACTOR = 4;
const LEAST_BUDGET = 500;

/** The candidate that can prove which tree is the best at the comparison's depth, if there is one. A ranking has no such proof. */
export function exactCandidate(candidates: Candidate[]): Candidate | undefined {
  return candidates.find(
    ({ learner: { exact }, options: { maxDepth }, trial }) =>
      !isRanking(trial.metric) &&
      exact &&
      typeof maxDepth === "number" &&
      maxDepth > 0 &&
      maxDepth <= exact.depth,
  );
}

/** An exact learner's own tree pays for its leaves, so it may give up a few rows. This search has no such penalty. */
export async function optimumOf(run: Executor, { learner, options, trial }: Candidate): Promise<Optimum> {
  if (!trial.optimal) return { score: trial.trainScore, proved: false, searched: "" };
  const budget = Math.max(LEAST_BUDGET, BUDGET_FACTOR * (trial.tree.report?.search?.work ?? 0));
  return run("findOptimum", { learner, options: { ...options, ...learner.exact?.unpenalised, budget } });
}
