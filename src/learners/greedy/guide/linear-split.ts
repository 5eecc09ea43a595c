import type { ClassTarget, Dataset } from "../../../table/dataset.ts";
import { gather, isCategory } from "../../../table/dataset.ts";
import { spacedRows } from "../../core/evenly-spaced.ts";
import { Design } from "../../core/linear/design.ts";
import type { ColumnInputs } from "../../core/linear/inputs.ts";
import { obliqueCutter } from "../../core/linear/plane.ts";
import type { Scale } from "../../core/linear/scale.ts";
import { binBetween, edgesOf } from "./bins.ts";
import { type ChiSquare, criticalScore } from "./chi-square.ts";
import type { LinearSplitter } from "./grow.ts";
import { rangesFor } from "./node-tests.ts";

/** Only so many number columns, those with the strongest main effects, are paired. */
const MOST_COLUMNS = 10;
/** The direction is chosen on this many of a node's rows, and the cut across it on all. */
const MOST_ROWS = 1024;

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
    const rows = spacedRows(node.rows, MOST_ROWS);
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
        const { centre, spread } = project(x.values, a, y.values, b, projected);
        const score = test.score(binBetween(projected, edgesOf(centre, spread, rangesFor(test))));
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

/** Fills in the weighted sums, and returns their mean and deviation. */
function project(x: Float64Array, a: number, y: Float64Array, b: number, sums: Float64Array): Scale {
  let total = 0;
  let squares = 0;
  for (let i = 0; i < sums.length; i++) {
    const sum = a * x[i] + b * y[i];
    sums[i] = sum;
    total += sum;
    squares += sum * sum;
  }
  const centre = total / sums.length;
  return { centre, spread: Math.sqrt(squares / sums.length - centre * centre) || 0 };
}

function trim(source: ColumnInputs, rows: Int32Array, { labels, classCount }: ChiSquare): Trimmed {
  const values = standardise(source, rows);
  return { values, isKept: nearMeans(values, labels, classMoments(values, labels, classCount)) };
}

function standardise(
  { feature, inputs: [{ centre, spread }] }: ColumnInputs,
  rows: Int32Array,
): Float64Array {
  const values = gather(feature.values, rows);
  for (let i = 0; i < values.length; i++) {
    const value = values[i] / spread - centre / spread;
    values[i] = Number.isFinite(value) ? value : 0;
  }
  return values;
}

/** Each class's count, sum and sum of squares. */
function classMoments(values: Float64Array, labels: Int32Array, classCount: number): Float64Array {
  const moments = new Float64Array(3 * classCount);
  for (let i = 0; i < values.length; i++) {
    moments[3 * labels[i]]++;
    moments[3 * labels[i] + 1] += values[i];
    moments[3 * labels[i] + 2] += values[i] * values[i];
  }
  return moments;
}

function nearMeans(values: Float64Array, labels: Int32Array, moments: Float64Array): Uint8Array {
  const isNear = new Uint8Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const at = 3 * labels[i];
    const mean = moments[at + 1] / moments[at];
    const distance = values[i] - mean;
    isNear[i] = +(distance * distance <= 4 * (moments[at + 2] / moments[at] - mean * mean) + 1e-12);
  }
  return isNear;
}

/** Fisher's: the direction in which the class means account for the most of the kept rows' spread. */
function discriminant(x: Trimmed, y: Trimmed, { labels, weights, classCount }: ChiSquare): [number, number] {
  const sums = new Float64Array(3 * classCount);
  let xx = 0;
  let xy = 0;
  let yy = 0;
  for (let i = 0; i < labels.length; i++) {
    const weight = (x.isKept[i] & y.isKept[i]) * weights[i];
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
