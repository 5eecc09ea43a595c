import type { FitContext, Progress } from "../../learners/learner.ts";
import type { Job } from "../../study/compare/jobs.ts";
import { runTrial, type Trial } from "../../study/compare/trial.ts";
import type { TreeEvidence } from "../../study/inspect/summaries/evidence.ts";
import { nodeEvidence } from "../../study/inspect/summaries/node-evidence.ts";
import type { Configuration } from "../../study/problem/configuration.ts";
import { describeProblem, type Prepared } from "../../study/problem/problem.ts";
import type { OpenProblem } from "../../study/problem/settings.ts";
import type { Tree } from "../../tree/tree.ts";
import type { WrongWays } from "../../tree/wrong-way.ts";
import type { Backend } from "../model/session.ts";

export interface QueryContext extends FitContext {
  /** Sends progress, from 0 to 1, to the page. */
  report: (done: number) => void;
}

/** A tree with all that the page needs to draw it. */
export interface Fitted {
  trial: Trial;
  evidence?: TreeEvidence;
  /** For a tree of the user's own that suits the problem: the same tree with the table's classes. */
  aligned?: Tree;
  /** For such a tree: the splits that go against the problem's directions. */
  wrongWays?: WrongWays;
  /** What the network ran on, for a learner that has one. */
  backend?: Backend;
}

/** The jobs that the page can have run on a table, in a worker that holds it. */
export const QUERIES = {
  describeProblem,
  fit,
  ...lazily(() => import("../../study/inspect/saved-tree.ts"), "scoreSavedTree"),
  ...lazily(
    () => import("../../study/compare/jobs.ts"),
    "planFolds",
    "scoreFold",
    "scoreEnsembles",
    "scoreForest",
    "scoreHeldOut",
    "findOptimum",
  ),
  ...lazily(
    () => import("../../study/inspect/examining.ts"),
    "findErrors",
    "findAgreement",
    "findRocCurves",
    "listRows",
    "listNodeRows",
    "readRow",
  ),
  ...lazily(() => import("../../study/inspect/mapping.ts"), "mapTree", "mapRegrown"),
  ...lazily(() => import("../../study/inspect/report.ts"), "gatherReport"),
  ...lazily(() => import("../../study/inspect/importance.ts"), "findImportance"),
  ...lazily(() => import("../../study/inspect/leaves.ts"), "tabulateLeaves"),
  ...lazily(() => import("../../study/edit/editing.ts"), "editAndScore"),
  ...lazily(() => import("../../study/inspect/rivals.ts"), "findRivals"),
  ...lazily(() => import("../../study/inspect/why.ts"), "explainNode"),
  ...lazily(() => import("./downloads.ts"), "nodeRowsCsv", "predictedFile", "rankedList"),
};

export type Queries = typeof QUERIES;
export type QueryName = keyof Queries;
export type ResultOf<Name extends QueryName> = Awaited<ReturnType<Queries[Name]>>;

export interface Question<Name extends QueryName = QueryName> {
  name: Name;
  problem: OpenProblem;
  request: Parameters<Queries[Name]>[1];
}

async function fit(
  prepared: Prepared,
  configuration: Configuration,
  { report, ...context }: QueryContext,
): Promise<Fitted> {
  const onProgress = ({ done }: Progress): void => report(done);
  const trial = (await runTrial(configuration, prepared, { ...context, onProgress, explain: true })) as Trial;
  return { trial, evidence: nodeEvidence(trial.tree, prepared.train) };
}

/** Some of a module's functions, which is downloaded on their first use to keep the first trees quick. */
function lazily<Module extends Record<Name, Job>, Name extends string>(
  load: () => Promise<Module>,
  ...names: Name[]
): Pick<Module, Name> {
  const stubs = names.map((name): [Name, Job] => [name, async (...args) => (await load())[name](...args)]);
  return Object.fromEntries(stubs) as Pick<Module, Name>;
}
