import { gaussian, type Random, randomIndex } from "../../src/core/random.ts";
import type { ClassTarget, Dataset } from "../../src/table/dataset.ts";
import { labelled } from "./columns.ts";
import { between, filled, oneOf } from "./draw.ts";
import { columnCount } from "./generate.ts";

/** Yes/no columns, as in a survey or a list of symptoms. Each is a noisy test of one class, and some err together. */
export function answersTask(random: Random, rows: number): Dataset<ClassTarget> {
  const classes = oneOf(random, [2, 2, 2, 3, 4, 6]);
  const labels = Int32Array.from({ length: rows }, () => randomIndex(random, classes));
  const confusions = Array.from({ length: 1 + randomIndex(random, 5) }, () =>
    filled(rows, () => gaussian(random)),
  );
  const [mostSkill, bias] = [between(random, 0.7, 4), between(random, 0.3, 2)];
  const columns = Array.from({ length: columnCount(random) }, () => {
    const [asked, confusion] = [randomIndex(random, classes), oneOf(random, confusions)];
    const [skill, eagerness] = [between(random, 0, mostSkill), bias * gaussian(random)];
    const belief = (row: number): number =>
      skill * (Number(labels[row] === asked) - 0.5) + eagerness + 0.7 * (confusion[row] + gaussian(random));
    return { values: filled(rows, (row) => Number(belief(row) > 0)) };
  });
  return labelled(columns, labels, classes);
}
