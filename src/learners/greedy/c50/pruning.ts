import { normalQuantile } from "../../core/normal-quantile.ts";
import { pessimisticEstimate } from "../c45/error-estimate.ts";
import type { Grower } from "../c45/grow.ts";
import type { Node } from "../c45/node.ts";
import type { PruningMethod } from "../c45/prune.ts";

/** C5.0 reads its deviation off straight lines between the quantiles at these confidences, to two decimals. */
const TABULATED = [0.001, 0.005, 0.01, 0.05, 0.1, 0.2, 0.4, 1];
const LEAST_RAISED_SHARE = 0.1;

export function pruningOfC50(confidence: number, minBranch: number, grower: Grower): PruningMethod {
  return {
    estimate: pessimisticEstimate(confidence, deviationAt(confidence), (rest) => 0.67 * rest),
    pooledBelow: minBranch,
    raisable,
    regrow: (rows, room) => grower.grow(room, {}, rows),
  };
}

function deviationAt(confidence: number): number {
  const next = Math.max(
    1,
    TABULATED.findIndex((level) => level >= confidence),
  );
  const [from, to] = TABULATED.slice(next - 1);
  const [high, low] = [from, to].map((level) => Number(normalQuantile(Math.max(1 - level, 0.5)).toFixed(2)));
  return high + ((low - high) * (confidence - from)) / (to - from);
}

/** The first heaviest child that has a test, unless that cuts the same number again. */
function raisable({ test, children, weight }: Node): Node | undefined {
  let heaviest: Node | undefined;
  for (const [, child] of [...children].sort(([a], [b]) => a - b)) {
    if (!child.test || child.weight < LEAST_RAISED_SHARE * weight) continue;
    if (test?.threshold !== undefined && child.test.column === test.column) continue;
    if (child.weight > (heaviest?.weight ?? 0)) heaviest = child;
  }
  return heaviest;
}
