import type { FitContext } from "../../learners/learner.ts";
import type { Prepared } from "../problem/problem.ts";
import { findOptimum, scoreHeldOut } from "./scoring.ts";
import { planFolds, scoreEnsembles, scoreFold } from "./validating.ts";

/** Work on a problem's rows. Its request and result are plain data, so that it can run wherever the rows are. */
export type Job = (prepared: Prepared, request: never, context: never) => unknown;

/** What `compare` and the curves ask for. */
const JOBS = { planFolds, scoreFold, scoreEnsembles, scoreHeldOut, findOptimum };

export type StudyJobs = typeof JOBS;

/** Runs one of `Jobs` by name, on the problem that it was made for. */
export type Executor<Jobs extends Record<keyof Jobs, Job> = StudyJobs> = <Name extends keyof Jobs>(
  name: Name,
  request: Parameters<Jobs[Name]>[1],
) => Promise<Awaited<ReturnType<Jobs[Name]>>>;

/** Runs each job there and then, in the caller's thread. */
export function directExecutor(prepared: Prepared, context: FitContext): Executor {
  return (async (name, request) =>
    (JOBS[name] as Job)(prepared, request as never, context as never)) as Executor;
}
