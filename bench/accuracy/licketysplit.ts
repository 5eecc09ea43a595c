import { accuracy } from "../../src/evaluate/metrics.ts";
import type { Draw } from "./protocol.ts";
import { pythonPredictions } from "./python.ts";
import { columnMeans } from "./report.ts";

const SCRIPT = new URL("licketysplit_tree.py", import.meta.url);

/** LicketySPLIT's mean test accuracy over the draws at each depth, in percent. The depths share its slow binarising. */
export function licketySplitAccuracies(draws: Draw[], depths: number[]): number[] {
  const scores = pythonPredictions(SCRIPT, draws, depths).map((byDepth, draw) =>
    byDepth.map((predicted) => 100 * accuracy(draws[draw].test.target.labels, predicted)),
  );
  return columnMeans(scores);
}
