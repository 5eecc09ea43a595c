import { InputError } from "../../core/input-error.ts";
import { remembered } from "../../core/remembered.ts";
import type { Interval } from "../../evaluate/intervals.ts";
import { isRmse, type Metric, type ShownMetric } from "../../evaluate/metric-kinds.ts";
import type { Rates } from "../../evaluate/rates.ts";
import type { FitContext } from "../../learners/learner.ts";
import type { Task } from "../../table/dataset.ts";
import type { Predictor } from "../../tree/ensemble.ts";
import { shareable } from "../../tree/shareable.ts";
import type { Tree } from "../../tree/tree.ts";
import { describeProblem, type Prepared, type Study } from "../problem/problem.ts";
import type { Configured } from "../problem/request.ts";
import { compare, type Findings, findingsOf, withReference } from "./compare.ts";
import { candidateOf } from "./comparison.ts";
import { directExecutor } from "./jobs.ts";
import type { Reference } from "./reference.ts";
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
  /** The share of the rows that are predicted as that class. */
  flagged?: number;
  /** For regression. */
  mae?: number;
}

export interface LearnerStanding<Fitted = Tree> extends Score {
  learner: string;
  /** Whether the test finds it really better than the baseline. */
  beatsBaseline: boolean;
  leaves: number;
  /** On the test file, with their 95% intervals. */
  rates?: Rates;
  /** Grown on the training rows, as the page's is. */
  tree: Fitted;
}

/** What `compare` gives and `copse compare --json` prints. Plain JSON. */
export interface ComparisonResult<Fitted = Tree> {
  task: Task;
  target: string;
  /** The column that weighs the rows, in fitting and in every score. */
  weight?: string;
  /** The column that says how many rows each stands for, whether it was named or found. */
  count?: string;
  /** The name of the file that each `testScore` is on, if the rows were not held out. */
  testFile?: string;
  metric: Metric;
  /** The class that recall, precision and specificity are about. */
  positive?: string;
  /** Best first. */
  standings: LearnerStanding<Fitted>[];
  baseline: Score;
  /** A forest of full-depth trees. Absent if it was skipped, or could not be scored. */
  reference?: Pick<Score, "mean" | "interval" | "testScore">;
  verdict: {
    kind: Verdict["kind"];
    /** The id of the learner to use, or null if no tree can be recommended. */
    pick: string | null;
    /** The id of a learner whose tree is smaller than the pick's and does about as well, or null. */
    alternative: string | null;
    /** The page's sentence. */
    text: string;
    /** The line below it: the plan and the figures. */
    evidence: string;
    cautions: string[];
    /** The columns that give the target away, and that were neither included nor excluded. */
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

export interface ComparisonWatcher extends TrialWatcher {
  /** Hears of each step after the trees, and of the trees so far if the comparison is cut short before that. */
  onChange?: (soFar: Compared) => void;
  /** Is waited for between the last fold and the forest. */
  onVerdict?: (compared: Compared) => Promise<void>;
}

/** A whole comparison: the trees in the caller's thread, and then the folds and the forest wherever `run` runs them. */
export async function compareDirectly(
  prepared: Prepared,
  { configurations, warnings, reference }: Configured,
  context: FitContext,
  { onChange, onVerdict, ...trialWatcher }: ComparisonWatcher,
  run = directExecutor(prepared, { ...context, onProgress: undefined }),
): Promise<Compared> {
  const { signal } = context;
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
  const comparison = { study, candidates };
  onChange?.(compared(findingsOf(comparison)));
  signal?.throwIfAborted();
  const watcher = { signal, onChange: onChange && ((findings: Findings) => onChange(compared(findings))) };
  const findings = await compare(run, comparison, watcher);
  await onVerdict?.(compared(findings));
  return compared(reference ? await withReference(run, comparison, findings, signal) : findings);
}

const shared = remembered(shareable<Predictor>);

function resultOf(
  { task, problem, metric, positive, testFile, count }: Study,
  findings: Findings,
  failed: Failure[],
  warnings: string[],
): ComparisonResult<Predictor> {
  const { standings, failures, reference } = findings;
  const { kind, pick, alternative, headline, evidence, cautions, leaks } = findings.verdict;
  return {
    task,
    target: problem.target,
    ...(problem.weight !== undefined && { weight: problem.weight }),
    ...(count !== undefined && { count }),
    ...(testFile !== undefined && { testFile }),
    metric: isRmse(metric) ? "rmse" : metric,
    ...(positive !== undefined && { positive }),
    standings: standings.flatMap((line) => {
      const { id: learner, trial, againstBaseline: contrast } = line;
      if (!trial || failures.some((failure) => failure.learner === learner)) return [];
      const beatsBaseline = contrast?.isSignificant === true && contrast.lead > 0;
      const { leaves, rates, tree } = trial;
      return [
        { learner, ...scoreOf(line), beatsBaseline, leaves, ...(rates && { rates }), tree: shared(tree) },
      ];
    }),
    baseline: scoreOf(standings[standings.length - 1]),
    ...(reference && reference.error === undefined && { reference: meansOf(reference) }),
    verdict: {
      kind,
      pick,
      alternative,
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
  const { recall, precision, specificity, flagged, mae } = card;
  const known = Object.entries({ recall, precision, specificity, flagged, mae }).filter(
    ([, value]) => !Number.isNaN(value),
  );
  return { ...meansOf({ mean: card.score, interval, heldOutScore }), ...Object.fromEntries(known) };
}

function meansOf({ mean, interval, heldOutScore }: Reference): Score {
  return { mean, interval: interval ?? null, testScore: Number.isNaN(heldOutScore) ? null : heldOutScore };
}
