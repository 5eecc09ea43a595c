import { expect, test } from "vitest";
import { gaussian, seededRandom } from "../core/random.ts";
import { contrastAll, correctedPairedTest } from "./contrasts.ts";
import { mean } from "./metrics.ts";
import { rank } from "./ranking.ts";

const DESIGN = { metric: "accuracy", testedRows: 1000, testToTrain: 0.25 };

/** Scores on 25 folds with exactly these means. The last is the baseline's. */
function scoresAround(means, noise = 0.01) {
  const random = seededRandom(1);
  return means.map((centre) => {
    const wobble = Array.from({ length: 25 }, () => noise * gaussian(random));
    return wobble.map((offset) => centre + offset - mean(wobble));
  });
}

const rankingOf = (means, leaves, metric = "accuracy") =>
  rank(contrastAll(scoresAround(means), { ...DESIGN, metric }), leaves);

test("a wide lead is picked", () => {
  expect(rankingOf([0.8, 0.9, 0.82, 0.5], [3, 4, 4])).toEqual({ order: [1, 2, 0], pick: 1 });
});

test("for regression the lowest error leads", () => {
  expect(rankingOf([0.8, 0.9, 1.5], [4, 4], "rmse")).toEqual({ order: [0, 1], pick: 0 });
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

test("a smaller tree is chosen only within one standard error of the leader", () => {
  expect(rankingOf([0.9, 0.898, 0.5], [4, 3])).toMatchObject({ order: [0, 1], pick: 1 });
  expect(rankingOf([0.9, 0.888, 0.5], [4, 3])).toMatchObject({ order: [0, 1], pick: 0 });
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
