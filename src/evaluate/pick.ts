// Which learner to recommend, from the tests between them and from what each is known to do.
import { type Contrast, SIGNIFICANCE_LEVEL } from "./contrasts.ts";
import { isShare, type ShownMetric } from "./metric-kinds.ts";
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
export interface Choice {
  /** Best mean first, so the first is the leader. */
  order: number[];
  /** The one to use, if any really beats the baseline. */
  pick?: number;
  /** One with a smaller tree than the pick's, that does about as well. */
  alternative?: number;
  /** Failing a pick, the best of those that come close to one. */
  borderline?: number;
}

/** By how many points one learner's true lead over another varies from table to table. */
const SPREAD = 1.25;
/** Means that differ by less than this many points differ only by rounding. */
const ROUNDING = 1e-7;

/** One point, in the score's units: a hundredth of all the rows, or for a loss, of the baseline's. */
export function pointOf(metric: ShownMetric, baseline: number): number {
  return (isShare(metric) ? 1 : baseline || 1) / 100;
}

/** `contrasts` has the entrants and then the baseline. */
export function choose(contrasts: Contrast[][], entrants: Entrant[], point: number): Choice {
  const overBaseline = entrants.map((_, learner) => contrasts[learner][entrants.length]);
  const means = overBaseline.map(({ lead }) => lead / point);
  const bestFirst = (merits: number[]): number[] =>
    [...entrants.keys()].sort((a, b) =>
      Math.abs(merits[b] - merits[a]) > ROUNDING
        ? merits[b] - merits[a]
        : entrants[b].record - entrants[a].record || entrants[a].leaves - entrants[b].leaves,
    );
  const order = bestFirst(means);
  const hopeful = bestFirst(shrunk(means, contrasts, entrants, point)).filter(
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
function shrunk(means: number[], contrasts: Contrast[][], entrants: Entrant[], point: number): number[] {
  const errors = entrants.flatMap((_, learner) =>
    contrasts[learner].slice(0, learner).map(({ error }) => error),
  );
  const noise = errors.length > 0 ? mean(errors.map((error) => (error / point) ** 2)) : 0;
  const trust = SPREAD ** 2 / (SPREAD ** 2 + noise);
  return entrants.map(({ record }, learner) => trust * means[learner] + (1 - trust) * record);
}
