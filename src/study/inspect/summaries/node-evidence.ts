import { sum } from "d3-array";
import { deviation } from "../../../evaluate/metrics.ts";
import { bulkOf, evenSample } from "../../../table/bulk.ts";
import { allRows, type ClassTarget, type Dataset, levelsOf, type Target } from "../../../table/dataset.ts";
import { relativeWeights } from "../../../table/weights.ts";
import { weightOf } from "../../../tree/counts.ts";
import { type FeatureLookup, featureLookup, routerFor, termSum, visitNodes } from "../../../tree/route.ts";
import type { CategorySplit, MissingSplit, Split, Tree } from "../../../tree/tree.ts";
import type { Layer, LevelBars, SplitEvidence, TreeEvidence, ValueRange } from "./evidence.ts";

/** In a larger tree the smallest splits go without, so that the result stays quick to send to the page. */
const MOST_SPLITS = 2000;
const MOST_LAYERS = 30;
const MOST_LEVELS = 16;
const MOST_POINTS = 160;

/** Summarises `data`, the rows that `tree` was trained on, for the charts inside its splits. */
export function nodeEvidence(tree: Tree, data: Dataset): TreeEvidence {
  const lookup = featureLookup(data.features);
  const wanted = largestSplits(tree);
  const splits: TreeEvidence["splits"] = tree.nodes.map(() => null);
  visitNodes(tree, data.features, data.rows, (node, rows) => {
    const { split } = tree.nodes[node];
    if (split && wanted.has(node) && rows.length > 0) {
      splits[node] = splitEvidence(split, rows, lookup, data.target);
    }
  });
  if (data.target.task === "classification") return { splits };
  const bulk = bulkOf(data.target.values, allRows(data.rows));
  return { splits, targetRange: bulk && [bulk.low, bulk.high] };
}

function largestSplits({ nodes }: Tree): Set<number> {
  const splits = [...nodes.keys()].filter((node) => nodes[node].split);
  return new Set(splits.sort((a, b) => weightOf(nodes[b]) - weightOf(nodes[a])).slice(0, MOST_SPLITS));
}

function splitEvidence(
  split: Split,
  rows: Int32Array,
  lookup: FeatureLookup,
  target: Target,
): SplitEvidence | null {
  if (split.kind === "oblique") {
    const sample = evenSample(rows);
    const weights = relativeWeights(target, sample);
    const influences = split.terms.map((term) => {
      const spread = deviation(Array.from(sample, termSum([term], lookup)), weights);
      return Number.isFinite(spread) ? spread : 0;
    });
    return { kind: "influences", influences };
  }
  if (split.kind !== "threshold") return levelBars(split, rows, lookup, target);

  const { values } = lookup(split.column);
  const known = rows.filter((row) => !Number.isNaN(values[row]));
  const binned = binnedAxis(values, known, split.threshold);
  if (!binned) return null;
  const { axis, bins, binOf } = binned;
  if (target.task === "classification") {
    return {
      kind: "histogram",
      axis,
      layers: layers(known, target, bins, (row) => binOf(values[row])),
    };
  }
  const sample = evenSample(known, MOST_POINTS);
  return {
    kind: "scatter",
    axis,
    x: Array.from(sample, (row) => Math.min(Math.max(values[row], axis.from), axis.to)),
    y: Array.from(sample, (row) => target.values[row]),
    weights: target.weights && [...relativeWeights(target, sample)],
  };
}

function levelBars(
  split: CategorySplit | MissingSplit,
  rows: Int32Array,
  lookup: FeatureLookup,
  target: Target,
): LevelBars {
  const feature = lookup(split.column);
  // Missing values count as one more level, after the column's own.
  const names = [...(split.kind === "missing" ? ["present"] : levelsOf(feature)), "missing"];
  const levelOf = (row: number): number => {
    if (Number.isNaN(feature.values[row])) return names.length - 1;
    return split.kind === "missing" ? 0 : feature.values[row];
  };
  const childOf = routerFor(split, lookup);
  const found = new Map<number, LevelBars["levels"][number]>();
  for (const row of rows) {
    const code = levelOf(row);
    const level = found.get(code) ?? { code, name: names[code], child: childOf(row), weight: 0 };
    found.set(code, level);
    const weight = target.weights?.[row] ?? 1;
    level.weight += weight;
    const pull = weight / level.weight;
    if (target.task === "regression") level.mean = (level.mean ?? 0) * (1 - pull) + target.values[row] * pull;
  }
  const levels = [...found.values()]
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_LEVELS)
    .sort((a, b) => a.child - b.child || a.code - b.code);
  const chart = { kind: "levels", levels, levelCount: found.size } as const;
  if (target.task === "regression") return { ...chart, layers: [] };

  const bars = new Map(levels.map(({ code }, bar) => [code, bar]));
  const barOf = (row: number): number => bars.get(levelOf(row)) ?? -1;
  const inBars = rows.filter((row) => barOf(row) >= 0);
  return { ...chart, layers: layers(inBars, target, levels.length, barOf) };
}

function layers(
  rows: Int32Array,
  target: ClassTarget,
  bars: number,
  barOf: (row: number) => number,
): Layer[] {
  const { labels, classes, positive, weights } = target;
  const byLabel = new Map<number, Layer>();
  for (const row of rows) {
    const label = labels[row];
    const layer = byLabel.get(label) ?? { label, counts: new Array<number>(bars).fill(0) };
    byLabel.set(label, layer);
    layer.counts[barOf(row)] += weights?.[row] ?? 1;
  }
  const claim = ({ label, counts }: Layer): number => (classes[label] === positive ? Infinity : sum(counts));
  const kept = [...byLabel.values()].sort((a, b) => claim(b) - claim(a));
  const rarest = kept.splice(MOST_LAYERS);
  kept.sort((a, b) => a.label - b.label);
  if (rarest.length === 0) return kept;
  const counts = rarest[0].counts.map((_, bar) => sum(rarest, (layer) => layer.counts[bar]));
  return [...kept, { label: -1, counts }];
}

const BINS = { fewest: 8, most: 24 };

interface BinnedAxis {
  axis: ValueRange;
  bins: number;
  binOf: (value: number) => number;
}

/**
 * Bins that grow outwards from the threshold, so that none holds rows from both sides. Whole numbers get
 * bins of whole width, since any other width draws a comb. Null where the values have no drawable range.
 */
function binnedAxis(values: Float64Array, rows: Int32Array, threshold: number): BinnedAxis | null {
  const range = bulkOf(values, rows);
  if (!range) return null;
  const whole = rows.every((row) => Number.isSafeInteger(values[row]));
  const cut = whole ? Math.floor(threshold) + 0.5 : threshold;
  const low = Math.min(range.low, whole ? cut - 0.5 : cut);
  const high = Math.max(range.high, whole ? cut + 0.5 : cut);
  const bins = Math.min(Math.max(Math.round(2 * Math.sqrt(rows.length)), BINS.fewest), BINS.most);
  const exactWidth = high / bins - low / bins;
  const width = whole ? Math.ceil(exactWidth) : exactWidth;
  const below = Math.max(1, Math.ceil((cut - low) / width));
  const above = Math.max(1, Math.ceil((high - cut) / width));
  const clipped: ValueRange["clipped"] = [range.least < low, range.most > high];
  const axis = { from: cut - below * width, to: cut + above * width, low, high, cut, clipped, whole };
  if (!Number.isFinite(axis.to - axis.from) || axis.to === axis.from) return null;

  const binOf = (value: number): number => {
    const steps = Math.floor(Math.abs(value - cut) / width);
    return value <= threshold ? Math.max(below - 1 - steps, 0) : below + Math.min(steps, above - 1);
  };
  return { axis, bins: below + above, binOf };
}
