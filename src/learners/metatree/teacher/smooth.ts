import type { Random } from "../../../core/random.ts";
import { sum } from "../../../core/sum.ts";
import { allRows, type Dataset } from "../../../table/dataset.ts";
import { countClasses } from "../../../tree/assemble.ts";
import { featureLookup } from "../../../tree/route.ts";
import { LARGE_NODE } from "../effort.ts";
import { isMixed } from "../outcomes.ts";
import { sampleByCost } from "../sample.ts";
import { planFor } from "./plan.ts";
import { type Labelled, poolRows } from "./pool.ts";
import { fitProcess } from "./process.ts";
import { type Lesson, lessonFrom, synthesise } from "./synthesise.ts";
import type { Teacher } from "./teacher.ts";

const SAMPLE_ROWS = 512;
/** Past either of these a teacher is not worth its time, and plans are made on the real rows alone. */
const MOST = { rows: LARGE_NODE, classes: 32 };
/** What all the synthetic rows count as: so many real ones for each that the table has, up to a limit. */
const WORTH = { perRow: 6, most: 1536 };

/** A Gaussian process labels the synthetic rows, and each cut is rated by the best subtree found below it. */
export function teachSmoothly(data: Dataset, count: number, random: Random): Teacher {
  const lesson =
    count > 0 && data.rows <= MOST.rows ? lessonFrom(sampleByCost(data, SAMPLE_ROWS, random)) : undefined;
  const isWorthIt =
    lesson &&
    lesson.columns > 0 &&
    isMixed(lesson.outcomes) &&
    lesson.outcomes.weights.length <= MOST.classes;
  if (!isWorthIt) {
    return {
      rows: 0,
      lookup: featureLookup(data.features),
      visit: (site) => planFor(site, poolRows(site), 0),
    };
  }

  const { skill, predict } = fitProcess(lesson, random);
  const { slots, lookup } = synthesise(lesson, count, random);
  const worth = Math.min(WORTH.perRow * data.rows, WORTH.most) / count;
  const predictions = predict(slots);
  if (data.target.task === "classification") toShares(predictions, sampledShares(data, lesson));
  const labelled: Labelled = { lookup, predictions, worth, outcomes: lesson.outcomes };
  return { rows: count, lookup, visit: (site) => planFor(site, poolRows(site, labelled), skill) };
}

/** Each class's share of the table, over its share of a sample that favours the dear ones. */
function sampledShares(data: Dataset, { sample, outcomes }: Lesson): number[] {
  const [whole, sampled] = [data, sample].map(({ target, rows }) =>
    target.task === "classification" ? countClasses(target, allRows(rows)).map((count) => count / rows) : [],
  );
  return outcomes.original.map((label) => whole[label] / sampled[label]);
}

/** Makes each row's predictions probabilities, in place, and multiplies them by their classes' factors. */
function toShares(predictions: Float64Array, factors: number[]): void {
  for (let first = 0; first < predictions.length; first += factors.length) {
    const row = predictions.subarray(first, first + factors.length);
    for (let k = 0; k < row.length; k++) row[k] = Math.max(0, row[k]);
    const total = sum(row);
    for (let k = 0; k < row.length; k++) row[k] *= factors[k] / total;
  }
}
