import { sampleIndices, seededRandom } from "../core/random.ts";
import { bulkOf } from "../table/bulk.ts";
import { allRows, type Dataset, type Feature, gather, isCategory, levelsOf } from "../table/dataset.ts";
import type { ColumnType } from "../table/table.ts";
import { relativeWeights } from "../table/weights.ts";
import { featureLookup } from "../tree/route.ts";

/** One side of a plot. A category's level `i` takes up the positions from `i` to `i + 1`. */
export interface PlaneAxis {
  column: string;
  type: ColumnType;
  clock?: string;
  low: number;
  high: number;
  /** Whether outliers lie below and above. They are placed on the edge. */
  clipped?: [boolean, boolean];
  levels?: string[];
  /** How many rarer levels have no place. */
  levelsLeftOut?: number;
}

export interface PlanePoint {
  row: number;
  x: number;
  y: number;
  /** An index into the classes, or the target's number. */
  actual: number;
  /** Against a mean of 1. */
  weight: number;
}

/** Two columns to plot against each other, with a sample of the rows placed on them. */
export interface PlotPlane {
  x: PlaneAxis;
  y: PlaneAxis;
  points: PlanePoint[];
  /** Regression: the range of the points' targets, less outliers. */
  targetRange?: [number, number];
}

const MOST_POINTS = 500;
const MOST_LEVELS = 8;
const MARGIN = 0.04;
const ROWS_FOR_EACH_COARSE_VALUE = 15;
/** How much of a level's band its points are scattered over, so that they do not hide each other. */
const JITTER = 0.7;

/** A row has no place on the plane if either value is missing, infinite or one of the rarer levels. */
export function planeOf(data: Dataset, xColumn: string, yColumn: string): PlotPlane {
  const random = seededRandom(0);
  const rows = sampleIndices(random, data.rows, MOST_POINTS);
  const [across, up] = [xColumn, yColumn].map(featureLookup(data.features)).map((feature) => {
    const values = gather(feature.values, rows);
    const scatter = (): number => JITTER * (random() - 0.5);
    return isCategory(feature)
      ? placeLevels(feature, values, scatter)
      : placeNumbers(feature, values, scatter);
  });
  const actual = data.target.task === "classification" ? data.target.labels : data.target.values;
  const weights = relativeWeights(data.target, rows);
  const points = Array.from(rows, (row, i) => ({
    row,
    x: across.positions[i],
    y: up.positions[i],
    actual: actual[row],
    weight: weights[i],
  }));
  const bulk = data.target.task === "regression" ? bulkOf(data.target.values, rows) : undefined;
  return {
    targetRange: bulk && [bulk.low, bulk.high],
    x: across.axis,
    y: up.axis,
    points: points.filter(({ x, y }) => Number.isFinite(x) && Number.isFinite(y)),
  };
}

interface Placed {
  axis: PlaneAxis;
  positions: Float64Array;
}

function placeNumbers({ schema }: Feature, values: Float64Array, scatter: () => number): Placed {
  const step = coarseStep(values);
  const positions = values.map((value) => value + (step / 2) * scatter());
  const { low = 0, high = 0, least = 0, most = 0 } = bulkOf(positions, allRows(positions.length)) ?? {};
  const margin = MARGIN * high - MARGIN * low || MARGIN * Math.abs(low) || 1;
  const axis: PlaneAxis = {
    clipped: [least < low, most > high],
    column: schema.name,
    type: schema.type,
    clock: schema.clock,
    low: Math.max(low - margin, -Number.MAX_VALUE),
    high: Math.min(high + margin, Number.MAX_VALUE),
  };
  const onAxis = (value: number): number => Math.min(Math.max(value, axis.low), axis.high);
  return { axis, positions: positions.map((value) => (Number.isFinite(value) ? onAxis(value) : value)) };
}

/** The least distance between a column's values if it has only a few, as a rating does. Otherwise 0. */
function coarseStep(values: Float64Array): number {
  const distinct = [...new Set(values.filter(Number.isFinite).sort())];
  if (distinct.length < 2 || distinct.length * ROWS_FOR_EACH_COARSE_VALUE > values.length) return 0;
  return Math.min(Number.MAX_VALUE, ...distinct.slice(1).map((value, index) => value - distinct[index]));
}

function placeLevels(feature: Feature, values: Float64Array, scatter: () => number): Placed {
  const counts = new Map<number, number>();
  for (const code of feature.values) if (code >= 0) counts.set(code, (counts.get(code) ?? 0) + 1);
  const codes = [...counts]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_LEVELS)
    .map(([code]) => code)
    .sort((a, b) => a - b);
  const { name, type } = feature.schema;
  const levels = codes.map((code) => levelsOf(feature)[code]);
  return {
    axis: {
      column: name,
      type,
      low: 0,
      high: Math.max(1, levels.length),
      levels,
      levelsLeftOut: counts.size - levels.length,
    },
    positions: values.map((code) => (codes.includes(code) ? codes.indexOf(code) + 0.5 + scatter() : NaN)),
  };
}
