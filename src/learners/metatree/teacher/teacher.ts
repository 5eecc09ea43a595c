import type { Random } from "../../../core/random.ts";
import { allRows, type ClassTarget, type Dataset } from "../../../table/dataset.ts";
import { countClasses } from "../../../tree/assemble.ts";
import { LARGE_NODE } from "../effort.ts";
import type { Guide } from "../guide.ts";
import type { Teacher } from "../node.ts";
import { impurityOf, type Outcomes } from "../outcomes.ts";
import { sampleByWeight } from "../weights.ts";
import { predict, trainingSetOf } from "./process.ts";
import { synthesise } from "./synthesise.ts";

/** The process learns from a sample of at most this many, since it costs their cube. */
const TEACHER_ROWS = 1024;
/** Past either of these a teacher is not worth its time, and plans are made on the real rows alone. */
const MOST = { rows: LARGE_NODE, classes: 32 };
/** What all the synthetic rows count as: so many real ones for each that the table has, up to a limit. */
const WORTH = { perRow: 8, most: 2048 };

export async function trainTeacher(
  data: Dataset,
  count: number,
  random: Random,
  guide: Pick<Guide, "teach">,
): Promise<Teacher | undefined> {
  if (count === 0 || data.rows > MOST.rows) return undefined;
  const training = trainingSetOf(sampleByWeight(data, TEACHER_ROWS, random));
  if (!training || training.outcomes.classes.length > MOST.classes) return undefined;

  const { outcomes } = training;
  const { slots, lookup, weights } = synthesise(training, count, random);
  const { predictions, variance } = predict(training, await guide.teach(training), slots);
  if (data.target.task === "classification") toMasses(predictions, classFactors(data.target, outcomes));
  const worth = Math.min(WORTH.perRow * data.rows, WORTH.most) / count;
  return {
    rows: allRows(count),
    lookup,
    weights,
    predictions,
    outcomes,
    worth,
    skill: variance / impurityOf(outcomes),
  };
}

/** Each class's share of the table's weight, over its share of the sample's rows. */
function classFactors(target: ClassTarget, { classes, sums }: Outcomes): number[] {
  const masses = countClasses(target, allRows(target.labels.length));
  return classes.map((label, k) => masses[label] / target.labels.length / (sums[1 + k] / sums[0]));
}

/** Makes each row's predictions probabilities, in place, and multiplies them by their classes' factors. */
function toMasses(predictions: Float32Array, factors: number[]): void {
  for (let first = 0; first < predictions.length; first += factors.length) {
    let total = 0;
    for (let i = first; i < first + factors.length; i++) total += Math.max(0, predictions[i]);
    for (let k = 0; k < factors.length; k++) {
      predictions[first + k] = (Math.max(0, predictions[first + k]) * factors[k]) / total;
    }
  }
}
