import { atOnce } from "../../../core/pacer.ts";
import { type Random, randomIndex } from "../../../core/random.ts";
import type { Dataset, Feature } from "../../../table/dataset.ts";
import { featureLookup } from "../../../tree/route.ts";
import { type Binned, type Lookup, placeRows } from "../bins.ts";
import { kernels } from "../kernels/compiled.ts";
import { type Outcomes, outcomesOf } from "../outcomes.ts";
import { shortlistColumns } from "../shortlist.ts";

const NEIGHBOURS = 8;

/** The rows that a teacher learns from, in the bins of their most promising columns. */
export interface Lesson extends Binned {
  sample: Dataset;
  outcomes: Outcomes;
  features: Feature[];
}

export function lessonFrom(sample: Dataset): Lesson {
  const outcomes = outcomesOf(sample.target);
  const scans = atOnce(shortlistColumns(sample.features, { outcomes, canPair: true, minLeaf: 1 }));
  const { slots } =
    scans.length > 0 ? placeRows(scans, featureLookup(sample.features)) : { slots: new Uint8Array() };
  const features = scans.map(({ axis }) => axis.feature);
  return { sample, outcomes, features, slots, rows: sample.rows, columns: scans.length };
}

/** Each synthetic row takes every value from a random near neighbour of one real row, so that columns stay correlated. */
export function synthesise(lesson: Lesson, count: number, random: Random): Binned & { lookup: Lookup } {
  const { sample, features, rows, columns } = lesson;
  const near = Math.min(NEIGHBOURS, rows);
  const neighbours = kernels.nearestRows(lesson.slots, rows, near);
  const slots = new Uint8Array(count * columns);
  const donors = features.map((_, column) => {
    const from = new Int32Array(count);
    for (let row = 0; row < count; row++) {
      from[row] = neighbours[(row % rows) * near + randomIndex(random, near)];
      slots[row * columns + column] = lesson.slots[from[row] * columns + column];
    }
    return from;
  });

  const sourceOf = featureLookup(sample.features);
  const made = new Map<string, Feature>();
  function make(column: string): Feature {
    const source = sourceOf(column);
    const from = donors[features.indexOf(source)];
    const values = new Float64Array(count);
    for (let row = 0; row < count; row++) values[row] = source.values[from?.[row] ?? row % rows];
    const feature = { schema: source.schema, values };
    made.set(column, feature);
    return feature;
  }
  return { rows: count, columns, slots, lookup: (column) => made.get(column) ?? make(column) };
}
