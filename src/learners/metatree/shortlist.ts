import { joined } from "../../core/joined.ts";
import type { Steps } from "../../core/pacer.ts";
import type { Feature } from "../../table/dataset.ts";
import { axisOf, keyAt } from "./axis.ts";
import { kernels } from "./kernels/compiled.ts";
import { COARSE_BINS } from "./kernels/pairs.ts";
import type { NodeClasses } from "./node-classes.ts";
import { type Scan, scanAxis, spreadCuts } from "./scan.ts";

/** The network sees at most this many of a node's columns. */
export const MAX_COLUMNS = 10;
/** Places on the shortlist that go to columns which matter only in pairs. */
const PAIRED_COLUMNS = 4;
/** The look over pairs reads at most this many (pair, row) combinations at a node. */
const PAIR_BUDGET = 6_000_000;
const PAIR_ROWS = { fewest: 128, most: 2048 };

interface Screened {
  feature: Feature;
  gain: number;
  /** Coarse bins of the sampled rows. */
  bins: Uint8Array;
}

/** Scans the columns worth showing to the network, most promising first. Those with no cut are left out. */
export function* shortlistColumns(
  features: Feature[],
  classes: NodeClasses,
  { canPair, minLeaf }: { canPair: boolean; minLeaf: number },
): Steps<Scan[]> {
  const scanOf = (feature: Feature): Scan => scanAxis(axisOf(feature, classes), classes, minLeaf);
  const rows = classes.labels.length;
  const affordableRows = PAIR_BUDGET / (features.length ** 2 / 2);
  const stride = Math.ceil(rows / Math.min(Math.max(affordableRows, PAIR_ROWS.fewest), PAIR_ROWS.most));
  const needsPairs = canPair && features.length > MAX_COLUMNS;

  // A scan is as large as its column, so only the leading ones are kept.
  const leaders: Scan[] = [];
  const screened: Screened[] = [];
  for (const feature of features) {
    yield;
    const scan = scanOf(feature);
    if (scan.positions.length === 0) continue;
    if (needsPairs) screened.push({ feature, gain: meritOf(scan, classes), bins: coarseBins(scan, stride) });
    leaders.push(scan);
    leaders.sort((a, b) => meritOf(b, classes) - meritOf(a, classes)).splice(MAX_COLUMNS);
  }
  if (screened.length <= MAX_COLUMNS) return leaders;

  const scans = new Map(leaders.map((scan) => [scan.axis.feature, scan]));
  const chosen = new Set([...scans.keys()].slice(0, MAX_COLUMNS - PAIRED_COLUMNS));
  const labels = new Uint16Array(Math.ceil(rows / stride)).map((_, i) => classes.labels[i * stride]);
  const affordableColumns = Math.floor(Math.sqrt((2 * PAIR_BUDGET) / labels.length));
  screened.sort((a, b) => b.gain - a.gain).splice(affordableColumns);
  for (const feature of byPairedGain(screened, labels, classes.weights)) {
    if (chosen.size < MAX_COLUMNS) chosen.add(feature);
  }
  return [...chosen].map((feature) => scans.get(feature) ?? scanOf(feature));
}

/** A column's best gain, less what a category gains by chance from having its levels put in order. */
function meritOf({ axis, gains, best }: Scan, { effectiveRows }: NodeClasses): number {
  return gains[best] - (0.3 * Math.max(0, (axis.levels?.length ?? 0) - 2)) / effectiveRows;
}

function coarseBins(scan: Scan, stride: number): Uint8Array {
  const { axis, positions } = scan;
  const edges = spreadCuts(scan, COARSE_BINS - 1).map((index) => keyAt(axis, positions[index] - 1));
  const bins = new Uint8Array(Math.ceil(axis.rows.length / stride));
  for (const edge of edges) {
    // Written so that a missing value lands in the last bin.
    for (let i = 0; i < bins.length; i++) bins[i] += Number(!(axis.keys[i * stride] <= edge));
  }
  return bins;
}

/** Columns by the most that they add to any one partner. One-step gain alone cannot see an XOR. */
function byPairedGain(columns: Screened[], labels: Uint16Array, weights: Float64Array): Feature[] {
  const bins = joined(
    Uint8Array,
    columns.map((column) => column.bins),
  );
  const added = kernels.pairedGains(bins, labels, weights);
  return [...columns.keys()].sort((a, b) => added[b] - added[a]).map((index) => columns[index].feature);
}
