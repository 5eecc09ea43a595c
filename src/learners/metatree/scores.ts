import type { SplitScores } from "../../tree/tree.ts";
import type { Evidence } from "./evidence.ts";
import { type AxisScan, indexOfGreatest, rowsLeftOf, splitAt } from "./scan.ts";

/** A logit for each candidate of one node, `[column][cut]`, and one for leaving it a leaf. */
export interface NodeScores {
  cuts: ArrayLike<number>[];
  stop: number;
}

export type Scorer = (nodes: Evidence[]) => Promise<NodeScores[]>;

/** Logits this close count as tied, so that a backend's rounding cannot choose between twin columns. */
const TIE = 1e-3;

/** The first of the best-scored candidates, or nothing if stopping scores higher. */
export function topCandidate({ cuts, stop }: NodeScores): { column: number; cut: number } | undefined {
  const columns = cuts.map((logits) => Array.from(logits));
  const enough = Math.max(stop, ...columns.flat()) - TIE;
  const column = columns.findIndex((logits) => logits.some((logit) => logit >= enough));
  return column < 0 ? undefined : { column, cut: columns[column].findIndex((logit) => logit >= enough) };
}

/** The network's logits as shares of 1, in the user's units, beside the split that Gini alone would take. */
export function explainScores({ columns }: Evidence, { cuts, stop }: NodeScores): SplitScores {
  const logits = [stop, ...cuts.flatMap((column) => Array.from(column))];
  const top = Math.max(...logits);
  const total = logits.reduce((sum, logit) => sum + Math.exp(logit - top), 0);
  const shareOf = (logit: number): number => rounded(Math.exp(logit - top) / total);

  const greedy = columns[indexOfGreatest(columns.map(({ scan }) => scan.gains[scan.best]))].scan;
  return {
    columns: columns.map(({ scan, cuts: candidates }, column) => ({
      column: scan.feature.schema.name,
      cuts: candidates.map(({ index }, cut) => {
        const split = scan.levels ? undefined : splitAt(scan, index);
        return {
          leftShare: rowShareLeftOf(scan, index),
          ...(split?.kind === "threshold" && { threshold: split.threshold }),
          score: shareOf(cuts[column][cut]),
        };
      }),
    })),
    stop: shareOf(stop),
    greedy: {
      split: splitAt(greedy, greedy.best),
      leftShare: rowShareLeftOf(greedy, greedy.best),
    },
  };
}

/** People are shown real rows, where the network is told of weight. */
function rowShareLeftOf(scan: AxisScan, index: number): number {
  return rounded(rowsLeftOf(scan, index) / scan.rows.length);
}

function rounded(share: number): number {
  return Math.round(share * 1e4) / 1e4;
}
