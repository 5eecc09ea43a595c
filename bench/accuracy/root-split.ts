import { mean } from "../../src/evaluate/metrics.ts";
import { featureLookup, routerFor } from "../../src/tree/route.ts";
import type { Tree } from "../../src/tree/tree.ts";
import type { Classified } from "./contenders.ts";

/** Pearson's r, taken as 0 where either side is constant. */
export function correlation(xs: number[], ys: number[]): number {
  const covariance = (a: number[], b: number[]): number =>
    mean(a.map((x, i) => x * b[i])) - mean(a) * mean(b);
  const spread = Math.sqrt(covariance(xs, xs) * covariance(ys, ys));
  return spread > 0 ? covariance(xs, ys) / spread : 0;
}

/** How alike two trees' first splits divide the rows, from 0 to 1. Two trees that do not split agree fully. */
export function rootSimilarity(a: Tree, b: Tree, data: Classified): number {
  const [first, second] = [a, b].map(({ nodes: [{ split }] }) => {
    if (!split) return undefined;
    const router = routerFor(split, featureLookup(data.features));
    return Array.from({ length: data.rows }, (_, row) => router(row));
  });
  return first && second ? Math.abs(correlation(first, second)) : Number(first === second);
}
