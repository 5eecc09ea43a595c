import { isRanking, scoreSign } from "../../evaluate/metric-kinds.ts";
import { quoted, quotedList } from "../../table/wording.ts";
import { neededColumns, type Predictor } from "../../tree/ensemble.ts";
import { countOf } from "../../tree/format.ts";
import { NO_GOAL } from "../problem/goal-options.ts";
import type { Study } from "../problem/problem.ts";
import type { Settings } from "../problem/settings.ts";
import { sideName } from "../sides.ts";
import { describeRareClass, formatPercent, formatScore } from "../wording.ts";
import type { Comparison } from "./comparison.ts";
import type { FoldPlan } from "./plan.ts";
import { describeStability, isShaky, stabilityOf } from "./stability.ts";
import type { Leaderboard, Outcome, Standing } from "./standings.ts";

/** A line that qualifies the verdict. */
export interface Caution {
  text: string;
  /** It casts doubt on every tree, and so a report leads with it. */
  isGrave?: boolean;
  /** A change that would put it right. */
  remedy?: { label: string; change: Partial<Settings> };
}

/** A leaf with fewer training rows than this says more about those rows than about the next. */
const FEWEST_LEAF_ROWS = 5;
/** Below this, a few heavy rows decide every score. */
const FEWEST_EFFECTIVE_ROWS = 100;

/** Only those that apply. `picked` is the line of the tree that the verdict recommends, if any. */
export function cautionsOn(
  comparison: Comparison<Predictor>,
  { heldOut, plan, outcome }: Leaderboard,
  picked?: Standing,
): Caution[] {
  const { study } = comparison;
  const texts = [
    picked && noBetterHeldOut(picked, heldOut[heldOut.length - 1], study),
    picked && shortOfRecall(picked, study),
    picked && tinyLeaves(picked),
    picked && shaky(picked),
    plan && unevenWeights(plan),
  ].filter((text) => text !== undefined);
  const withRemedies = [
    rareClass(study),
    skewedTarget(study),
    tooSmall(comparison),
    outcome && flagsAllOrNone(comparison, outcome),
  ].filter((caution) => caution !== undefined);
  const leak = keptLeak(comparison);
  return [
    ...(leak ? [{ text: leak, isGrave: true }] : []),
    ...texts.map((text) => ({ text })),
    ...withRemedies,
  ];
}

/** The features that tell the target alone, and that some tree uses. */
export function leaksInUse({ study, candidates }: Comparison<Predictor>): string[] {
  if (study.leaks.length === 0) return [];
  const uses = candidates.flatMap(({ tree }) => neededColumns(tree));
  return study.leaks.filter((column) => uses.some(({ name }) => name === column));
}

/** One that a guard names is the verdict itself. */
function keptLeak(comparison: Comparison<Predictor>): string | undefined {
  const { guards } = comparison.study;
  const kept = leaksInUse(comparison).filter((name) => !guards.some(({ column }) => column === name));
  if (kept.length === 0) return undefined;
  return `These scores hold only if ${quotedList(kept)} ${kept.length === 1 ? "is" : "are"} known before the outcome.`;
}

function noBetterHeldOut(picked: Standing, baseline: Standing, study: Study): string | undefined {
  const { metric, testRows } = study;
  const [own, usual] = [picked.heldOutScore, baseline.heldOutScore];
  if (!(scoreSign(metric) * (own - usual) <= 0)) return undefined;
  return `On the ${countOf(testRows, `${sideName(study)} row`)}, the ${picked.label} tree does no better than the baseline: ${formatScore(own, metric)} against ${formatScore(usual, metric)}.`;
}

function tinyLeaves({ label, trial }: Standing): string | undefined {
  if (!trial || "trees" in trial.tree) return undefined; // A vote smooths an ensemble's.
  // A branch that no row reached answers as its parent does.
  const tiny = trial.tree.nodes.filter(
    ({ split, rows }) => !split && rows > 0 && rows < FEWEST_LEAF_ROWS,
  ).length;
  if (tiny === 0) return undefined;
  return `The ${label} tree has ${countOf(tiny, "leaf", "leaves")} of under ${FEWEST_LEAF_ROWS} training rows, too few to rely on.`;
}

function shaky(picked: Standing): string | undefined {
  const stability = stabilityOf(picked);
  if (!stability || !isShaky(stability)) return undefined;
  return `The ${picked.label} tree is shaky: ${describeStability(stability)}.`;
}

function shortOfRecall({ label, trial }: Standing, study: Study): string | undefined {
  const {
    problem: { minRecall = 0 },
    positive = "",
    testRows,
  } = study;
  const recall = trial?.recall ?? Number.NaN;
  if (!(testRows > 0 && recall < minRecall)) return undefined;
  return `On the ${sideName(study)} rows, the ${label} tree catches ${formatPercent(recall)} of ${quoted(positive)}, short of the ${formatPercent(minRecall)} asked for.`;
}

/** Where no tree can meet the goal, the leader's own warning says what it could do instead. */
function flagsAllOrNone({ study, candidates }: Comparison<Predictor>, outcome: Outcome): Caution | undefined {
  const { tested, entrants, order, pick } = outcome;
  if (!isRanking(study.metric) || pick !== undefined || !entrants[order[0]].isConstant) return undefined;
  const { label, trial } = tested[order[0]];
  const warning = trial?.tree.report?.warnings?.at(-1);
  if (warning === undefined) return undefined;
  const { maxDepth, maxLeaves } = candidates[0].options;
  const text = `${label}: ${warning}`;
  if (typeof maxDepth !== "number" || maxLeaves !== undefined) return { text };
  return { text, remedy: { label: `Try depth ${maxDepth + 1}`, change: { depth: maxDepth + 1 } } };
}

function unevenWeights({ weight, rows, testedRows }: FoldPlan): string | undefined {
  if (weight === undefined || testedRows >= Math.min(FEWEST_EFFECTIVE_ROWS, rows / 2)) return undefined;
  return `The weights in ${quoted(weight)} are so uneven that the ${countOf(rows, "row")} say only as much as ${Math.round(testedRows)} of equal weight.`;
}

function rareClass({ rareClass, metric, problem }: Study): Caution | undefined {
  if (!rareClass || metric !== "accuracy") return undefined;
  return {
    text: `${describeRareClass(rareClass, problem.weight)}, so accuracy misleads: a tree can score well and miss them all.`,
    remedy: { label: "Treat the classes alike", change: { ...NO_GOAL, costs: "balanced" } },
  };
}

function skewedTarget({ isSkewed, problem: { target, logTarget } }: Study): Caution | undefined {
  if (!isSkewed || logTarget !== undefined) return undefined;
  return {
    text: `${quoted(target)} is very skewed, so its few largest values decide the splits. Its logarithm is not.`,
    remedy: { label: "Fit the logarithm", change: { logTarget: true } },
  };
}

function tooSmall({ study: { classes }, candidates }: Comparison<Predictor>): Caution | undefined {
  const { maxDepth, maxLeaves = Infinity } = candidates[0].options;
  const fewer = `fewer than the ${countOf(classes.length, "class", "classes")}.`;
  if (maxLeaves < classes.length) {
    return {
      text: `The limit of ${countOf(maxLeaves, "leaf", "leaves")} is ${fewer}`,
      remedy: { label: `Allow ${classes.length}`, change: { maxLeaves: classes.length } },
    };
  }
  if (typeof maxDepth !== "number" || 2 ** maxDepth >= classes.length) return undefined;
  const depth = Math.ceil(Math.log2(classes.length));
  return {
    text: `Depth ${maxDepth} allows ${countOf(2 ** maxDepth, "leaf", "leaves")} with two-way splits, ${fewer}`,
    remedy: { label: `Try depth ${depth}`, change: { depth } },
  };
}
