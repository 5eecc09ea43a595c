import type { Steps } from "../../core/pacer.ts";
import { measureColumn, measureCut, smoothAlong } from "./channels.ts";
import type { Channels } from "./format.ts";
import { kernels } from "./kernels/compiled.ts";
import { type Outcomes, scanWeightsOf } from "./outcomes.ts";
import type { CutScorer, SubtreePlan } from "./plan.ts";
import type { NodeContext } from "./pool.ts";
import { type AxisScan, indexOfGreatest, spreadCuts } from "./scan.ts";

/** Room for the three one-step peaks, "is there a value?", and the refined cut. */
const SPECIAL_CUTS = 5;
const REFINED_COLUMNS = 3;

export interface CutEvidence {
  /** Which of its scan's cuts this is. */
  index: number;
  plan: SubtreePlan;
  channels: Channels;
}

export interface ColumnEvidence {
  scan: AxisScan;
  channels: Channels;
  /** The candidates to put before the network, ascending. */
  cuts: CutEvidence[];
}

/** A column that can still be given another candidate. */
interface OpenColumn extends ColumnEvidence {
  /** The candidate that does best together with the splits that follow it. */
  best: CutEvidence;
  measure(indices: number[]): CutEvidence[];
}

/** Picks and measures each column's candidates. `outcomes` are those of all the node's rows, even if it is large. */
export function* chooseCandidates(
  context: NodeContext,
  scorer: CutScorer,
  outcomes: Outcomes,
): Steps<ColumnEvidence[]> {
  const { labels, amounts, sums } = outcomes;
  const weights = scanWeightsOf(outcomes);
  const columns: OpenColumn[] = [];
  for (const [column, scan] of context.scans.entries()) {
    yield;
    const { rows, known, positions, gains } = scan;
    const running = kernels.runningSums(rows, known, labels, amounts, weights, sums.length, positions);
    const smooth = kernels.smoothGains(positions, gains, rows.length);
    const measure = (indices: number[]): CutEvidence[] =>
      scorer.score(column, indices).map(({ plan, channels }, i) => {
        const index = indices[i];
        const own = Object.assign(measureCut(scan, running, index, outcomes), channels);
        return { index, plan, channels: Object.assign(own, { smoothGiniGain: smooth[index], refined: 0 }) };
      });
    const cuts = measure(firstCuts(scan, smooth, running, sums, context.maxCuts));
    const best = cuts[indexOfGreatest(cuts.map(({ channels }) => channels.nextGiniGain))];
    columns.push({ scan, channels: measureColumn(scan, running, outcomes), cuts, best, measure });
  }

  const promising = columns.toSorted((a, b) => b.best.channels.nextGiniGain - a.best.channels.nextGiniGain);
  const refinable = context.depthLeft > 1 ? promising.slice(0, REFINED_COLUMNS) : [];
  for (const { scan, cuts, best, measure } of refinable) {
    yield;
    const index = refine(context, scan, best);
    if (!cuts.some((cut) => cut.index === index)) cuts.push(...measure([index]));
    for (const cut of cuts) cut.channels.refined = Number(cut.index === index);
    cuts.sort((a, b) => a.index - b.index);
  }
  for (const { cuts } of columns) smoothAlong(cuts, sums[0]);
  return columns.map(({ scan, channels, cuts }) => ({ scan, channels, cuts }));
}

function firstCuts(
  scan: AxisScan,
  smooth: Float64Array,
  running: Float64Array,
  sums: Float64Array,
  maxCuts: number,
): number[] {
  const { known, positions, missingLeft, gains, best } = scan;
  if (positions.length <= maxCuts) return Array.from(positions.keys());
  const indices = new Set(spreadCuts(scan, maxCuts - SPECIAL_CUTS));
  // The most accurate cut is sought with missing values where the best Gini cut has them.
  const correct = kernels.correctAlong(running, sums, missingLeft[best], gains);
  indices.add(best).add(indexOfGreatest(smooth)).add(indexOfGreatest(correct));
  if (positions.at(-1) === known) indices.add(positions.length - 1);
  return [...indices].sort((a, b) => a - b);
}

/**
 * The index of the scan's best cut if the splits that follow a candidate stay as they are. An interaction leaves
 * no one-step peak to show where its edge is, so only this finds the edge to the row.
 */
function refine(
  { scans, placed, outcomes }: NodeContext,
  scan: AxisScan,
  { index, plan }: CutEvidence,
): number {
  const purities = kernels.refinedPurities(
    placed.slots,
    outcomes.labels,
    outcomes.amounts,
    outcomes.weights,
    outcomes.classes.length,
    placed.places[scans.indexOf(scan)],
    scan.positions,
    new Uint8Array(scan.positions.length).fill(scan.missingLeft[index]),
    Int32Array.from(plan.children ?? [], ({ slot }) => slot),
  );
  return indexOfGreatest(purities);
}
