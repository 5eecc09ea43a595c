import { sum } from "../../src/core/sum.ts";
import { placeRows } from "../../src/learners/metatree/bins.ts";
import type { Evidence } from "../../src/learners/metatree/evidence.ts";
import { ACCURACY_WEIGHT } from "../../src/learners/metatree/kernels/plan.ts";
import { BINS } from "../../src/learners/metatree/kernels/rows.ts";
import { outcomesOf } from "../../src/learners/metatree/outcomes.ts";
import type { SubtreePlan } from "../../src/learners/metatree/plan.ts";
import { indexOfGreatest, splitAt } from "../../src/learners/metatree/scan.ts";
import { withFitWeights } from "../../src/learners/metatree/weights.ts";
import { allRows, type ClassTarget, type Dataset, type NumberTarget } from "../../src/table/dataset.ts";
import { countClasses } from "../../src/tree/assemble.ts";
import { featureLookup, partitionRows, routerFor } from "../../src/tree/route.ts";

/** The part of a value that is the mean over all depths, so that of two equal trees the smaller wins. */
const RUNNING_SHARE = 0.05;

/** Some of a node's training rows, and the held-out ones that go the same way. */
type Rows = Int32Array[];

/** A leaf's score on its held-out rows, as a share of all that reach the node. */
type LeafScore = (rows: Rows) => number;

/**
 * What the network is trained to predict. Each candidate's plan is made a tree on the training rows, and scored
 * on rows that the evidence never saw.
 */
export function heldOutValues(
  { columns, channels }: Evidence,
  train: Dataset,
  heldOut: Dataset,
): { cuts: number[][]; stop: number } {
  const levelShare = RUNNING_SHARE / channels.depthLeft;
  const scans = columns.map(({ scan }) => scan);
  const lookups = [train, heldOut].map(({ features }) => featureLookup(features));
  const slots = lookups.map((lookup) => placeRows(scans, lookup).slots);
  const everyRow = (): Rows => [allRows(train.rows), allRows(heldOut.rows)];
  const scoreOf =
    train.target.task === "classification"
      ? classScore(
          ...([train, heldOut].map((data) => withFitWeights(data).target) as [ClassTarget, ClassTarget]),
        )
      : numberScore(train.target, heldOut.target as NumberTarget);

  function valueOfSides(plan: SubtreePlan, parts: Int32Array[][], level: number): number {
    const [left, right] = (plan.children as SubtreePlan[]).map((child, side) =>
      valueOfPlan(
        child,
        parts.map((sides) => sides[side]),
        level + 1,
      ),
    );
    return left + right;
  }

  function valueOfPlan(plan: SubtreePlan, rows: Rows, level: number): number {
    if (!plan.children) return scoreOf(rows) * (1 - (level - 1) * levelShare);
    const column = Math.floor(plan.slot / BINS);
    const parts = rows.map((listed, set) =>
      partitionRows(listed, (row) => Number(slots[set][row * scans.length + column] > plan.slot), 2),
    );
    return scoreOf(rows) * levelShare + valueOfSides(plan, parts, level);
  }

  const cuts = columns.map(({ scan, cuts }) =>
    cuts.map(({ index, plan }) => {
      const split = splitAt(scan, index);
      const parts = everyRow().map((rows, set) => partitionRows(rows, routerFor(split, lookups[set]), 2));
      return valueOfSides(plan, parts, 0);
    }),
  );
  return { cuts, stop: scoreOf(everyRow()) };
}

/** Three parts accuracy to one part Brier score, by the rows' weights. */
function classScore(train: ClassTarget, heldOut: ClassTarget): LeafScore {
  const classCount = train.classes.length;
  const whole = sum(countClasses(heldOut, allRows(heldOut.labels.length)));
  return ([own, others]) => {
    const [seen, unseen] = [countClasses(train, own), countClasses(heldOut, others)];
    // One more row, spread over the classes, keeps a small leaf from certainty.
    const rowWeight = sum(seen) / own.length;
    const weight = sum(unseen);
    let brier = 0;
    for (let label = 0; label < classCount; label++) {
      const share = (seen[label] / rowWeight + 1 / classCount) / (own.length + 1);
      brier += share * (2 * unseen[label] - share * weight);
    }
    return (ACCURACY_WEIGHT * unseen[indexOfGreatest(seen)] + (1 - ACCURACY_WEIGHT) * brier) / whole;
  };
}

/** The squared error saved on the training mean's, as a share of that: about half of R². */
function numberScore(train: NumberTarget, heldOut: NumberTarget): LeafScore {
  const { centre, scale } = outcomesOf(train);
  const offsets = ({ values }: NumberTarget, rows: Int32Array): number => {
    let total = 0;
    for (let i = 0; i < rows.length; i++) total += values[rows[i]] - centre;
    return total;
  };
  // The training rows' variance is counted too, so that a few held-out rows that agree cannot inflate a value.
  const whole = heldOut.values.reduce((total, value) => total + (value - centre) ** 2 + 0.5 * scale ** 2, 0);
  return ([own, others]) => {
    const mean = offsets(train, own) / own.length;
    return (mean * (2 * offsets(heldOut, others) - mean * others.length)) / whole;
  };
}
