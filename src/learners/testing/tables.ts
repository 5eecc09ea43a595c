import { type Random, randomIndex, seededRandom } from "../../core/random.ts";
import {
  type ClassTarget,
  type Dataset,
  type Feature,
  gather,
  type NumberTarget,
} from "../../table/dataset.ts";

/** A column's cells, with null for a missing value. Any string makes it a category. */
export type Cells = readonly (number | string | null)[];

export function featureOf(name: string, cells: Cells): Feature {
  if (!cells.some((cell) => typeof cell === "string")) {
    return {
      schema: { name, type: "number" },
      values: Float64Array.from(cells, (cell) => Number(cell ?? Number.NaN)),
    };
  }
  const levels = [...new Set(cells.filter((cell) => cell !== null).map(String))].sort();
  const codes = new Map(levels.map((level, code) => [level, code]));
  const values = Float64Array.from(cells, (cell) =>
    cell === null ? Number.NaN : Number(codes.get(String(cell))),
  );
  return { schema: { name, type: "category", levels }, values };
}

function featuresOf(columns: Record<string, Cells>): Feature[] {
  return Object.entries(columns).map(([name, cells]) => featureOf(name, cells));
}

export function classTable(columns: Record<string, Cells>, target: Cells): Dataset<ClassTarget> {
  const { schema, values } = featureOf("target", target.map(String));
  return {
    rows: target.length,
    features: featuresOf(columns),
    target: { task: "classification", schema, classes: schema.levels ?? [], labels: Int32Array.from(values) },
  };
}

export function numberTable(
  columns: Record<string, Cells>,
  target: readonly number[],
): Dataset<NumberTarget> {
  return {
    rows: target.length,
    features: featuresOf(columns),
    target: { task: "regression", ...featureOf("target", target) },
  };
}

/** The same rows, with these costs dealt to the classes in turn. A numeric target has no use for them. */
export function withCosts(data: Dataset, dealt: readonly number[] | undefined): Dataset {
  const { target } = data;
  if (!dealt || target.task === "regression") return data;
  const costs = target.classes.map((_, label) => dealt[label % dealt.length]);
  return { ...data, target: { ...target, costs } };
}

export function withWeights<Data extends Dataset>(data: Data, weights: ArrayLike<number>): Data {
  return { ...data, target: { ...data.target, weights: Float64Array.from(weights), weightColumn: "w" } };
}

/** Each row, so many times over. */
export function repeated<Data extends Dataset>(data: Data, times: readonly number[]): Data {
  const rows = Int32Array.from(times.flatMap((count, row) => new Array<number>(count).fill(row)));
  const features = data.features.map(({ schema, values }) => ({ schema, values: gather(values, rows) }));
  const { target } = data;
  const kept =
    target.task === "classification"
      ? { labels: rows.map((row) => target.labels[row]) }
      : { values: gather(target.values, rows) };
  return { ...data, rows: rows.length, features, target: { ...target, ...kept } };
}

export interface Shape {
  rows: number;
  classes?: number;
  levels?: number;
  /** The share of cells that are empty. */
  missingShare?: number;
}

/** A noisy score that depends on a smooth number, a heavily tied one and a category, but not on `noise`. */
function randomColumns(
  random: Random,
  { rows, levels = 5, missingShare = 0.1 }: Shape,
): [Record<string, Cells>, number[]] {
  const draw = (cell: () => number): number[] => Array.from({ length: rows }, cell);
  const withMissing = (cells: Cells): Cells => cells.map((cell) => (random() < missingShare ? null : cell));
  const smooth = draw(random);
  const tied = draw(() => randomIndex(random, 4));
  const kind = draw(() => randomIndex(random, levels));
  const effects = Array.from({ length: levels }, random);
  const columns = {
    smooth: withMissing(smooth),
    tied: withMissing(tied),
    kind: withMissing(kind.map((code) => `level ${code}`)),
    noise: draw(random),
  };
  return [columns, smooth.map((value, row) => (value + tied[row] / 4 + effects[kind[row]] + random()) / 4)];
}

export function randomClassTable(seed: number, shape: Shape): Dataset<ClassTarget> {
  const [columns, scores] = randomColumns(seededRandom(seed), shape);
  const ascending = scores.toSorted((a, b) => a - b);
  const { classes = 2, rows } = shape;
  const bounds = Array.from(
    { length: classes },
    (_, label) => ascending[Math.floor((label * rows) / classes)],
  );
  return classTable(
    columns,
    scores.map((score) => `class ${bounds.findLastIndex((bound) => bound <= score)}`),
  );
}

export function randomNumberTable(seed: number, shape: Shape): Dataset<NumberTarget> {
  return numberTable(...randomColumns(seededRandom(seed), shape));
}
