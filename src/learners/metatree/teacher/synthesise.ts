import { type Random, randomIndex } from "../../../core/random.ts";
import { remembered } from "../../../core/remembered.ts";
import { allRows, type Feature, gather } from "../../../table/dataset.ts";
import { type FeatureLookup, featureLookup } from "../../../tree/route.ts";
import type { TrainingSet } from "./process.ts";

/** The chance that a value is swapped. Most stay, so that the columns go together as they do in the real rows. */
const SWAPPED = 0.1;

interface SyntheticRows {
  slots: Uint16Array;
  lookup: FeatureLookup;
  weights: Float64Array;
}

/** Each synthetic row is a real one, and weighs as much, with a few of its values swapped for other rows'. */
export function synthesise(
  { node: { data }, axes, pool }: TrainingSet,
  count: number,
  random: Random,
): SyntheticRows {
  const originals = allRows(count).map((row) => row % data.rows);
  const columns = axes.length;
  const slots = new Uint16Array(count * columns);
  const donors = new Map<Feature, Int32Array>();
  for (const [column, { feature }] of axes.entries()) {
    const from = originals.slice();
    for (let row = 0; row < count; row++) {
      if (random() < SWAPPED) from[row] = randomIndex(random, data.rows);
      slots[row * columns + column] = pool.slots[from[row] * columns + column];
    }
    donors.set(feature, from);
  }
  const sourceOf = featureLookup(data.features);
  const synthetic = remembered(
    (source: Feature): Feature => ({
      schema: source.schema,
      values: gather(source.values, donors.get(source) ?? originals),
    }),
  );
  const { weights } = data.target;
  return {
    slots,
    weights: weights ? gather(weights, originals) : new Float64Array(),
    lookup: (column) => synthetic(sourceOf(column)),
  };
}
