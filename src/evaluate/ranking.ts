import type { Contrast } from "./contrasts.ts";

/** What the tests come to. Learners are named by their positions in the contrasts. */
export interface LearnerRanking {
  /** Best mean first, so the first is the leader. Of equal means, the smaller tree comes first. */
  order: number[];
  /** The one to use, if any really beats the baseline. */
  pick?: number;
  /** Failing that, the best of those that come close to beating it. */
  borderline?: number;
}

/** Means that differ by less than this share of the baseline's lead differ only by rounding. */
const ROUNDING = 1e-9;

/**
 * `leaves` has one entry for each learner, and `contrasts` one more, the baseline, at the end.
 * Not being clearly behind is too weak a reason to be picked, so a smaller tree must also be within
 * one standard error of the best, as in the rule of Breiman, Friedman, Olshen and Stone (1984).
 */
export function rank(contrasts: Contrast[][], leaves: number[]): LearnerRanking {
  const overBaseline = (learner: number): Contrast => contrasts[learner][leaves.length];
  const order = [...leaves.keys()].sort((a, b) => {
    const { lead } = contrasts[b][a];
    return Math.abs(lead) > ROUNDING * Math.abs(overBaseline(b).lead) ? lead : leaves[a] - leaves[b];
  });
  const ahead = order.filter((learner) => overBaseline(learner).lead > 0);
  const proved = ahead.filter((learner) => overBaseline(learner).isSignificant);
  if (proved.length === 0)
    return { order, borderline: ahead.find((learner) => overBaseline(learner).isBorderline) };

  const against = contrasts[proved[0]];
  const asGood = proved.filter(
    (rival) => !against[rival].isSignificant && against[rival].lead <= against[rival].error,
  );
  return {
    order,
    pick: asGood.reduce((smallest, rival) => (leaves[rival] < leaves[smallest] ? rival : smallest)),
  };
}
