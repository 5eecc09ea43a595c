import { InputError } from "../../core/input-error.ts";
import type { Interval } from "../../evaluate/intervals.ts";
import { isRmse, type Metric, type ShownMetric } from "../../evaluate/score.ts";
import type { FitContext } from "../../learners/learner.ts";
import type { Task } from "../../table/dataset.ts";
import type { Predictor } from "../../tree/ensemble.ts";
import type { Tree } from "../../tree/tree.ts";
import { describeProblem, type Prepared, type Study } from "../problem/problem.ts";
import type { Configured } from "../problem/request.ts";
import { compare, type Findings, findingsOf } from "./compare.ts";
import { candidateOf } from "./comparison.ts";
import { directExecutor } from "./jobs.ts";
import type { Standing } from "./standings.ts";
import { type Failure, runTrials, type TrialWatcher, warningsOf } from "./trial.ts";
import type { Verdict } from "./verdict.ts";

/** How one learner, or the baseline, scored. */
export interface Score {
  /** Of the comparison's metric, over the folds. */
  mean: number;
  /** The mean's 95% interval. Null with fewer than two folds. */
  interval: Interval | null;
  /** On the held-out rows. Null if there are none. */
  testScore: number | null;
  /** Means over the folds, for the positive class. Precision is absent if no row was ever flagged. */
  recall?: number;
  precision?: number;
  specificity?: number;
  /** For regression. */
  mae?: number;
}

export interface LearnerStanding<Fitted = Tree> extends Score {
  learner: string;
  /** Whether the test finds it really better than the baseline. */
  beatsBaseline: boolean;
  leaves: number;
  /** Grown on the training rows, as the page's is. */
  tree: Fitted;
}

/** What `compare` gives and `copse compare --json` prints. Plain JSON. */
export interface ComparisonResult<Fitted = Tree> {
  task: Task;
  target: string;
  /** The column that weighs the rows, in fitting and in every score. */
  weight?: string;
  metric: Metric;
  /** The class that recall, precision and specificity are about. */
  positive?: string;
  /** Best first. */
  standings: LearnerStanding<Fitted>[];
  baseline: Score;
  verdict: {
    kind: Verdict["kind"];
    /** The id of the learner to use, or null if no tree can be recommended. */
    pick: string | null;
    /** The page's sentence. */
    text: string;
    /** The line below it: the plan and the figures. */
    evidence: string;
    cautions: string[];
    /** The columns that the trees use and that give the target away. */
    leaks: string[];
  };
  /** The learners that gave no tree, or failed on a fold. */
  failures: Failure[];
  warnings: string[];
}

export interface Compared {
  result: ComparisonResult<Predictor>;
  findings: Findings;
  metric: ShownMetric;
}

/** No learner gave a tree, so there is nothing to compare. */
export class NoTreeError extends InputError {}

/**
 * A whole comparison in the caller's thread: the trees, then the folds. `onChange` hears of each step after
 * the trees, and of the trees so far if it is cut short before that.
 */
export async function compareDirectly(
  prepared: Prepared,
  { configurations, warnings }: Configured,
  context: FitContext,
  { onChange, ...trialWatcher }: TrialWatcher & { onChange?: (soFar: Compared) => void },
): Promise<Compared> {
  const { signal, loadModel } = context;
  const trials = await runTrials(configurations, prepared, context, trialWatcher);
  const failed = trials.filter((trial) => "error" in trial);
  const candidates = trials.flatMap((trial, index) =>
    "error" in trial ? [] : [candidateOf(configurations[index], trial)],
  );
  if (candidates.length === 0) {
    signal?.throwIfAborted();
    throw new NoTreeError(
      `No learner gave a tree. ${[...new Set(failed.map(({ error }) => error))].join(" ")}`,
    );
  }

  const study = describeProblem(prepared);
  const allWarnings = [...study.warnings, ...warnings, ...warningsOf(trials)];
  const compared = (findings: Findings): Compared => ({
    findings,
    metric: study.metric,
    result: resultOf(study, findings, failed, allWarnings),
  });
  onChange?.(compared(findingsOf({ study, candidates })));
  signal?.throwIfAborted();
  const watcher = { signal, onChange: onChange && ((findings: Findings) => onChange(compared(findings))) };
  return compared(
    await compare(directExecutor(prepared, { signal, loadModel }), { study, candidates }, watcher),
  );
}

function resultOf(
  { task, problem, metric, positive }: Study,
  findings: Findings,
  failed: Failure[],
  warnings: string[],
): ComparisonResult<Predictor> {
  const { standings, failures } = findings;
  const { kind, pick, headline, evidence, cautions, leaks } = findings.verdict;
  return {
    task,
    target: problem.target,
    ...(problem.weight !== undefined && { weight: problem.weight }),
    metric: isRmse(metric) ? "rmse" : metric,
    ...(positive !== undefined && { positive }),
    standings: standings.flatMap((line) => {
      const { id: learner, trial, againstBaseline: contrast } = line;
      if (!trial || failures.some((failure) => failure.learner === learner)) return [];
      const beatsBaseline = contrast?.isSignificant === true && contrast.lead > 0;
      return [{ learner, ...scoreOf(line), beatsBaseline, leaves: trial.leaves, tree: trial.tree }];
    }),
    baseline: scoreOf(standings[standings.length - 1]),
    verdict: {
      kind,
      pick,
      text: headline.stress + headline.rest,
      evidence,
      cautions: cautions.map(({ text }) => text),
      leaks,
    },
    failures: [...failed, ...failures.map(({ learner, error }) => ({ learner, error }))],
    warnings,
  };
}

function scoreOf({ card, interval, heldOutScore }: Standing): Score {
  const { recall, precision, specificity, mae } = card;
  const known = Object.entries({ recall, precision, specificity, mae }).filter(
    ([, value]) => !Number.isNaN(value),
  );
  return {
    mean: card.score,
    interval: interval ?? null,
    testScore: Number.isNaN(heldOutScore) ? null : heldOutScore,
    ...Object.fromEntries(known),
  };
}
