import type { ClassTarget, Dataset } from "../../table/dataset.ts";
import { isCategory } from "../../table/dataset.ts";
import { spacedRows } from "../shared/evenly-spaced.ts";
import { Design } from "../shared/linear/design.ts";
import type { Source } from "../shared/linear/inputs.ts";
import { obliqueCutter } from "../shared/linear/plane.ts";
import { binNumbers } from "./bins.ts";
import { type ChiSquare, criticalScore } from "./chi-square.ts";
import type { LinearSplitter } from "./choose.ts";
import { MOST_PAIRED_ROWS, rangesFor } from "./node-tests.ts";

/** Only so many number columns, those with the strongest main effects, are paired. */
const MOST_COLUMNS = 10;

/** One column's standardised values, and 1 for each that lies within two deviations of its class's mean. */
interface Trimmed {
  values: Float64Array;
  isKept: Uint8Array;
}

/** Cuts across the most significant of the discriminants of two number columns. */
export function linearSplitter({ features, rows: rowCount }: Dataset<ClassTarget>): LinearSplitter {
  const design = new Design(
    features.filter((feature) => !isCategory(feature)),
    rowCount,
  );
  const sourceOf = new Map(design.sources.map((source) => [source.feature, source]));
  const cutAcross = obliqueCutter(design, rowCount);
  return async (node, tests, { columns, tested }, floor) => {
    const sources = columns
      .slice(0, tested)
      .flatMap((column) => sourceOf.get(features[column]) ?? [])
      .slice(0, MOST_COLUMNS);
    if (sources.length < 2) return undefined;
    const rows = spacedRows(node.rows, MOST_PAIRED_ROWS);
    const test = tests.testOn(rows);
    let bar = criticalScore(sources.length * (sources.length - 1));
    if (!(test.ceiling > bar)) return undefined;
    const trimmed = sources.map((source) => trim(source, rows, test));
    const projected = new Float64Array(rows.length);
    const weights = new Float64Array(design.width);
    for (const [first, x] of trimmed.entries()) {
      if (node.pacer.due) await node.pacer.pause();
      for (const [second, y] of trimmed.slice(0, first).entries()) {
        const [a, b] = discriminant(x, y, test);
        project(x.values, a, y.values, b, projected);
        const score = test.score(binNumbers(projected, rangesFor(test)));
        if (score <= bar) continue;
        bar = score;
        weights.fill(0);
        weights[sources[first].first] = a;
        weights[sources[second].first] = b;
      }
    }
    return cutAcross(weights, node, floor);
  };
}

function project(x: Float64Array, a: number, y: Float64Array, b: number, sums: Float64Array): void {
  for (let i = 0; i < sums.length; i++) sums[i] = a * x[i] + b * y[i];
}

function trim({ feature, inputs }: Source, rows: Int32Array, { labels, classCount }: ChiSquare): Trimmed {
  const [{ centre, spread }] = inputs;
  const values = new Float64Array(rows.length);
  const [counts, sums, squares] = [0, 1, 2].map(() => new Float64Array(classCount));
  for (let i = 0; i < rows.length; i++) {
    const value = feature.values[rows[i]] / spread - centre / spread;
    values[i] = Number.isFinite(value) ? value : 0;
    counts[labels[i]]++;
    sums[labels[i]] += values[i];
    squares[labels[i]] += values[i] * values[i];
  }
  const means = sums.map((sum, label) => sum / counts[label]);
  const reaches = means.map((mean, label) => 4 * (squares[label] / counts[label] - mean * mean) + 1e-12);
  const isKept = new Uint8Array(rows.length);
  for (let i = 0; i < rows.length; i++)
    isKept[i] = +((values[i] - means[labels[i]]) ** 2 <= reaches[labels[i]]);
  return { values, isKept };
}

/** Fisher's: the direction in which the class means account for the most of the kept rows' spread. */
function discriminant(x: Trimmed, y: Trimmed, { labels, weights, classCount }: ChiSquare): [number, number] {
  const sums = new Float64Array(3 * classCount);
  let xx = 0;
  let xy = 0;
  let yy = 0;
  for (let i = 0; i < labels.length; i++) {
    const weight = (x.isKept[i] & y.isKept[i]) * weights[labels[i]];
    const u = x.values[i];
    const v = y.values[i];
    const at = 3 * labels[i];
    sums[at] += weight;
    sums[at + 1] += weight * u;
    sums[at + 2] += weight * v;
    xx += weight * u * u;
    xy += weight * u * v;
    yy += weight * v * v;
  }
  return leadingDirection([xx, xy, yy], sums);
}

/** From the sums of products over all rows, and each class's weight and two sums. */
function leadingDirection(products: number[], sums: Float64Array): [number, number] {
  const productsOf = (weight: number, u: number, v: number): number[] =>
    [u * u, u * v, v * v].map((product) => (weight > 0 ? product / weight : 0));
  let [weight, u, v] = [0, 0, 0];
  let ofMeans = [0, 0, 0];
  for (let at = 0; at < sums.length; at += 3) {
    ofMeans = productsOf(sums[at], sums[at + 1], sums[at + 2]).map((product, i) => ofMeans[i] + product);
    [weight, u, v] = [weight + sums[at], u + sums[at + 1], v + sums[at + 2]];
  }
  const ofMean = productsOf(weight, u, v);
  const [txx, txy, tyy] = products.map((product, i) => product - ofMean[i]);
  const [bxx, bxy, byy] = ofMeans.map((product, i) => product - ofMean[i]);
  // The leading eigenvector of the total scatter's adjugate times the scatter between classes.
  const [p, q, r, s] = [
    tyy * bxx - txy * bxy,
    tyy * bxy - txy * byy,
    txx * bxy - txy * bxx,
    txx * byy - txy * bxy,
  ];
  const root = (p + s) / 2 + Math.sqrt(Math.max(0, ((p - s) / 2) ** 2 + q * r));
  const [a, b] = Math.abs(root - s) > Math.abs(root - p) ? [root - s, r] : [q, root - p];
  const largest = Math.abs(a) > Math.abs(b) ? a : b;
  return [a / largest || 0, b / largest || 0];
}
