// The forest's line beside the learners': how far a model that nobody can read gets on the same rows.
import { messageOf } from "../../core/input-error.ts";
import type { Interval } from "../../evaluate/intervals.ts";
import type { Study } from "../problem/problem.ts";
import type { ForestScore } from "./forest-score.ts";
import type { Executor } from "./jobs.ts";
import { overFolds } from "./standings.ts";

/** A figure that is not known is NaN. */
export interface Reference extends Pick<ForestScore, "sampledRows"> {
  mean: number;
  interval?: Interval;
  heldOutScore: number;
  error?: string;
}

/** A forest varies far less than a tree, so one round of the folds will do. Its failure harms nothing else. */
export async function findReference(run: Executor, study: Study, signal?: AbortSignal): Promise<Reference> {
  try {
    const plan = await run("planFolds", undefined);
    const folds = await Promise.all(
      Array.from({ length: plan.folds }, (_, fold) => run("scoreForest", { fold })),
    );
    const heldOutScore = study.testRows > 0 ? (await run("scoreForest", {})).score : Number.NaN;
    const scores = folds.map(({ score }) => score);
    const { mean, interval } = overFolds(scores, plan, study.metric);
    return { mean, interval, heldOutScore, sampledRows: folds.at(-1)?.sampledRows };
  } catch (error) {
    signal?.throwIfAborted();
    return { mean: Number.NaN, heldOutScore: Number.NaN, error: messageOf(error) };
  }
}
