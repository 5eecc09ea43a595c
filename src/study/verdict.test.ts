import { expect, test } from "vitest";
import { gaussian, seededRandom } from "../core/random.ts";
import { contrastAll } from "../evaluate/contrasts.ts";
import { mean } from "../evaluate/metrics.ts";
import { correctedPairedTest } from "../evaluate/significance.ts";
import { reachVerdict } from "./verdict.ts";

const PLAN = { rows: 1000, testToTrain: 0.25 };

/** Scores on 25 folds with exactly these means. The last is the baseline's. */
function scoresAround(means, noise = 0.01) {
  const random = seededRandom(1);
  return means.map((centre) => {
    const wobble = Array.from({ length: 25 }, () => noise * gaussian(random));
    return wobble.map((offset) => centre + offset - mean(wobble));
  });
}

const verdictOn = (means, leaves, task = "classification") =>
  reachVerdict(contrastAll(scoresAround(means), task, PLAN), leaves);

test("a wide lead is real", () => {
  expect(verdictOn([0.8, 0.9, 0.82, 0.5], [3, 4, 4])).toEqual({
    leader: 1,
    choice: 1,
    close: [],
    behind: [2, 0],
    beatsBaseline: true,
  });
});

test("for regression the lowest error leads", () => {
  expect(verdictOn([0.8, 0.9, 1.5], [4, 4], "regression")).toMatchObject({
    leader: 0,
    behind: [1],
    beatsBaseline: true,
  });
});

test("a smaller tree is chosen only within one standard error of the leader", () => {
  expect(verdictOn([0.9, 0.898, 0.5], [4, 3])).toMatchObject({ leader: 0, choice: 1, close: [1] });
  expect(verdictOn([0.9, 0.888, 0.5], [4, 3])).toMatchObject({ leader: 0, choice: 0, close: [1] });
});

test("of trees with the same score, the smaller leads", () => {
  expect(verdictOn([0.9, 0.9, 0.9, 0.5], [4, 3, 3])).toMatchObject({ leader: 1, choice: 1 });
});

test.each([0.5, 0.7])("trees at 50% do not beat a baseline at %d", (baseline) => {
  expect(verdictOn([0.503, 0.5, baseline], [4, 4]).beatsBaseline).toBe(false);
});

test("the same lead in every fold of a tiny table proves nothing", () => {
  const scores = [new Array(25).fill(1), new Array(25).fill(0.5)];
  expect(contrastAll(scores, "classification", { ...PLAN, rows: 8 })[0][1]).toMatchObject({
    p: 0.125,
    isReal: false,
  });
  expect(contrastAll(scores, "classification", { ...PLAN, rows: 80 })[0][1].isReal).toBe(true);
});

test("among six equal learners, the leader is rarely called ahead of any; unadjusted, it often would be", () => {
  const random = seededRandom(0);
  const draws = 1000;
  let [claims, unadjustedClaims] = [0, 0];
  for (let draw = 0; draw < draws; draw++) {
    // Luck shared by a learner's folds, of the size that the correction assumes.
    const scores = Array.from({ length: 7 }, (_, learner) => {
      const luck = Math.sqrt(PLAN.testToTrain) * gaussian(random);
      return Array.from({ length: 25 }, () => (learner === 6 ? 0.3 : 0.8) + 0.02 * (luck + gaussian(random)));
    });
    const { leader, behind, close } = reachVerdict(
      contrastAll(scores, "classification", PLAN),
      [4, 4, 4, 4, 4, 4],
    );
    const leadOver = (rival) => scores[leader].map((score, fold) => score - scores[rival][fold]);
    if (behind.length > 0) claims++;
    if ([...behind, ...close].some((rival) => correctedPairedTest(leadOver(rival), PLAN.testToTrain) < 0.05))
      unadjustedClaims++;
  }
  expect(claims / draws).toBeLessThan(0.05);
  expect(unadjustedClaims / draws).toBeGreaterThan(0.2);
});
