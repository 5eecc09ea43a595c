import { joined } from "../../../core/joined.ts";
import { type Random, shuffle } from "../../../core/random.ts";
import type { Binned } from "../bins.ts";
import { kernels } from "../kernels/compiled.ts";
import { LEAVES } from "../kernels/step.ts";

const MEMBERS = 5;
const MAX_ROUNDS = 40;
/** Boosting ends after this many rounds without a better held-out loss. */
const PATIENCE = 4;
const ROW_SHARE = 0.7;
const COLUMN_SHARE = 0.7;

export interface Boosted {
  /** The share of the labels' variance that it explains on rows it has not seen. */
  skill: number;
  /** `[row][class]` probabilities. */
  predict(others: Binned): Float64Array;
}

interface Member {
  fitted: number[];
  held: number[];
  /** `[row][class]` */
  residuals: Float64Array;
}

/**
 * Least-squares boosting of small trees on one-hot labels. Each member leaves out a different fold, which
 * says when to stop and how good the model is. Their mean is smoother than any one of them.
 */
export function boost(binned: Binned, labels: Uint16Array, classCount: number, random: Random): Boosted {
  const prior = new Float64Array(classCount);
  for (const label of labels) prior[label] += 1 / labels.length;
  const order = shuffle(Array.from(labels.keys()), random).sort((a, b) => labels[a] - labels[b]);
  const members: Member[] = Array.from({ length: MEMBERS }, (_, fold) => ({
    fitted: order.filter((_, i) => i % MEMBERS !== fold),
    held: order.filter((_, i) => i % MEMBERS === fold),
    residuals: new Float64Array(labels.length * classCount).map(
      (_, i) => Number(labels[Math.floor(i / classCount)] === i % classCount) - prior[i % classCount],
    ),
  }));
  const heldOutLoss = (): number => {
    let loss = 0;
    for (const { held, residuals } of members) {
      for (const row of held) {
        for (let i = row * classCount; i < (row + 1) * classCount; i++) loss += residuals[i] ** 2;
      }
    }
    return loss;
  };

  const { slots, columns } = binned;
  const steps: Float64Array[] = [];
  const initialLoss = heldOutLoss();
  let best = { rounds: 0, loss: initialLoss };
  for (let rounds = 1; rounds <= Math.min(MAX_ROUNDS, best.rounds + PATIENCE); rounds++) {
    for (const member of members) {
      const sample = new Int32Array(member.fitted.filter(() => random() < ROW_SHARE));
      const allowed = new Uint8Array((LEAVES - 1) * columns).map(() => Number(random() <= COLUMN_SHARE));
      const step = kernels.fitStep(slots, columns, member.residuals, classCount, sample, allowed);
      member.residuals = kernels.applySteps(step, -1, slots, columns, member.residuals, classCount);
      steps.push(step);
    }
    const loss = heldOutLoss();
    if (loss < best.loss - 1e-3 * initialLoss) best = { rounds, loss };
  }
  steps.length = Math.max(1, best.rounds) * MEMBERS;

  return {
    skill: initialLoss > 0 ? 1 - best.loss / initialLoss : 0,
    predict(others) {
      const priors = new Float64Array(others.rows * classCount).map((_, i) => prior[i % classCount]);
      const all = joined(Float64Array, steps);
      const sums = kernels.applySteps(all, 1 / MEMBERS, others.slots, columns, priors, classCount);
      return toProbabilities(sums, classCount);
    },
  };
}

function toProbabilities(sums: Float64Array, classCount: number): Float64Array {
  for (let first = 0; first < sums.length; first += classCount) {
    let total = 0;
    for (let i = first; i < first + classCount; i++) {
      sums[i] = Math.max(0, sums[i]);
      total += sums[i];
    }
    for (let i = first; i < first + classCount; i++) sums[i] /= total;
  }
  return sums;
}
