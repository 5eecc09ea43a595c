import { joined } from "../../core/joined.ts";
import type { Steps } from "../../core/pacer.ts";
import type { Dataset, Feature } from "../../table/dataset.ts";
import { kernels } from "./kernels/compiled.ts";
import { COARSE_BINS } from "./kernels/pairs.ts";
import { impurityOf, type Outcomes } from "./outcomes.ts";
import { type AxisScan, keyAt, scanAxis, spreadCuts } from "./scan.ts";

/** The network sees at most this many of a node's columns. */
export const MAX_COLUMNS = 10;
/** The share of a shortlist that goes to columns which matter only in pairs. */
const PAIRED_SHARE = 0.4;
/** With no split to follow, a column that trails on thousands of rows will not lead on the rest. */
const LAST_LEVEL_SHARE = 0.5;
/** Past this many rows, sorting and scanning them is most of a fit's work, so fewer columns are kept. */
const HUGE_NODE = { rows: 16_000, columns: 7 };
/** The look over pairs reads at most this many (pair, row) combinations at a node. */
const PAIR_BUDGET = 6_000_000;
const PAIR_ROWS = { fewest: 128, most: 2048 };
/** Rows times Gini impurity: about 50 rows outside the commonest class. */
const TELLING_IMPURITY = 100;

interface Screened {
  feature: Feature;
  gain: number;
  /** Coarse bins of the sampled rows. */
  bins: Uint8Array;
}

interface Search {
  outcomes: Outcomes;
  minLeaf: number;
  /** Whether there is room for a second split, and so for columns that only matter together. */
  canPair: boolean;
}

/** The columns of a large node that its sample would shortlist, or all where it is too near pure to tell. */
export function* screenColumns(data: Dataset, sample: Dataset, search: Search): Steps<Feature[]> {
  const isTelling = sample.rows * impurityOf(search.outcomes) >= TELLING_IMPURITY;
  const most = data.rows > HUGE_NODE.rows ? HUGE_NODE.columns : MAX_COLUMNS;
  const count = search.canPair ? most : Math.floor(LAST_LEVEL_SHARE * most);
  if (!isTelling || data.features.length <= count) return data.features;
  const scans = yield* shortlistColumns(sample.features, search, count);
  return scans.map(({ feature }) => data.features[sample.features.indexOf(feature)]);
}

/** Scans the columns worth showing to the network, most promising first. Those with no cut are left out. */
export function* shortlistColumns(
  features: Feature[],
  { outcomes, canPair, minLeaf }: Search,
  count = MAX_COLUMNS,
): Steps<AxisScan[]> {
  const rows = outcomes.labels.length;
  const affordableRows = PAIR_BUDGET / (features.length ** 2 / 2);
  const stride = Math.ceil(rows / Math.min(Math.max(affordableRows, PAIR_ROWS.fewest), PAIR_ROWS.most));
  const needsPairs = canPair && features.length > count;

  // A scan is as large as its column, so only the leading ones are kept.
  const leaders: AxisScan[] = [];
  const screened: Screened[] = [];
  for (const feature of features) {
    yield;
    const scan = scanAxis(feature, outcomes, minLeaf);
    if (scan.positions.length === 0) continue;
    if (needsPairs) screened.push({ feature, gain: meritOf(scan, outcomes), bins: coarseBins(scan, stride) });
    leaders.push(scan);
    leaders.sort((a, b) => meritOf(b, outcomes) - meritOf(a, outcomes)).splice(count);
  }
  if (screened.length <= count) return leaders;

  const scans = new Map(leaders.map((scan) => [scan.feature, scan]));
  const chosen = new Set([...scans.keys()].slice(0, Math.round((1 - PAIRED_SHARE) * count)));
  const affordableColumns = Math.floor(Math.sqrt((2 * PAIR_BUDGET) / Math.ceil(rows / stride)));
  screened.sort((a, b) => b.gain - a.gain).splice(affordableColumns);
  const added = pairedGains(
    screened.map(({ bins }) => bins),
    outcomes,
    stride,
  );
  for (const index of [...screened.keys()].sort((a, b) => added[b] - added[a])) {
    if (chosen.size < count) chosen.add(screened[index].feature);
  }
  return [...chosen].map((feature) => scans.get(feature) ?? scanAxis(feature, outcomes, minLeaf));
}

/** A column's best gain, less what a category gains by chance from having its levels put in order. */
function meritOf({ levels, gains, best }: AxisScan, { sums: [weight] }: Outcomes): number {
  return gains[best] - (0.3 * Math.max(0, (levels?.length ?? 0) - 2)) / weight;
}

/** The coarse bin of every `stride`th row. */
export function coarseBins(scan: AxisScan, stride: number): Uint8Array {
  const { keys, positions } = scan;
  const edges = spreadCuts(scan, COARSE_BINS - 1).map((index) => keyAt(scan, positions[index] - 1));
  const bins = new Uint8Array(Math.ceil(keys.length / stride));
  for (const edge of edges) {
    // Written so that a missing value lands in the last bin.
    for (let i = 0; i < bins.length; i++) bins[i] += Number(!(keys[i * stride] <= edge));
  }
  return bins;
}

/** The most purity that each column adds to any one partner. One-step gain alone cannot see an XOR. */
export function pairedGains(
  bins: Uint8Array[],
  { labels, amounts, weights, classes }: Outcomes,
  stride: number,
): Float64Array {
  const isSampled = (_: number, row: number): boolean => row % stride === 0;
  return kernels.pairedGains(
    joined(Uint8Array, bins),
    labels.filter(isSampled),
    amounts.filter(isSampled),
    weights.filter(isSampled),
    classes.length,
  );
}
