import { type ClassTarget, type Dataset, levelsOf } from "../../../table/dataset.ts";
import { allowsLeaf } from "../../core/constraints.ts";
import { RELATIVE_TOLERANCE } from "../../core/criteria/criterion.ts";
import type { Node, NodeStats } from "../../core/node.ts";
import { normalQuantile } from "../../core/normal-quantile.ts";
import { growAtDepth } from "../../core/tuning/auto-depth.ts";
import type { CommonOptions, Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import { pessimisticEstimate } from "../c45/error-estimate.ts";
import { absentLevels, type ColumnGain, splitOf } from "../c45/gain.ts";
import { growAndPrune, type Variant } from "../c45/grow.ts";
import { pruneGlobally } from "./global-pruning.ts";
import { groupingBits, subsetsOf } from "./subsets.ts";

interface Options extends CommonOptions {
  confidence: number;
  minBranch: number;
  globalPruning: boolean;
}

/** C5.0 takes as equal what differs by a thousandth. */
const NEARLY = 0.999;
const LEAST_GAIN = 1e-4;
/** C5.0 reads its deviation off straight lines between the quantiles at these confidences, to two decimals. */
const TABULATED = [0.001, 0.005, 0.01, 0.05, 0.1, 0.2, 0.4, 1];
const LEAST_RAISED_SHARE = 0.1;

/** One tree of Quinlan's C5.0, with the defaults of R's `C50`. */
export function grow(data: Dataset<ClassTarget>, options: Options, context: FitContext): Promise<Grown> {
  const { confidence, minBranch, globalPruning, maxLeaves } = options;
  const hasLimits = maxLeaves < Infinity || !allowsLeaf(options, 1);
  const variant: Variant = {
    minBranch,
    spacing: 0,
    // A cut in a wide gap needs few digits. Between infinities there is no telling.
    cutBits: (choices, gaps) => Math.log2(Math.min(choices, gaps || choices)),
    groupings: subsetsOf(minBranch, options),
    groupingBits,
    choose(candidates, rows, stats) {
      const best = chooseByRatio(candidates, rows, stats);
      return best && splitOf(hasLimits ? best : withAbsentLevels(best));
    },
    isPure: ({ weight, loss, unit }) => weight - loss / unit >= NEARLY * weight,
    gains: (errors, { loss }) => errors < NEARLY * loss,
    pruning: {
      estimate: pessimisticEstimate(confidence, deviationAt(confidence), (rest) => 0.67 * rest),
      pooledBelow: minBranch,
      raisable,
      regrows: true,
      finish: globalPruning ? pruneGlobally : undefined,
    },
    joinsLeaves: true,
  };
  return growAtDepth(data, options, context, (rows, maxDepth, part) =>
    growAndPrune(rows, { ...options, maxDepth }, variant, part),
  );
}

function chooseByRatio(
  all: ColumnGain[],
  { rows, target }: Dataset<ClassTarget>,
  { weight }: NodeStats,
): ColumnGain | undefined {
  const candidates = all.filter(({ gain }) => gain >= LEAST_GAIN);
  const averageGain = candidates.reduce((sum, { gain }) => sum + gain, 0) / candidates.length;
  // From 500 to 1,000 rows a class, the bar moves from the average gain to the cost of naming a column.
  const size = Math.min(Math.max(Math.floor(rows / target.classes.length) / 500 - 1, 0), 1);
  const bar = (1 - size) * averageGain + (0.9 * size * Math.log2(candidates.length)) / weight;
  let best: ColumnGain | undefined;
  for (const candidate of candidates)
    if (candidate.gain >= NEARLY * bar && (!best || beats(candidate, best))) best = candidate;
  return best;
}

/** Levels that the node lacks get a branch of their own. */
function withAbsentLevels(candidate: ColumnGain): ColumnGain {
  const { groups = [] } = candidate;
  const absent = absentLevels(candidate);
  return absent.length > 0 ? { ...candidate, groups: [...groups, absent] } : candidate;
}

/** Of two ratios that are nearly equal, the simpler split wins, and then the one with more gain. */
function beats(rival: ColumnGain, best: ColumnGain): boolean {
  if (rival.ratio > best.ratio + RELATIVE_TOLERANCE) return true;
  const lead = branchesOf(best) - branchesOf(rival) || rival.gain - best.gain;
  return rival.ratio > NEARLY * best.ratio && lead > RELATIVE_TOLERANCE;
}

/** As C5.0 counts them: a two-way split has a third branch for "not applicable". */
function branchesOf(candidate: ColumnGain): number {
  return (levelsOf(candidate.feature).length > 2 && withAbsentLevels(candidate).groups?.length) || 3;
}

function deviationAt(confidence: number): number {
  const next = Math.max(
    1,
    TABULATED.findIndex((level) => level >= confidence),
  );
  const [from, to] = TABULATED.slice(next - 1);
  const [high, low] = [from, to].map((level) => Number(normalQuantile(Math.max(1 - level, 0.5)).toFixed(2)));
  return high + ((low - high) * (confidence - from)) / (to - from);
}

/** The first heaviest child that has a split, unless that cuts the same number again. */
function raisable({ split, children = [], stats }: Node): Node | undefined {
  let heaviest: Node | undefined;
  for (const child of children) {
    if (!child.split || child.stats.weight < LEAST_RAISED_SHARE * stats.weight) continue;
    if (
      split?.kind === "threshold" &&
      child.split.kind === "threshold" &&
      child.split.column === split.column
    )
      continue;
    if (child.stats.weight > (heaviest?.stats.weight ?? 0)) heaviest = child;
  }
  return heaviest;
}
