import type { Random } from "../../../core/random.ts";
import type { Dataset } from "../../../table/dataset.ts";
import { Design } from "../../core/linear/design.ts";
import { Perturbation } from "../../core/linear/perturbation.ts";
import { planeOfSplit, splitOfPlane } from "../../core/linear/plane.ts";
import type { NodeStep } from "../reduced-problem.ts";
import type { Meter } from "./local-search.ts";

/** A plane is fitted to this many care points. */
const MOST_SEARCHED = 2000;
/** A row in a line search takes about as long as reading this many values. */
const WORK_PER_ROW = 3;

/** Proposes the hyperplane that OC1's perturbation climbs to from the fork's own split. */
export function perturbationStep({ features, rows }: Dataset, random: Random, meter: Meter): NodeStep {
  const design = new Design(features, rows);
  return async ({ split, care, signedWeights, penalty }, _, pacer) => {
    const positions = design.sample(care.length, MOST_SEARCHED);
    if (!split || design.width < 2 || positions.length === 0) return undefined;
    const amounts = new Float64Array(positions).map(
      (at) => (-signedWeights[at] * care.length) / positions.length,
    );
    const search = new Perturbation(design.matrixOf(positions.map((at) => care[at])), {
      slots: new Int32Array(positions.length),
      amounts,
      slotCount: 1,
      score: (left) => left[0],
      steepness: 1,
      penalty,
    });
    const plane = planeOfSplit(design, split);
    await pacer.finish(search.climb(plane, 0, random));
    meter.work += WORK_PER_ROW * search.work;
    const climbed = splitOfPlane(design, plane);
    return climbed && { split: climbed, isFlipped: false };
  };
}
