import { sum } from "../core/sum.ts";
import { type Dataset, type Feature, gather } from "../table/dataset.ts";
import { heaviest } from "../tree/counts.ts";
import { predictValues } from "../tree/outputs.ts";
import { usedColumns } from "../tree/shape.ts";
import type { Tree } from "../tree/tree.ts";
import { deviation, weightedMean } from "./metrics.ts";
import type { PlaneAxis, PlotPlane } from "./plane.ts";

/** What a tree predicts over a plane, as a grid. Cells are listed row by row, from the lowest. */
export interface Regions {
  xEdges: number[];
  yEdges: number[];
  /** The class that the tree gives most often, or the mean of the numbers that it gives. */
  predicted: Float64Array;
  /** How often it gives that class. For regression, 1 less the numbers' deviation, as a share of the target's. */
  share: Float64Array;
  /** The tree's columns that are not on the plane. */
  otherColumns: string[];
}

const FINEST_STEPS = 48;
const FEWEST_WITNESSES = 7;
const DEVIATIONS_IN_RANGE = 4;
/** Even the most varied region keeps a trace of its colour. */
const LEAST_SHARE = 0.1;

/**
 * Each cell is put to the tree once for each plotted row in or near it, with that row's other values, and
 * the answers are pooled by weight. Rows from the whole table, as in partial dependence, would make up combinations
 * that never occur, and colour a region against its own dots. A tree with no other column is mapped exactly.
 */
export function regionsOf(tree: Tree, data: Dataset, plane: PlotPlane): Regions {
  const { x, y } = plane;
  const [xEdges, yEdges] = [edgesAlong(x, tree), edgesAlong(y, tree)];
  const used = usedColumns(tree);
  const others = data.features.filter(
    ({ schema: { name } }) => used.has(name) && name !== x.column && name !== y.column,
  );
  const witnesses =
    others.length > 0 && plane.points.length > 0 ? witnessFinder(plane, xEdges, yEdges) : () => [0];
  const cells = yEdges
    .slice(1)
    .flatMap((_, up) => xEdges.slice(1).map((_, across) => ({ across, up, rows: witnesses(across, up) })));

  const rows = Int32Array.from(cells.flatMap((cell) => cell.rows));
  const stepsAlong = (side: "across" | "up"): number[] =>
    cells.flatMap((cell) => cell.rows.map(() => cell[side]));
  const features = [
    middlesOf(x, xEdges, stepsAlong("across")),
    middlesOf(y, yEdges, stepsAlong("up")),
    ...others.map(({ schema, values }) => ({ schema, values: gather(values, rows) })),
  ];
  const answers = predictValues(tree, features, rows.length);
  const [low, high] = plane.targetRange ?? [0, 0];
  let next = 0;
  const [predicted, share] = [new Float64Array(cells.length), new Float64Array(cells.length)];
  for (const [place, cell] of cells.entries()) {
    const values = cell.rows.map(() => answers[next++]);
    const weights = cell.rows.map((row) => data.target.weights?.[row] ?? 1);
    if (tree.task === "classification") [predicted[place], share[place]] = commonest(values, weights);
    else {
      const spread = deviation(values, weights) / ((high - low) / DEVIATIONS_IN_RANGE) || 0;
      predicted[place] = weightedMean(values, weights);
      share[place] = Math.max(LEAST_SHARE, 1 - spread);
    }
  }
  return { xEdges, yEdges, predicted, share, otherColumns: others.map(({ schema }) => schema.name) };
}

/** Gives the plotted rows in a cell, or where it has too few, the nearest. */
function witnessFinder(
  { x, y, points }: PlotPlane,
  xEdges: number[],
  yEdges: number[],
): (across: number, up: number) => number[] {
  const distancesAlong = ({ low, high }: PlaneAxis, edges: number[], side: "x" | "y"): number[][] =>
    edges
      .slice(1)
      .map((end, step) =>
        points.map(
          (point) =>
            Math.max(0, edges[step] / 2 - point[side] / 2, point[side] / 2 - end / 2) / (high / 2 - low / 2),
        ),
      );
  const [xDistances, yDistances] = [distancesAlong(x, xEdges, "x"), distancesAlong(y, yEdges, "y")];
  const distances = new Float64Array(points.length);
  return (across, up) => {
    for (let i = 0; i < distances.length; i++)
      distances[i] = xDistances[across][i] ** 2 + yDistances[up][i] ** 2;
    const reach = distances.toSorted()[Math.min(FEWEST_WITNESSES, points.length) - 1];
    return points.filter((_, i) => distances[i] <= reach).map(({ row }) => row);
  };
}

/** The tree's own cuts where it has only a few, so that borders fall exactly on them; else even steps. */
function edgesAlong({ column, low, high, levels }: PlaneAxis, tree: Tree): number[] {
  if (levels) return Array.from({ length: high + 1 }, (_, edge) => edge);
  const cuts = new Set<number>();
  let isSloped = false;
  for (const { split, linear } of tree.nodes) {
    if (split?.kind === "threshold" && split.column === column) cuts.add(split.threshold);
    const terms = split?.kind === "oblique" ? split.terms : linear?.terms;
    isSloped ||= terms?.some((term) => term.column === column) ?? false;
  }
  const inView = [...cuts].filter((cut) => cut > low && cut < high).sort((a, b) => a - b);
  if (!isSloped && inView.length < FINEST_STEPS) return [low, ...inView, high];
  return Array.from(
    { length: FINEST_STEPS + 1 },
    (_, step) => low * (1 - step / FINEST_STEPS) + high * (step / FINEST_STEPS),
  );
}

/** The column's value in the middle of each of the given steps. */
function middlesOf({ column, type, levels }: PlaneAxis, edges: number[], steps: number[]): Feature {
  const values = Float64Array.from(steps, (step) => {
    if (levels) return step < levels.length ? step : NaN;
    return edges[step] / 2 + edges[step + 1] / 2;
  });
  return { schema: { name: column, type, levels }, values };
}

function commonest(labels: number[], weights: number[]): [label: number, share: number] {
  const votes = new Map<number, number>();
  for (const [place, label] of labels.entries()) votes.set(label, (votes.get(label) ?? 0) + weights[place]);
  const [label, weight] = [...votes][heaviest([...votes.values()])];
  return [label, weight / sum(weights)];
}
