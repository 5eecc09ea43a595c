import { expect, test } from "vitest";
import { gaussian, seededRandom } from "../core/random.ts";
import { contrastAll, correctedPairedTest } from "./contrasts.ts";
import { mean } from "./metrics.ts";
import { choose } from "./pick.ts";

const DESIGN = { metric: "accuracy", testedRows: 1000, testToTrain: 0.25 };

/** Scores on 25 folds with exactly these means. The last is the baseline's. */
function scoresAround(means, noise = 0.01) {
  const random = seededRandom(1);
  return means.map((centre) => {
    const wobble = Array.from({ length: 25 }, () => noise * gaussian(random));
    return wobble.map((offset) => centre + offset - mean(wobble));
  });
}

/** An entrant is its leaves, or some of its traits. */
const rank = (contrasts, entrants) =>
  choose(
    contrasts,
    entrants.map((each) => ({
      record: 0,
      leaves: 4,
      ...(typeof each === "number" ? { leaves: each } : each),
    })),
    "accuracy",
    0.5,
  );
const rankingOf = (means, entrants, { metric = "accuracy", noise } = {}) =>
  rank(contrastAll(scoresAround(means, noise), { ...DESIGN, metric }), entrants);

test("a wide lead is picked", () => {
  expect(rankingOf([0.8, 0.9, 0.82, 0.5], [3, 4, 4])).toEqual({ order: [1, 2, 0], pick: 1 });
});

test("for regression the lowest error leads", () => {
  expect(rankingOf([0.8, 0.9, 1.5], [4, 4], { metric: "rmse" })).toEqual({ order: [0, 1], pick: 0 });
});

test("the test against the baseline is the same among twelve learners as alone", () => {
  const scores = scoresAround([...new Array(12).fill(0.52), 0.5]);
  const alone = contrastAll([scores[0], scores[12]], DESIGN)[0][1];
  expect(alone.isSignificant).toBe(true);
  expect(contrastAll(scores, DESIGN)[0][12]).toEqual(alone);
});

test("a steady learner is picked although the leader is too uneven to beat the baseline", () => {
  const scores = [...scoresAround([0.56], 0.2), ...scoresAround([0.55, 0.5])];
  expect(rank(contrastAll(scores, DESIGN), [4, 4])).toEqual({ order: [0, 1], pick: 1 });
});

test("a lead that just misses is borderline, and not a pick", () => {
  expect(rankingOf([0.512, 0.5], [4])).toEqual({ order: [0], borderline: 0 });
});

test("to be ahead of an unlucky baseline is nothing, if a coin does as well", () => {
  const scores = scoresAround([0.502, 0.44]);
  expect(contrastAll(scores, DESIGN)[0][1].isSignificant).toBe(true);
  expect(contrastAll(scores, { ...DESIGN, chance: 0.5 })[0][1]).toMatchObject({
    isSignificant: false,
    isBorderline: false,
  });
});

test("a smaller tree within one standard error is the alternative, and not the pick", () => {
  expect(rankingOf([0.9, 0.898, 0.5], [4, 3])).toEqual({ order: [0, 1], pick: 0, alternative: 1 });
  expect(rankingOf([0.9, 0.888, 0.5], [4, 3])).toEqual({ order: [0, 1], pick: 0 });
});

test("a record counts for as much as the folds leave in doubt", () => {
  const pickOf = (lead, noise) => rankingOf([0.85, 0.85 + lead, 0.5], [{ record: 2 }, {}], { noise }).pick;
  expect(pickOf(0.02, 0.03)).toBe(0);
  expect(pickOf(0.02, 0.005)).toBe(1);
  expect(pickOf(0.06, 0.03)).toBe(1);
});

test("no record saves a learner that is really behind", () => {
  expect(rankingOf([0.85, 0.9, 0.5], [{ record: 50 }, {}]).pick).toBe(1);
});

test("a tree with one answer is neither the pick nor the alternative", () => {
  const constant = { leaves: 1, isConstant: true };
  expect(rankingOf([0.9, 0.899, 0.5], [constant, 4])).toEqual({ order: [0, 1], pick: 1 });
  expect(rankingOf([0.899, 0.9, 0.5], [constant, 4])).toEqual({ order: [1, 0], pick: 1 });
  expect(rankingOf([0.9, 0.5], [constant])).toEqual({ order: [0] });
});

test("over many tables the pick is nearer the truly best than the leader or the favourite is", () => {
  const random = seededRandom(2);
  const records = [2, 0, 0.2, 0, 0.5, 0.7];
  const gains = { overLeader: 0, overFavourite: 0 };
  for (let table = 0; table < 500; table++) {
    const truths = records.map((record) => 0.8 + 0.01 * (record + 0.9 * gaussian(random)));
    const noise = 0.005 + 0.03 * random();
    const scores = [...truths, 0.3].map((truth) => {
      const luck = Math.sqrt(DESIGN.testToTrain) * gaussian(random);
      return Array.from({ length: 25 }, () => truth + noise * (luck + gaussian(random)));
    });
    const entrants = records.map((record) => ({ record }));
    const { order, pick } = rank(contrastAll(scores, DESIGN), entrants);
    gains.overLeader += truths[pick] - truths[order[0]];
    gains.overFavourite += truths[pick] - truths[0];
  }
  expect(Math.min(gains.overLeader, gains.overFavourite)).toBeGreaterThan(0);
});

test("among many learners, one that is not the most hopeful needs more than a bare lead over the baseline", () => {
  const means = [0.501, 0.52, 0.5, 0.5, 0.5, 0.5, 0.5];
  expect(rankingOf(means, [{ record: 9 }, 4, 4, 4, 4, 4])).toMatchObject({ borderline: 1 });
  expect(rankingOf(means, [4, 4, 4, 4, 4, 4])).toMatchObject({ pick: 1 });
});

test("of trees with the same score, the smaller leads", () => {
  expect(rankingOf([0.9, 0.9, 0.9, 0.5], [4, 3, 3])).toMatchObject({ order: [1, 2, 0], pick: 1 });
});

test.each([0.5, 0.7])("trees at 50% do not beat a baseline at %d", (baseline) => {
  expect(rankingOf([0.503, 0.5, baseline], [4, 4]).pick).toBeUndefined();
});

test("the same lead in every fold of a tiny table proves nothing", () => {
  const scores = [new Array(25).fill(1), new Array(25).fill(0.5)];
  expect(contrastAll(scores, { ...DESIGN, testedRows: 8 })[0][1]).toMatchObject({
    p: 0.125,
    isSignificant: false,
  });
  expect(contrastAll(scores, { ...DESIGN, testedRows: 80 })[0][1].isSignificant).toBe(true);
  expect(contrastAll(scores, { ...DESIGN, testedRows: 80, rowsPerOutcome: 10 })[0][1].isSignificant).toBe(
    false,
  );
});

test("among six equal learners, the leader is rarely called ahead of any; unadjusted, it often would be", () => {
  const random = seededRandom(0);
  const draws = 1000;
  let [claims, unadjustedClaims] = [0, 0];
  for (let draw = 0; draw < draws; draw++) {
    // Luck shared by a learner's folds, of the size that the correction assumes.
    const scores = Array.from({ length: 7 }, (_, learner) => {
      const luck = Math.sqrt(DESIGN.testToTrain) * gaussian(random);
      return Array.from({ length: 25 }, () => (learner === 6 ? 0.3 : 0.8) + 0.02 * (luck + gaussian(random)));
    });
    const contrasts = contrastAll(scores, DESIGN);
    const [leader, ...rivals] = rank(contrasts, [4, 4, 4, 4, 4, 4]).order;
    const leadOver = (rival) => scores[leader].map((score, fold) => score - scores[rival][fold]);
    if (rivals.some((rival) => contrasts[leader][rival].isSignificant)) claims++;
    if (rivals.some((rival) => correctedPairedTest(leadOver(rival), DESIGN.testToTrain) < 0.05))
      unadjustedClaims++;
  }
  expect(claims / draws).toBeLessThan(0.05);
  expect(unadjustedClaims / draws).toBeGreaterThan(0.2);
});
