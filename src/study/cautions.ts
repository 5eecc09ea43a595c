import { sum } from "../evaluate/metrics.ts";
import { scoreSign } from "../evaluate/score.ts";
import { matchName } from "../table/find-column.ts";
import { quoted, quotedList } from "../table/wording.ts";
import { type Predictor, treesOf } from "../tree/ensemble.ts";
import { countOf, formatShare } from "../tree/format.ts";
import { usedColumns } from "../tree/shape.ts";
import type { Comparison } from "./comparison.ts";
import type { Study } from "./problem.ts";
import type { Standing } from "./standings.ts";
import { formatScore } from "./wording.ts";

/** A line that qualifies the verdict. */
export interface Caution {
  text: string;
  /** A depth that would put it right. */
  depth?: number;
}

/** A leaf with fewer training rows than this says more about those rows than about the next. */
const FEWEST_LEAF_ROWS = 5;
/** A class is rare below this part of an even share: under 20% of the rows, where there are two classes. */
const RARE = 0.4;

/** Only those that apply. `picked` is the line of the tree that the verdict recommends, if any. */
export function cautionsOn(
  comparison: Comparison<Predictor>,
  heldOut: Standing[],
  picked?: Standing,
): Caution[] {
  const { study } = comparison;
  return [
    keptLeak(comparison),
    picked && noBetterHeldOut(picked, heldOut[heldOut.length - 1], study),
    picked && tinyLeaves(picked),
    rareClass(study),
    tooShallow(comparison),
  ].filter((caution) => caution !== undefined);
}

/** The leaks that some tree uses. By including a column in so many words, the user vouches for it. */
export function leaksInUse({ study, candidates }: Comparison<Predictor>): {
  suspected: string[];
  kept: string[];
} {
  if (study.leaks.length === 0) return { suspected: [], kept: [] };
  const uses = candidates.flatMap(({ tree }) => treesOf(tree).map(usedColumns));
  const used = study.leaks.filter((column) => uses.some((columns) => columns.has(column)));
  const names = study.features.map(({ name }) => name);
  const included = study.problem.include?.map((name) => matchName(names, name)) ?? [];
  return {
    suspected: used.filter((column) => !included.includes(column)),
    kept: used.filter((column) => included.includes(column)),
  };
}

function keptLeak(comparison: Comparison<Predictor>): Caution | undefined {
  const { kept } = leaksInUse(comparison);
  if (kept.length === 0) return undefined;
  return {
    text: `These scores hold only if ${quotedList(kept)} ${kept.length === 1 ? "is" : "are"} known before the outcome.`,
  };
}

function noBetterHeldOut(
  picked: Standing,
  baseline: Standing,
  { task, testRows }: Study,
): Caution | undefined {
  const [own, usual] = [picked.heldOutScore, baseline.heldOutScore];
  if (!(scoreSign(task) * (own - usual) <= 0)) return undefined;
  return {
    text: `On the ${countOf(testRows, "held-out row")}, the ${picked.label} tree does no better than the baseline: ${formatScore(own, task)} against ${formatScore(usual, task)}.`,
  };
}

function tinyLeaves({ label, trial }: Standing): Caution | undefined {
  if (!trial || "trees" in trial.tree) return undefined; // A vote smooths an ensemble's.
  // A branch that no row reached answers as its parent does.
  const tiny = trial.tree.nodes.filter(
    ({ split, rows }) => !split && rows > 0 && rows < FEWEST_LEAF_ROWS,
  ).length;
  if (tiny === 0) return undefined;
  return {
    text: `The ${label} tree has ${countOf(tiny, "leaf", "leaves")} of under ${FEWEST_LEAF_ROWS} training rows, too few to rely on.`,
  };
}

function rareClass({ classes, classCounts }: Study): Caution | undefined {
  const counts = classCounts.filter(Boolean);
  const fewest = Math.min(...counts);
  const share = fewest / sum(counts);
  if (!(share < RARE / counts.length)) return undefined;
  return {
    text: `Only ${formatShare(share, 1)} of the rows are ${quoted(classes[classCounts.indexOf(fewest)])}, so accuracy misleads: a tree can score well and miss them all. Check the balanced accuracy.`,
  };
}

function tooShallow({ study: { classes }, candidates }: Comparison<Predictor>): Caution | undefined {
  const { maxDepth } = candidates[0].options;
  if (typeof maxDepth !== "number" || 2 ** maxDepth >= classes.length) return undefined;
  return {
    text: `Depth ${maxDepth} allows ${countOf(2 ** maxDepth, "leaf", "leaves")} with two-way splits, fewer than the ${countOf(classes.length, "class", "classes")}.`,
    depth: Math.ceil(Math.log2(classes.length)),
  };
}
