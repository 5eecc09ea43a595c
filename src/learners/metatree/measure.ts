import { sum } from "../../core/sum.ts";
import { isRanked } from "../core/weights.ts";
import type { Axis } from "./axis.ts";
import { DEEPEST_PLAN } from "./effort.ts";
import { CUT, type Evidence } from "./format.ts";
import { weightAt } from "./kernels/rows.ts";
import type { GrowingNode } from "./node.ts";
import { impurityOf, type Outcomes, VARIANCE } from "./outcomes.ts";
import type { Pool } from "./pool.ts";
import { type AxisScan, keyAt, rowsLeftOf } from "./scan.ts";

/** What the real rows say of a node, and the limits that it is under. */
export function measureNode(
  { data, depthLeft, minLeaf, maxLeaves, teacher }: GrowingNode,
  outcomes: Outcomes,
  pool: Pool,
): Evidence["node"] {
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
    teacherSkill: teacher?.skill ?? 0,
    teacherShare: 1 - pool.realWeight / pool.weight,
    regression: Number(isNumber),
    ranking: Number(isRanked(data.target)),
    logKurtosis: isNumber ? Math.log(kurtosisOf(outcomes)) : 0,
    logWeightSpread: Math.log(data.rows / weight),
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

/** Writes what the real rows say of one of an axis's cuts, which is at or near the top of `bin`. */
export function measureCut(axis: Axis, index: number, bin: number, channels: Float32Array, at: number): void {
  const { rows, known, positions, levels, edges } = axis;
  const onlyMissing = positions[index] === known;
  const near = (edge: number): number => positions[edges[edge]] ?? (edge < 0 ? 0 : known);
  channels[at + CUT.realGiniGain] = axis.gains[index];
  channels[at + CUT.leftShare] = rowsLeftOf(axis, index) / rows.length;
  channels[at + CUT.binShare] = Math.sqrt(Math.abs(near(bin + 1) - near(bin - 1)) / rows.length);
  channels[at + CUT.width] = onlyMissing || levels ? 0 : relativeWidth(axis, positions[index]);
  channels[at + CUT.onlyMissing] = Number(onlyMissing);
  channels[at + CUT.category] = Number(levels !== undefined);
  channels[at + CUT.logLevels] = levels ? Math.log(Math.max(1, levels.length / 2)) : 0;
  channels[at + CUT.logCuts] = Math.log(positions.length);
  channels[at + CUT.missingShare] = 1 - known / rows.length;
  channels[at + CUT.live] = 1;
}

/** The root of the empty stretch that the cut falls in, as a share of the column's range. */
function relativeWidth(scan: AxisScan, position: number): number {
  const span = (from: number, to: number): number => keyAt(scan, to) / 2 - keyAt(scan, from) / 2;
  const share = span(position - 1, position) / span(0, scan.known - 1);
  return Number.isFinite(share) ? Math.sqrt(share) : 0;
}
