import type { Steps } from "../../core/pacer.ts";
import { kernels } from "./kernels/compiled.ts";
import type { Lookahead, Outlook } from "./lookahead.ts";
import type { NodeClasses } from "./node-classes.ts";
import { cutOf, indexOfGreatest, mostAccurateCut, type Scan, spreadCuts } from "./scan.ts";

/** Room for the three one-step peaks, "is there a value?", and the refined cut. */
const SPECIAL_CUTS = 5;
const REFINED_COLUMNS = 3;

export interface CandidateCut {
  outlook: Outlook;
  /** Which of its scan's cuts this is. */
  index: number;
  smoothGain: number;
  /** Whether it is the best cut given the splits that would follow it. */
  refined: boolean;
}

interface RatedColumn {
  scan: Scan;
  candidates: CandidateCut[];
  best: CandidateCut;
  rate(indices: number[]): CandidateCut[];
}

/** For each column, the cuts to put before the network, ascending. */
export function* chooseCandidates(
  scans: Scan[],
  lookahead: Lookahead,
  classes: NodeClasses,
  { maxCuts, refine }: { maxCuts: number; refine: boolean },
): Steps<CandidateCut[][]> {
  const columns: RatedColumn[] = [];
  for (const scan of scans) {
    yield;
    columns.push(rateColumn(scan, lookahead, classes, maxCuts));
  }

  const promising = refine ? columns.toSorted((a, b) => purityAhead(b.best) - purityAhead(a.best)) : [];
  for (const { scan, rate, candidates, best } of promising.slice(0, REFINED_COLUMNS)) {
    yield;
    const index = lookahead.refine(scan, cutOf(scan, best.index), best.outlook);
    if (!candidates.some((candidate) => candidate.index === index)) candidates.push(...rate([index]));
    for (const candidate of candidates) candidate.refined = candidate.index === index;
    candidates.sort((a, b) => a.index - b.index);
  }
  return columns.map(({ candidates }) => candidates);
}

export function purityAhead({ outlook }: CandidateCut): number {
  return outlook.left.purity + outlook.right.purity;
}

function rateColumn(scan: Scan, lookahead: Lookahead, classes: NodeClasses, maxCuts: number): RatedColumn {
  const smooth = kernels.smoothGains(scan.positions, scan.gains, scan.axis.rows.length);
  const rate = (indices: number[]): CandidateCut[] => {
    const cuts = indices.map((index) => cutOf(scan, index));
    return lookahead
      .outlooks(scan.axis, cuts)
      .map((outlook, i) => ({ outlook, index: indices[i], smoothGain: smooth[indices[i]], refined: false }));
  };
  const candidates = rate(firstCuts(scan, smooth, classes, maxCuts));
  return { scan, rate, candidates, best: candidates[indexOfGreatest(candidates.map(purityAhead))] };
}

function firstCuts(scan: Scan, smooth: Float64Array, classes: NodeClasses, maxCuts: number): number[] {
  const { axis, positions } = scan;
  if (positions.length <= maxCuts) return Array.from(positions.keys());
  const indices = new Set(spreadCuts(scan, maxCuts - SPECIAL_CUTS));
  indices.add(scan.best).add(indexOfGreatest(smooth)).add(mostAccurateCut(scan, classes));
  if (positions.at(-1) === axis.known) indices.add(positions.length - 1);
  return [...indices].sort((a, b) => a - b);
}
