import { atOnce } from "../../../core/pacer.ts";
import { type Random, randomIndex } from "../../../core/random.ts";
import type { ClassTarget, Dataset, Feature } from "../../../table/dataset.ts";
import { binRows } from "../bins.ts";
import { kernels } from "../kernels/compiled.ts";
import { type NodeClasses, nodeClasses, sumOf, weighed } from "../node-classes.ts";
import { shortlistColumns } from "../shortlist.ts";
import { boost } from "./boost.ts";
import { sampleByCost } from "./sample.ts";

/** The teacher learns from at most this many rows. With more, a node's own rows say enough. */
const SAMPLE_ROWS = 1024;
/** Lighter classes are pooled into the last of these. */
const MAX_CLASSES = 12;
const NEIGHBOURS = 8;

/**
 * Rows synthesised from the whole training set, with class probabilities from a small boosted model.
 * They lend a node what the rows outside it know: which columns matter, and where the boundary runs.
 */
export interface Teacher {
  rows: number;
  classCount: number;
  /** `[row][class]`, each times its class's weight. */
  probabilities: Float64Array;
  skill: number;
  /** The synthetic rows' values in one column. */
  lookup(column: string): Feature;
}

export function synthesiseRows(data: Dataset<ClassTarget>, count: number, random: Random): Teacher {
  const sample = sampleByCost(data, SAMPLE_ROWS, random);
  const classes = nodeClasses(sample.target);
  const classCount = Math.min(classes.totals.length, MAX_CLASSES);
  const labels = classes.labels.map((label) => Math.min(label, classCount - 1));

  const scans = atOnce(shortlistColumns(sample.features, classes, { canPair: true, minLeaf: 1 }));
  const binned = binRows(scans, sample.rows);
  const { columns } = binned;
  const model = boost(binned, labels, classCount, random);

  // Each synthetic row takes every value from a random near neighbour of one real row, so that columns stay
  // correlated.
  const near = Math.min(NEIGHBOURS, sample.rows);
  const neighbours = kernels.nearestRows(binned.slots, sample.rows, near);
  const donors = Array.from({ length: columns }, () =>
    new Int32Array(count).map((_, row) => neighbours[(row % sample.rows) * near + randomIndex(random, near)]),
  );
  const slots = new Uint8Array(count * columns).map((_, cell) => {
    const column = cell % columns;
    return binned.slots[donors[column][Math.floor(cell / columns)] * columns + column];
  });

  const weights = pooledWeights(classes, classCount);
  const sources = new Map(sample.features.map((feature) => [feature.schema.name, feature]));
  const synthetic = new Map<string, Feature>();
  return {
    rows: count,
    classCount,
    probabilities: model
      .predict({ rows: count, columns, slots })
      .map((share, cell) => share * weights[cell % classCount]),
    skill: model.skill,
    lookup(column) {
      let feature = synthetic.get(column);
      if (!feature) {
        const source = sources.get(column) as Feature;
        const from = donors[scans.findIndex((scan) => scan.axis.feature === source)];
        const values = new Float64Array(count).map(
          (_, row) => source.values[from?.[row] ?? row % sample.rows],
        );
        feature = { schema: source.schema, values };
        synthetic.set(column, feature);
      }
      return feature;
    },
  };
}

/** The first `count` classes' weights, the last being the mean over all the rows pooled in it. */
function pooledWeights({ totals, weights }: NodeClasses, count: number): Float64Array {
  const pooled = weights.slice(0, count);
  const rows = totals.subarray(count - 1).reduce((sum, total) => sum + total, 0);
  pooled[count - 1] = sumOf(weighed(totals, weights).subarray(count - 1)) / rows;
  return pooled;
}
