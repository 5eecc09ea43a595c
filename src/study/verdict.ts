import type { Contrast } from "../evaluate/contrasts.ts";

/** Which tree to use. Learners are named by their positions in the contrasts. */
export interface Verdict {
  /** The learner with the best mean score. */
  leader: number;
  /** The one to use: the leader, or a smaller tree that does as well. */
  choice: number;
  /** The learners that the leader is not clearly ahead of, best first. */
  close: number[];
  /** Those that it is clearly ahead of, best first. */
  behind: number[];
  beatsBaseline: boolean;
}

/** Means that differ by less than this share of the baseline's lead differ only by rounding. */
const ROUNDING = 1e-9;

/**
 * `leaves` has one entry for each learner, and `contrasts` one more, the baseline, at the end.
 * Not being clearly behind is too weak a reason to be chosen, so a smaller tree must also be within
 * one standard error of the leader, as in the rule of Breiman, Friedman, Olshen and Stone (1984).
 */
export function reachVerdict(contrasts: Contrast[][], leaves: number[]): Verdict {
  const baseline = leaves.length;
  const bestFirst = (a: number, b: number): number => {
    const { lead } = contrasts[b][a];
    return Math.abs(lead) > ROUNDING * Math.abs(contrasts[b][baseline].lead) ? lead : leaves[a] - leaves[b];
  };
  const [leader, ...rest] = [...leaves.keys()].sort(bestFirst);
  const against = contrasts[leader];
  const close = rest.filter((rival) => !against[rival].isReal);
  const asGood = close.filter(
    (rival) => against[rival].lead <= against[rival].error && beats(contrasts[rival][baseline]),
  );
  return {
    leader,
    choice: asGood.reduce((smallest, rival) => (leaves[rival] < leaves[smallest] ? rival : smallest), leader),
    close,
    behind: rest.filter((rival) => against[rival].isReal),
    beatsBaseline: beats(against[baseline]),
  };
}

function beats({ lead, isReal }: Contrast): boolean {
  return isReal && lead > 0;
}
