import type { FitOptions, Progress } from "../../learners/learner.ts";
import { findLearner } from "../../learners/registry.ts";
import type { Problem } from "../../study/problem.ts";
import type { TreeEvidence } from "../../study/summaries/evidence.ts";
import { nodeEvidence } from "../../study/summaries/node-evidence.ts";
import { runTrial, type Trial } from "../../study/trial.ts";
import type { Task } from "../../table/dataset.ts";
import type { ColumnSchema } from "../../table/table.ts";
import type { BrowserModel } from "../model/client.ts";
import type { Backend } from "../model/session.ts";
import type { QueryContext } from "../workers/query.ts";

/** A problem that is known to be sound, and its size. */
export interface Study {
  problem: Problem;
  task: Task;
  /** Empty for regression. */
  classes: string[];
  features: ColumnSchema[];
  trainRows: number;
  testRows: number;
  warnings: string[];
}

export interface FitRequest {
  problem: Problem;
  learner: string;
  options: FitOptions;
}

export interface Fitted {
  trial: Trial;
  evidence: TreeEvidence;
  /** What the network ran on, for a learner that has one. */
  backend?: Backend;
}

/** Throws an `InputError` if nothing can be learned, as with a target of one class. */
export function describeProblem({ prepare }: QueryContext, problem: Problem): Study {
  const { data, train, test, warnings } = prepare(problem);
  return {
    problem,
    task: data.target.task,
    classes: data.target.task === "classification" ? data.target.classes : [],
    features: data.features.map((feature) => feature.schema),
    trainRows: train.rows,
    testRows: test.rows,
    warnings,
  };
}

export async function fit(
  { prepare, signal, report, loadModel }: QueryContext<Progress>,
  { problem, learner, options }: FitRequest,
): Promise<Fitted> {
  const prepared = prepare(problem);
  let model: BrowserModel | undefined;
  const trial = await runTrial(findLearner(learner), prepared, options, {
    signal,
    onProgress: report,
    explain: true,
    loadModel: async () => (model ??= await loadModel()),
  });
  return { trial, evidence: nodeEvidence(trial.tree, prepared.train), backend: model?.backend };
}
