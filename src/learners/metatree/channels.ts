import { sum } from "../../core/sum.ts";
import { dot } from "../../core/wasm/numbers.ts";
import { DEEPEST_PLAN } from "./effort.ts";
import type { Channels } from "./format.ts";
import { weightAt } from "./kernels/rows.ts";
import type { GrowingNode } from "./node.ts";
import { impurityOf, type Outcomes, VARIANCE } from "./outcomes.ts";
import { type AxisScan, keyAt } from "./scan.ts";

/** What the real rows say of a node, and the limits that it is under. */
export function measureNode(
  { data, depthLeft, minLeaf, maxLeaves }: GrowingNode,
  outcomes: Outcomes,
): Channels {
  const [weight, ...masses] = outcomes.sums;
  const isNumber = data.target.task === "regression";
  const levels = Math.min(depthLeft, DEEPEST_PLAN);
  return {
    // The real count does better on held-out rows than the effective one.
    logRows: Math.log(data.rows),
    depthLeft: levels,
    gini: impurityOf(outcomes),
    majorityShare: masses[0] / weight,
    logClasses: Math.log(masses.length),
    logColumns: Math.log(data.features.length),
    regression: Number(isNumber),
    logKurtosis: isNumber ? Math.log(kurtosisOf(outcomes)) : 0,
    logCostSpread: Math.log(data.rows / weight),
    logMinLeaf: Math.log(minLeaf),
    leafShare: Math.min(1, maxLeaves / 2 ** levels),
  };
}

function kurtosisOf({ amounts, weights, sums }: Outcomes): number {
  const fourthPowers = amounts.map((amount, row) => {
    const weight = weightAt(weights, row);
    return (amount * amount) ** 2 / (weight * weight * weight);
  });
  return sum(fourthPowers) / sums[0] / VARIANCE ** 2;
}

/** `running` is the scan's `runningSums`, whose last are those of the rows with no value. */
export function measureColumn(scan: AxisScan, running: Float64Array, { sums }: Outcomes): Channels {
  return {
    category: Number(scan.levels !== undefined),
    logLevels: Math.log(Math.max(2, scan.levels?.length ?? 0) / 2),
    logCuts: Math.log(scan.positions.length),
    missingShare: running[running.length - sums.length] / sums[0],
  };
}

/** What the real rows say of a cut. */
export function measureCut(
  scan: AxisScan,
  running: Float64Array,
  index: number,
  { sums }: Outcomes,
): Channels {
  const missing = running.subarray(-sums.length);
  const left = missing.map((sum, i) => running[index * sums.length + i] + scan.missingLeft[index] * sum);
  const right = sums.map((sum, i) => sum - left[i]);
  const hasClasses = sums.length > 2;
  const gainIn = (measure: (sums: Float64Array) => number): number =>
    hasClasses ? (measure(left) + measure(right) - measure(sums)) / sums[0] : 0;
  const onlyMissing = scan.positions[index] === scan.known;
  return {
    giniGain: scan.gains[index],
    entropyGain: -gainIn(entropyOf),
    accuracyGain: gainIn((each) => topTwo(each)[0]),
    leftShare: left[0] / sums[0],
    width: onlyMissing || scan.levels ? 0 : relativeWidth(scan, scan.positions[index]),
    labelMargin: hasClasses ? Math.min(leadOf(left), leadOf(right)) : 0,
    onlyMissing: Number(onlyMissing),
  };
}

/** Weight times entropy. */
function entropyOf(sums: Float64Array): number {
  let entropy = sums[0] * Math.log(sums[0]);
  for (let k = 1; k < sums.length; k++) if (sums[k] > 0) entropy -= sums[k] * Math.log(sums[k]);
  return entropy;
}

function topTwo(sums: Float64Array): [first: number, second: number] {
  let [first, second] = [0, 0];
  for (let k = 1; k < sums.length; k++) {
    second = Math.max(second, Math.min(first, sums[k]));
    first = Math.max(first, sums[k]);
  }
  return [first, second];
}

/** How safely the heaviest class leads the next, from 0 (a tie) toward 1. */
function leadOf(sums: Float64Array): number {
  const [first, second] = topTwo(sums);
  return Math.tanh((0.5 * (first - second)) / Math.sqrt(first + second));
}

/** The root of the empty stretch that the cut falls in, as a share of the column's range. */
function relativeWidth(scan: AxisScan, position: number): number {
  const span = (from: number, to: number): number => keyAt(scan, to) / 2 - keyAt(scan, from) / 2;
  const share = span(position - 1, position) / span(0, scan.known - 1);
  return Number.isFinite(share) ? Math.sqrt(share) : 0;
}

/** Adds copies of the plans' gains, blurred along the column by about as much as a cut's place is uncertain. */
export function smoothAlong(candidates: { channels: Channels }[], rows: number): void {
  const cuts = candidates.map(({ channels }) => channels);
  const blur = 0.35 / Math.cbrt(rows);
  const shares = Float64Array.from(cuts, (cut) => cut.leftShare);
  const accuracyGains = new Float64Array(cuts.map((cut) => cut.planAccuracyGain));
  const giniGains = new Float64Array(cuts.map((cut) => cut.planGiniGain));
  const weights = new Float64Array(cuts.length);
  for (const cut of cuts) {
    for (let other = 0; other < cuts.length; other++) {
      const distance = (shares[other] - cut.leftShare) / blur;
      weights[other] = Math.abs(distance) > 3 ? 0 : Math.exp(-0.5 * distance * distance);
    }
    const total = sum(weights);
    cut.smoothPlanAccuracyGain = dot(weights, 0, accuracyGains, 0, cuts.length) / total;
    cut.smoothPlanGiniGain = dot(weights, 0, giniGains, 0, cuts.length) / total;
  }
}
