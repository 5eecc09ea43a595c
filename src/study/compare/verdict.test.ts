import { expect, test } from "vitest";
import { verdictOn } from "./verdict.ts";

const LABELS = ["Ash", "Birch", "Cedar"];
const BASELINE = LABELS.length;
const plan = { rows: 100, tableRows: 100, folds: 5, repeats: 1 };

function sentence(metric, testScores, outcome, labels = LABELS) {
  const study = { metric, leaks: [], classes: [], problem: {} };
  const candidates = labels.map((label, index) => ({
    label,
    options: {},
    trial: { testScore: testScores[index], trainScore: 1 },
  }));
  const { headline } = verdictOn({ study, candidates }, { plan, outcome, failures: [], heldOut: [{}] });
  return headline.stress + headline.rest;
}

// `behind` and `near` list whom the leader, Ash, is really ahead of, and nearly so.
test.each([
  [{ behind: [1, 2] }, "Use Ash: its lead over every other tree is real."],
  [{}, "Use Ash: it does best in cross-validation, but its lead over the others could be chance."],
  [{ behind: [2] }, "Use Ash: it really beats Cedar, but its lead over Birch could be chance."],
  [{ behind: [2], near: [1] }, "Use Ash: it really beats Cedar, but its lead over Birch is borderline."],
  [{ behind: [2], lead: 0 }, "Use Ash or Birch: they score the same, and really beat Cedar."],
  [{ lead: 0 }, "Use Ash, Birch or Cedar: they score the same."],
  [{ pick: 2 }, "Use Cedar: it is smaller than Ash, whose lead over it could be chance."],
  [
    { pick: 1, isSteady: false },
    "Use Birch: it really is better than always guessing the commonest class, while Ash is too uneven to be sure of.",
  ],
  [
    { pick: undefined, borderline: 1 },
    "It is borderline: Birch may be better than always guessing the commonest class, but these rows cannot settle it.",
  ],
  [{ pick: undefined }, "No tree is clearly better than always guessing the commonest class."],
])("%j reads: %s", ({ lead = 0.01, behind = [], near = [], isSteady = true, ...ranking }, expected) => {
  const tested = [...LABELS, "Baseline"].map((label) => ({ label, card: { score: 0.5 }, folds: [] }));
  const against = tested.map((_, rival) => ({
    lead,
    error: lead,
    isSignificant: rival === BASELINE ? isSteady : behind.includes(rival),
    isBorderline: near.includes(rival),
  }));
  expect(
    sentence("accuracy", [], { tested, contrasts: [against], order: [0, 1, 2], pick: 0, ...ranking }),
  ).toBe(expected);
});

test.each([
  ["accuracy", [0.8, 0.9, 0.9], "Birch and Cedar lead on the held-out rows, with 90.0%."],
  ["rmse", [3.5, 4, 5], "Ash leads on the held-out rows, with an RMSE of 3.500."],
  ["accuracy", [null, null, null], "Every tree scores 100.0% on the training rows."],
])("before the test, %s with %j reads: %s", (metric, scores, expected) => {
  expect(sentence(metric, scores)).toBe(expected);
});

test("a headline names six learners in full, and counts the rest of a longer list", () => {
  const leaders = (labels) => {
    const scores = [...labels.map(() => 0.9), 0.5];
    return sentence("accuracy", scores, undefined, [...labels, "Last"]).split(" lead")[0];
  };
  expect(leaders([..."ABCDEF"])).toBe("A, B, C, D, E and F");
  expect(leaders([..."ABCDEFG"])).toBe("A, B and 5 others");
});
