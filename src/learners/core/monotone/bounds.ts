// Directions, kept as scikit-learn keeps them. A split on a column with a direction must order its children's means that
// way, and the middle between them then bounds every leaf below. No value is clipped, so a leaf still tells of its own
// rows, and pruning keeps the directions too.
import { type Bounded, type Dataset, type Feature, levelsOf } from "../../../table/dataset.ts";
import type { Split } from "../../../tree/tree.ts";

export type Range = Bounded["range"];

export const ANY_MEAN: Range = [-Infinity, Infinity];

/** What some rows weigh, and the weighted sum of their outcomes. */
export type Mass = [weight: number, sum: number];

/** Means that differ by less than this share of their size might come out in either order once they are rounded. */
const ROUNDING = 1e-10;

/** The rows with what their framing's directions are about, if it has any. */
export function withBounds<Data extends Dataset>(data: Data): Data {
  const { target } = data as Dataset;
  const directions = target.framing?.monotone;
  if (!directions || data.bounded) return data;
  const outcomes =
    target.task === "regression"
      ? target.values
      : Float64Array.from(target.labels, (label) => Number(target.classes[label] === target.positive));
  return { ...data, bounded: { directions, outcomes, weights: target.weights, range: ANY_MEAN } };
}

export const plus = (a: Mass, b: Mass): Mass => [a[0] + b[0], a[1] + b[1]];

/** What the directions allow at one node. */
export class Bounds {
  readonly #bounded: Bounded;
  readonly #features: Feature[];
  readonly range: Range;

  constructor(bounded: Bounded, features: Feature[], range = bounded.range) {
    this.#bounded = bounded;
    this.#features = features;
    this.range = range;
  }

  static of({ bounded, features }: Dataset): Bounds | undefined {
    return bounded && new Bounds(bounded, features);
  }

  massOf(rows: Int32Array, start = 0, end = rows.length): Mass {
    const { outcomes, weights } = this.#bounded;
    let [weight, sum] = [0, 0];
    for (let i = start; i < end; i++) {
      const own = weights ? weights[rows[i]] : 1;
      weight += own;
      sum += own * outcomes[rows[i]];
    }
    return [weight, sum];
  }

  /** As a range of one value. */
  spanOf(rows: Int32Array): Range {
    const [weight, sum] = this.massOf(rows);
    return [sum / weight, sum / weight];
  }

  contains([least, most]: Range): boolean {
    return least >= this.range[0] && most <= this.range[1];
  }

  /** Whether one branch may take `part` of the rows. With a `column`, they are those below a cut in it. */
  allows(part: Mass, all: Mass, column?: string): boolean {
    const [low, high] = [part[1] / part[0], (all[1] - part[1]) / (all[0] - part[0])];
    const sign = this.#signOf(column);
    return (
      this.contains([Math.min(low, high), Math.max(low, high)]) &&
      (sign === 0 || sign * (high - low) > 2 * marginAt(low, high))
    );
  }

  /** A test of the cuts along sorted rows, to be asked in ascending order. `beside` are other rows that go left. */
  cutTest(column: string, order: Int32Array, beside: Int32Array): (position: number) => boolean {
    const all = this.massOf(order);
    let [left, reached] = [this.massOf(beside), 0];
    return (position) => {
      left = plus(left, this.massOf(order, reached, position));
      reached = position;
      return this.allows(left, all, column);
    };
  }

  /** The bounds of a split's children, given the least and the greatest mean among each one's leaves. */
  below(split: Split, spans: Range[]): Bounds[] {
    const ranges = spans.map((): [number, number] => [...this.range]);
    for (const [low, high] of this.#pairsOf(split)) {
      const [top, bottom] = [spans[low][1], spans[high][0]];
      const [middle, margin] = [top / 2 + bottom / 2, marginAt(top, bottom)];
      // Only a tree that a person has shaped has its `bottom` below the middle.
      ranges[low][1] = Math.min(ranges[low][1], middle - margin, bottom);
      ranges[high][0] = Math.max(ranges[high][0], middle + margin, top);
    }
    return ranges.map((range) => new Bounds(this.#bounded, this.#features, range));
  }

  /** Whether all the leaves on one side of a split lie clear of all those on the other, as far as a direction asks. */
  separates(split: Split, spans: Range[]): boolean {
    return this.#pairsOf(split).every(([low, high]) => {
      const [top, bottom] = [spans[low][1], spans[high][0]];
      return bottom - top > marginAt(top, bottom);
    });
  }

  #signOf(column?: string): number {
    const direction = column !== undefined && this.#bounded.directions[column];
    return direction === "up" ? 1 : direction === "down" ? -1 : 0;
  }

  /** Each pair of a split's children of which the first must have the lower means. */
  #pairsOf(split: Split): number[][] {
    const sign = "missing" in split ? this.#signOf(split.column) : 0;
    if (sign === 0 || !("missing" in split)) return [];
    let places = [0, 1];
    if (split.kind === "category") {
      const levels = levelsOf(this.#features.find(({ schema }) => schema.name === split.column) as Feature);
      places = split.groups.map(([first]) => (first === undefined ? Number.NaN : levels.indexOf(first)));
    }
    return places.flatMap((a, low) => places.flatMap((b, high) => (sign * (b - a) > 0 ? [[low, high]] : [])));
  }
}

const marginAt = (a: number, b: number): number => ROUNDING * Math.max(Math.abs(a), Math.abs(b));
