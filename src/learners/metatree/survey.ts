import type { Steps } from "../../core/pacer.ts";
import { seededRandom } from "../../core/random.ts";
import { allowsAnySplit, onSample } from "../core/constraints.ts";
import { Bounds, type Mass, plus } from "../core/monotone/bounds.ts";
import { type Axis, axisOf, thresholdAt } from "./axis.ts";
import { LARGE_NODE } from "./effort.ts";
import { CUT, CUT_CHANNELS, type Evidence } from "./format.ts";
import { kernels } from "./kernels/compiled.ts";
import { BINS } from "./kernels/rows.ts";
import { measureCut, measureNode } from "./measure.ts";
import type { GrowingNode } from "./node.ts";
import { isMixed, type Outcomes, outcomesOf } from "./outcomes.ts";
import { type Pool, poolRows } from "./pool.ts";
import { indexOfGreatest } from "./scan.ts";
import { screenColumns, shortlistColumns } from "./shortlist.ts";
import { sampleByWeight } from "./weights.ts";

/** The figures that the kernel gives, in its order. */
const SURVEYED = [
  CUT.stepAccuracyGain,
  CUT.stepBrierGain,
  CUT.realAccuracyGain,
  CUT.localGain,
  CUT.stepGiniGain,
  CUT.nextGiniGain,
];
const REFINED_COLUMNS = 3;

/** The cheap evidence on all the candidate cuts of a node. A candidate goes by its slot. */
export interface Survey {
  /** On a large node, its `minLeaf` is scaled to the pool's sample. */
  node: GrowingNode;
  outcomes: Outcomes;
  axes: Axis[];
  /** For each slot, which of its axis's cuts it is, or -1. A column's last slot is for a refined cut. */
  cuts: Int32Array;
  pool: Pool;
  evidence: Evidence;
}

/** Gives nothing if the node is pure or cannot be split. It goes a column at a time, since a million rows take seconds. */
export function* surveyInSteps(given: GrowingNode): Steps<Survey | undefined> {
  const { data, depthLeft, minLeaf, teacher } = given;
  const outcomes = outcomesOf(data.target);
  if (!isMixed(outcomes) || !allowsAnySplit(given, data.rows)) return undefined;
  const canPair = depthLeft > 1;
  const sample = sampleByWeight(data, LARGE_NODE, seededRandom(0));
  const node = { ...given, ...onSample(given, sample.rows / data.rows) };
  const sampled = sample === data ? outcomes : outcomesOf(sample.target);
  const features =
    sample === data
      ? data.features
      : yield* screenColumns(data, sample, { ...node, outcomes: sampled, canPair });
  const axes: Axis[] = [];
  for (const scan of yield* shortlistColumns(features, { outcomes, minLeaf, canPair })) {
    yield;
    axes.push(axisOf(scan, outcomes));
  }
  if (axes.length === 0) return undefined;

  const pool = poolRows(axes, sample, sampled, teacher);
  const figures = kernels.survey(pool.slots, pool.cells, pool.costs, node.minLeaf, canPair);
  const slots = axes.length * BINS;
  const survey: Survey = {
    node,
    outcomes,
    axes,
    pool,
    cuts: new Int32Array(slots).fill(-1),
    evidence: {
      columns: axes.length,
      cuts: new Float32Array(slots * CUT_CHANNELS),
      node: measureNode(given, outcomes, pool),
    },
  };
  for (const [column, { edges }] of axes.entries()) {
    for (const [bin, index] of edges.entries())
      addCut(survey, column * BINS + bin, index, figures, column * BINS + bin);
  }
  if (canPair) refineLeaders(survey, figures);
  const bounds = Bounds.of(data);
  if (bounds) dropForbiddenCuts(survey, bounds);
  return bounds && survey.cuts.every((index) => index < 0) ? undefined : survey;
}

/** The guide then chooses among the cuts that keep to the directions. */
function dropForbiddenCuts({ axes, cuts }: Survey, bounds: Bounds): void {
  for (const [column, { feature, levels, rows, known, positions, missingLeft }] of axes.entries()) {
    const own = cuts.subarray(column * BINS, (column + 1) * BINS);
    const [all, missing] = [bounds.massOf(rows), bounds.massOf(rows, known)];
    let [below, reached]: [Mass, number] = [[0, 0], 0];
    for (const bin of [...own.keys()].filter((bin) => own[bin] >= 0).sort((a, b) => own[a] - own[b])) {
      const position = positions[own[bin]];
      [below, reached] = [plus(below, bounds.massOf(rows, reached, position)), position];
      const isThreshold = !levels && position < known;
      const left = missingLeft[own[bin]] && position < known ? plus(below, missing) : below;
      if (!bounds.allows(left, all, isThreshold ? feature.schema.name : undefined)) own[bin] = -1;
    }
  }
}

function addCut(
  { axes, cuts, evidence }: Survey,
  slot: number,
  index: number,
  figures: Float32Array,
  surveyed: number,
): void {
  const at = slot * CUT_CHANNELS;
  cuts[slot] = index;
  for (let i = 0; i < SURVEYED.length; i++)
    evidence.cuts[at + SURVEYED[i]] = figures[i * cuts.length + surveyed];
  measureCut(axes[Math.floor(slot / BINS)], index, surveyed % BINS, evidence.cuts, at);
}

/**
 * Adds the best cut of each leading column, given the splits that follow its best edge. An interaction leaves no
 * one-step peak to show where it begins, so only this finds that to the row.
 */
function refineLeaders(survey: Survey, figures: Float32Array): void {
  const { axes, cuts, pool, evidence } = survey;
  const [gains, leftSlots, rightSlots] = [-1, 0, 1].map((i) =>
    figures.subarray((SURVEYED.length + i) * cuts.length),
  );
  const leaders = axes
    .map(
      ({ edges }, column) =>
        column * BINS + indexOfGreatest(gains.subarray(column * BINS, column * BINS + edges.length)),
    )
    .sort((a, b) => gains[b] - gains[a]);
  for (const slot of leaders.slice(0, REFINED_COLUMNS)) {
    const column = Math.floor(slot / BINS);
    const axis = axes[column];
    if (axis.edges.length === axis.positions.length) continue;
    const thresholds = new Float64Array(axis.positions.length);
    for (let index = 0; index < thresholds.length; index++) thresholds[index] = thresholdAt(axis, index);
    const purities = kernels.refinedPurities(
      pool.slots.subarray(0, pool.realRows * axes.length),
      pool.cells.subarray(0, (pool.realRows * pool.cells.length) / pool.rows),
      pool.costs.length,
      pool.keys.subarray(column * pool.rows, column * pool.rows + pool.realRows),
      thresholds,
      axis.missingBin === 0,
      leftSlots[slot],
      rightSlots[slot],
    );
    const index = indexOfGreatest(purities);
    const bin = axis.edges.indexOf(index);
    const refined = column * BINS + (bin < 0 ? BINS - 1 : bin);
    if (bin < 0) addCut(survey, refined, index, figures, slot);
    evidence.cuts[refined * CUT_CHANNELS + CUT.refined] = 1;
  }
}
