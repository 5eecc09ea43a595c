import { sum } from "../../src/core/sum.ts";
import { isRanked } from "../../src/learners/core/weights.ts";
import { slotsOf } from "../../src/learners/metatree/axis.ts";
import { DEEPEST_PLAN } from "../../src/learners/metatree/effort.ts";
import { BINS } from "../../src/learners/metatree/kernels/rows.ts";
import { accuracyWeightOf } from "../../src/learners/metatree/leaf-budget.ts";
import { type Finalists, type SubtreePlan, sidesOf } from "../../src/learners/metatree/plan.ts";
import { keysIn } from "../../src/learners/metatree/pool.ts";
import { indexOfGreatest } from "../../src/learners/metatree/scan.ts";
import type { Survey } from "../../src/learners/metatree/survey.ts";
import type { ClassTarget, Dataset, NumberTarget } from "../../src/table/dataset.ts";
import { featureLookup } from "../../src/tree/route.ts";

/** The part of a value that is the mean over all depths, so that of two equal trees the smaller wins. */
const RUNNING_SHARE = 0.05;
/** A plan's root is node 1, and node `k` has the children `2k` and `2k + 1`. */
const NODES = 2 << DEEPEST_PLAN;

/** Some rows' count, their weight, and their mass in each class or their weighted offsets from the training mean. */
type Sums = Float64Array;

interface Leaf {
  seen: Sums;
  unseen: Sums;
}

/** A leaf's score on its held-out rows, as a share of all that reach the node. */
type LeafScore = (seen: Sums, unseen: Sums) => number;

/**
 * What the network is trained to predict, for each finalist and last for stopping. Each plan is made a tree on the
 * training rows, and scored on rows that the evidence never saw, which must have their fit weights.
 */
export function heldOutValues(survey: Survey, finalists: Finalists, heldOut: Dataset): number[] {
  const { data: train } = survey.node;
  const levelShare = RUNNING_SHARE / survey.evidence.node.depthLeft;
  const scoreOf =
    train.target.task === "classification"
      ? classScore(train.target, heldOut)
      : numberScore(survey, heldOut.target as NumberTarget);
  const [seen, unseen] = [train, heldOut].map((data) => sumsByNode(survey, finalists, data));

  const planValue = (plan: Pick<SubtreePlan, "children">, i: number): number => {
    const leaves: Leaf[] = [];
    const valueAt = ({ children }: Pick<SubtreePlan, "children">, node: number, level: number): number => {
      const own = scoreOf(seen(i, node), unseen(i, node));
      if (children) {
        const below = sum(children.map((child, side) => valueAt(child, 2 * node + side, level + 1)));
        return below + (level > 0 ? own * levelShare : 0);
      }
      leaves.push({ seen: seen(i, node), unseen: unseen(i, node) });
      return own * (1 - Math.max(level - 1, 0) * levelShare);
    };
    const value = valueAt(plan, 1, 0);
    return isRanked(train.target) ? value / 2 + concordance(leaves) : value;
  };
  return [...finalists.plans.map(planValue), planValue({}, 0)];
}

/**
 * The share of all held-out pairs that the leaves put in the right order, less the share in the wrong one. It is
 * what AUC gains. A Brier score alone would pass up a weak split, which orders its rows all the same.
 */
function concordance(leaves: Leaf[]): number {
  const riskOf = ({ seen }: Leaf): number => seen[3] / seen[1];
  let pairs = 0;
  for (const a of leaves) {
    for (const b of leaves) pairs += Math.sign(riskOf(a) - riskOf(b)) * a.unseen[3] * b.unseen[2];
  }
  return pairs / sum(leaves.map(({ unseen }) => unseen[1])) ** 2;
}

/** Sends a table's rows down every plan. */
function sumsByNode(
  survey: Survey,
  finalists: Finalists,
  { rows, features, target }: Dataset,
): (plan: number, node: number) => Sums {
  const { axes, outcomes } = survey;
  const keys = keysIn(axes, [featureLookup(features)]);
  const [slots, goRight] = [slotsOf(axes, keys), sidesOf(survey, finalists.slots, keys)];
  const weights = target.weights ?? new Float64Array(rows).fill(1);
  const [labels, amounts, width] =
    target.task === "classification"
      ? [target.labels, weights, 2 + target.classes.length]
      : [
          new Int32Array(rows),
          weights.map((weight, row) => weight * (target.values[row] - outcomes.centre)),
          3,
        ];

  const sums = finalists.plans.map((plan, i) => {
    const cuts = new Int32Array(NODES).fill(-1);
    const list = ({ slot, children }: SubtreePlan, node: number): void => {
      if (children) cuts[node] = slot;
      for (const [side, child] of children?.entries() ?? []) list(child, 2 * node + side);
    };
    list(plan, 1);
    const columns = cuts.map((slot) => slot / BINS);
    const own = new Float64Array(NODES * width);
    for (let row = 0; row < rows; row++) {
      let node = 2 + goRight[i * rows + row];
      while (cuts[node] >= 0) node = 2 * node + Number(slots[row * axes.length + columns[node]] > cuts[node]);
      own[node * width]++;
      own[node * width + 1] += weights[row];
      own[node * width + 2 + labels[row]] += amounts[row];
    }
    for (let node = NODES - 1; node > 1; node--) {
      for (let figure = 0; figure < width; figure++)
        own[(node >> 1) * width + figure] += own[node * width + figure];
    }
    return own;
  });
  return (plan, node) => sums[plan].subarray(node * width, (node + 1) * width);
}

/** Accuracy and Brier score, by the rows' weights. */
function classScore(train: ClassTarget, heldOut: Dataset): LeafScore {
  const classCount = train.classes.length;
  const accuracyWeight = accuracyWeightOf(train);
  const whole = heldOut.target.weights ? sum(heldOut.target.weights) : heldOut.rows;
  return (seen, unseen) => {
    const costs: number[] = [];
    let brier = 0;
    for (let label = 0; label < classCount; label++) {
      // One more row, spread over the classes, keeps a small leaf from certainty.
      const share = ((seen[0] * seen[2 + label]) / seen[1] + 1 / classCount) / (seen[0] + 1);
      brier += share * (2 * unseen[2 + label] - share * unseen[1]);
      costs.push(seen[2 + label] * (train.costs?.[label] ?? 1));
    }
    return (brier + accuracyWeight * (unseen[2 + indexOfGreatest(costs)] - brier)) / whole;
  };
}

/** The squared error saved on the training mean's, as a share of that: about half of R². */
function numberScore({ outcomes: { centre, scale } }: Survey, { values, weights }: NumberTarget): LeafScore {
  // The training rows' variance is counted too, so that a few held-out rows that agree cannot inflate a value.
  const whole = sum(
    values.map((value, row) => (weights?.[row] ?? 1) * ((value - centre) ** 2 + 0.5 * scale ** 2)),
  );
  return (seen, unseen) => {
    const mean = seen[2] / seen[1];
    return (mean * (2 * unseen[2] - mean * unseen[1])) / whole;
  };
}
