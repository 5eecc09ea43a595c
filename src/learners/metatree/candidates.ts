import type { Steps } from "../../core/pacer.ts";
import { kernels } from "./kernels/compiled.ts";
import { MASSES } from "./kernels/lookahead.ts";
import { cellsOf, type Outcomes } from "./outcomes.ts";
import { cutOf, indexOfGreatest, type Scan, spreadCuts } from "./scan.ts";
import { Sides } from "./sides.ts";
import type { Advice, Adviser, Site } from "./teacher/teacher.ts";

/** Room for the three one-step peaks, "is there a value?", and the refined cut. */
const SPECIAL_CUTS = 5;
const REFINED_COLUMNS = 3;

export interface CandidateCut extends Advice {
  /** Which of its scan's cuts this is. */
  index: number;
  smoothGain: number;
  /** Whether it is the best cut given the splits that would follow it. */
  refined: boolean;
}

export interface CandidateColumn {
  scan: Scan;
  sides: Sides;
  /** The cuts to put before the network, ascending. */
  candidates: CandidateCut[];
}

interface RatedColumn extends CandidateColumn {
  best: CandidateCut;
  rate(indices: number[]): CandidateCut[];
}

/** `outcomes` are those of all the node's rows, where the site may hold only a sample. */
export function* chooseCandidates(
  site: Site,
  adviser: Adviser,
  outcomes: Outcomes,
  maxCuts: number,
): Steps<CandidateColumn[]> {
  const columns: RatedColumn[] = [];
  for (const [column, scan] of site.scans.entries()) {
    yield;
    const sides = new Sides(scan, outcomes);
    const smooth = kernels.smoothGains(scan.positions, scan.gains, scan.axis.rows.length);
    const rate = (indices: number[]): CandidateCut[] => {
      const cuts = indices.map((index) => cutOf(scan, index));
      return adviser.advise(column, cuts).map((advice, i) => ({
        ...advice,
        index: indices[i],
        smoothGain: smooth[indices[i]],
        refined: false,
      }));
    };
    const candidates = rate(firstCuts(scan, smooth, sides, maxCuts));
    const best = candidates[indexOfGreatest(candidates.map(({ next }) => next.purity))];
    columns.push({ scan, sides, rate, candidates, best });
  }
  if (site.depthLeft === 1) return columns;

  const cells = cellsOf(site.outcomes);
  const promising = columns.toSorted((a, b) => b.best.next.purity - a.best.next.purity);
  for (const { scan, rate, candidates, best } of promising.slice(0, REFINED_COLUMNS)) {
    yield;
    const index = refine(site, cells, scan, best);
    if (!candidates.some((candidate) => candidate.index === index)) candidates.push(...rate([index]));
    for (const candidate of candidates) candidate.refined = candidate.index === index;
    candidates.sort((a, b) => a.index - b.index);
  }
  return columns;
}

function firstCuts(scan: Scan, smooth: Float64Array, sides: Sides, maxCuts: number): number[] {
  const { axis, positions } = scan;
  if (positions.length <= maxCuts) return Array.from(positions.keys());
  const indices = new Set(spreadCuts(scan, maxCuts - SPECIAL_CUTS));
  indices.add(scan.best).add(indexOfGreatest(smooth)).add(sides.mostAccurate());
  if (positions.at(-1) === axis.known) indices.add(positions.length - 1);
  return [...indices].sort((a, b) => a - b);
}

/**
 * The index of the scan's best cut if the splits that follow a candidate stay as they are. An interaction leaves
 * no one-step peak to show where its edge is, so only this finds the edge to the row.
 */
function refine(
  { scans, placed, outcomes }: Site,
  cells: Float64Array,
  scan: Scan,
  { index, next }: CandidateCut,
): number {
  const purities = kernels.refinedPurities(
    placed.slots,
    cells,
    MASSES + outcomes.weights.length,
    placed.places[scans.indexOf(scan)],
    scan.positions,
    new Uint8Array(scan.positions.length).fill(scan.missingLeft[index]),
    Int32Array.from(next.slots),
  );
  return indexOfGreatest(purities);
}
