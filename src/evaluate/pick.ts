// Which learner to recommend, from the tests between them and from what each is known to do.
import type { RecordKind } from "../learners/learner.ts";
import { type Contrast, SIGNIFICANCE_LEVEL } from "./contrasts.ts";
import { isRmse, isShare, type ShownMetric } from "./metric-kinds.ts";
import { mean } from "./metrics.ts";

/** What is known of a learner apart from its folds. */
export interface Entrant {
  /** Its usual lead over CART, in points. */
  record: number;
  leaves: number;
  /** Its tree gives one answer for every row. */
  isConstant: boolean;
}

/** What the tests come to. Learners are named by their positions in the contrasts. */
export interface Recommendation {
  /** Best mean first, so the first is the leader. */
  order: number[];
  /** The one to use, if any really beats the baseline. */
  pick?: number;
  /** One with a smaller tree than the pick's, that does about as well. */
  alternative?: number;
  /** Failing a pick, the best of those that come close to one. */
  borderline?: number;
}

/** By how many points one learner's true lead over another varies from table to table. A leaf more or less moves a recall's score far. */
const SPREAD = { usual: 1.25, recall: 4 };
/** Means that differ by less than this many points differ only by rounding. */
const ROUNDING = 1e-7;

/** Which of a learner's records bears on this metric. */
export function recordKindOf(metric: ShownMetric): RecordKind {
  if (metric === "auc") return "ranking";
  if (metric === "recallAtShare") return "share";
  if (metric === "specificityAtRecall") return "recall";
  return isRmse(metric) ? "numbers" : "classes";
}

/** One point, in the score's units: a hundredth of all the rows, or for a loss, of the baseline's. */
export function pointOf(metric: ShownMetric, baseline: number): number {
  return (isShare(metric) ? 1 : baseline || 1) / 100;
}

/** `contrasts` has the entrants and then the baseline, whose mean score is `baseline`. */
export function choose(
  contrasts: Contrast[][],
  entrants: Entrant[],
  metric: ShownMetric,
  baseline: number,
): Recommendation {
  const point = pointOf(metric, baseline);
  const spread = SPREAD[recordKindOf(metric) === "recall" ? "recall" : "usual"];
  const overBaseline = entrants.map((_, learner) => contrasts[learner][entrants.length]);
  const means = overBaseline.map(({ lead }) => lead / point);
  const bestFirst = (merits: number[]): number[] =>
    [...entrants.keys()].sort((a, b) =>
      Math.abs(merits[b] - merits[a]) > ROUNDING
        ? merits[b] - merits[a]
        : entrants[b].record - entrants[a].record || entrants[a].leaves - entrants[b].leaves,
    );
  const order = bestFirst(means);
  const hopeful = bestFirst(shrunk(means, entrants, spread, noiseOf(contrasts) / point)).filter(
    (learner) => means[learner] > 0 && !entrants[learner].isConstant,
  );

  // Each learner is another chance to find a lead in noise, so all but the most hopeful share one chance.
  const hasSignal = hopeful.some(
    (learner, place) => overBaseline[learner].p < SIGNIFICANCE_LEVEL / (place === 0 ? 1 : entrants.length),
  );
  if (!hasSignal) {
    const isClose = ({ isSignificant, isBorderline }: Contrast): boolean => isSignificant || isBorderline;
    return { order, borderline: hopeful.find((learner) => isClose(overBaseline[learner])) };
  }

  const proved = hopeful.filter((learner) => overBaseline[learner].isSignificant);
  const isBehind = ({ lead, isSignificant }: Contrast): boolean => isSignificant && lead < 0;
  const unbeaten = proved.filter((learner) => !proved.some((rival) => isBehind(contrasts[learner][rival])));
  const [pick] = unbeaten;
  // "About as well" is the one-standard-error rule of Breiman, Friedman, Olshen and Stone (1984).
  const [alternative] = unbeaten
    .filter((rival) => entrants[rival].leaves < entrants[pick].leaves)
    .filter((rival) => contrasts[pick][rival].lead <= contrasts[pick][rival].error)
    .sort((a, b) => entrants[a].leaves - entrants[b].leaves);
  return { order, pick, alternative };
}

/**
 * The best of several noisy means is mostly the luckiest. So each is drawn towards its learner's record, and the
 * further the less the folds can tell the learners apart. See Efron and Morris, "Stein's Paradox in Statistics" (1977).
 */
function shrunk(means: number[], entrants: Entrant[], spread: number, noise: number): number[] {
  const trust = spread ** 2 / (spread ** 2 + noise ** 2);
  return entrants.map(({ record }, learner) => trust * means[learner] + (1 - trust) * record);
}

/** The typical standard error between two learners. */
function noiseOf(contrasts: Contrast[][]): number {
  const pairs = contrasts.slice(0, -1).flatMap((against, learner) => against.slice(0, learner));
  return pairs.length > 0 ? Math.sqrt(mean(pairs.map(({ error }) => error ** 2))) : 0;
}
