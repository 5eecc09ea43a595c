import { scoreSign } from "../../evaluate/score.ts";
import { matchName } from "../../table/find-column.ts";
import { quoted, quotedList } from "../../table/wording.ts";
import { neededColumns, type Predictor } from "../../tree/ensemble.ts";
import { countOf } from "../../tree/format.ts";
import type { LearnerChoices } from "../problem/configuration.ts";
import type { GoalOptions } from "../problem/goal.ts";
import type { Study } from "../problem/problem.ts";
import { describeRareClass, formatPercent, formatScore } from "../wording.ts";
import type { Comparison } from "./comparison.ts";
import type { FoldPlan } from "./plan.ts";
import { describeStability, isShaky, stabilityOf } from "./stability.ts";
import type { Leaderboard, Standing } from "./standings.ts";

/** A line that qualifies the verdict. */
export interface Caution {
  text: string;
  /** A change that would put it right. */
  remedy?: { label: string; change: Partial<GoalOptions & Pick<LearnerChoices, "depth" | "maxLeaves">> };
}

/** A leaf with fewer training rows than this says more about those rows than about the next. */
const FEWEST_LEAF_ROWS = 5;
/** Below this, a few heavy rows decide every score. */
const FEWEST_EFFECTIVE_ROWS = 100;

/** Only those that apply. `picked` is the line of the tree that the verdict recommends, if any. */
export function cautionsOn(
  comparison: Comparison<Predictor>,
  { heldOut, plan }: Leaderboard,
  picked?: Standing,
): Caution[] {
  const { study } = comparison;
  const texts = [
    keptLeak(comparison),
    picked && noBetterHeldOut(picked, heldOut[heldOut.length - 1], study),
    picked && shortOfRecall(picked, study),
    picked && tinyLeaves(picked),
    picked && shaky(picked),
    plan && unevenWeights(plan),
  ].filter((text) => text !== undefined);
  const withRemedies = [rareClass(study), tooSmall(comparison)].filter((caution) => caution !== undefined);
  return [...texts.map((text) => ({ text })), ...withRemedies];
}

/** The leaks that some tree uses. A column that the user included by name is kept, not suspected. */
export function leaksInUse({ study, candidates }: Comparison<Predictor>): {
  suspected: string[];
  kept: string[];
} {
  if (study.leaks.length === 0) return { suspected: [], kept: [] };
  const uses = candidates.flatMap(({ tree }) => neededColumns(tree));
  const used = study.leaks.filter((column) => uses.some(({ name }) => name === column));
  const names = study.features.map(({ name }) => name);
  const included = study.problem.include?.map((name) => matchName(names, name)) ?? [];
  return {
    suspected: used.filter((column) => !included.includes(column)),
    kept: used.filter((column) => included.includes(column)),
  };
}

function keptLeak(comparison: Comparison<Predictor>): string | undefined {
  const { kept } = leaksInUse(comparison);
  if (kept.length === 0) return undefined;
  return `These scores hold only if ${quotedList(kept)} ${kept.length === 1 ? "is" : "are"} known before the outcome.`;
}

function noBetterHeldOut(
  picked: Standing,
  baseline: Standing,
  { metric, testRows }: Study,
): string | undefined {
  const [own, usual] = [picked.heldOutScore, baseline.heldOutScore];
  if (!(scoreSign(metric) * (own - usual) <= 0)) return undefined;
  return `On the ${countOf(testRows, "held-out row")}, the ${picked.label} tree does no better than the baseline: ${formatScore(own, metric)} against ${formatScore(usual, metric)}.`;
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

function shortOfRecall(
  { label, trial }: Standing,
  { problem: { minRecall = 0 }, positive = "", testRows }: Study,
): string | undefined {
  const recall = trial?.recall ?? Number.NaN;
  if (!(testRows > 0 && recall < minRecall)) return undefined;
  return `On the held-out rows, the ${label} tree catches ${formatPercent(recall)} of ${quoted(positive)}, short of the ${formatPercent(minRecall)} asked for.`;
}

function unevenWeights({ weight, rows, testedRows }: FoldPlan): string | undefined {
  if (weight === undefined || testedRows >= Math.min(FEWEST_EFFECTIVE_ROWS, rows / 2)) return undefined;
  return `The weights in ${quoted(weight)} are so uneven that the ${countOf(rows, "row")} say only as much as ${Math.round(testedRows)} of equal weight.`;
}

function rareClass({ rareClass, metric, problem }: Study): Caution | undefined {
  if (!rareClass || metric !== "accuracy") return undefined;
  return {
    text: `${describeRareClass(rareClass, problem.weight)}, so accuracy misleads: a tree can score well and miss them all.`,
    remedy: { label: "Treat the classes alike", change: { goal: undefined, costs: "balanced" } },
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
