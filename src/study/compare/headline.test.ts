import { expect, test } from "vitest";
import { noPickHeadline, pickHeadline, untestedHeadline } from "./headline.ts";

const LABELS = ["Ash", "Birch", "Cedar"];
const BASELINE = LABELS.length;
const said = ({ stress, rest }) => stress + rest;

// `behind` and `near` list whom the leader, Ash, is really ahead of, and nearly so.
test.each([
  [{ behind: [1, 2] }, "Use Ash: its lead over every other tree is real."],
  [{}, "Use Ash: it does best in cross-validation, but its lead over the others could be chance."],
  [{ behind: [2] }, "Use Ash: it really beats Cedar, but its lead over Birch could be chance."],
  [{ behind: [2], near: [1] }, "Use Ash: it really beats Cedar, but its lead over Birch is borderline."],
  [{ behind: [2], lead: 0 }, "Use Ash or Birch: they score the same, and really beat Cedar."],
  [{ lead: 0 }, "Use Ash, Birch or Cedar: they score the same."],
  [{ pick: 2 }, "Use Cedar: it usually beats Ash, whose lead on this table could be chance."],
  [
    { pick: 1, isSteady: false },
    "Use Birch: it really is better than always guessing the commonest class, while Ash is too uneven to be sure of.",
  ],
  [
    { pick: 1, constant: [0] },
    "Use Birch: it really is better than always guessing the commonest class, while the Ash tree gives every row the same answer.",
  ],
  [
    { pick: undefined, borderline: 1 },
    "It is borderline: Birch may be better than always guessing the commonest class, but these rows cannot settle it.",
  ],
  [
    { pick: undefined, isSteady: false },
    "No tree is clearly better than always guessing the commonest class.",
  ],
  [
    { pick: undefined, constant: [0] },
    "No tree can be recommended: Ash does well on the folds, but its tree gives every row the same answer.",
  ],
  [
    { pick: undefined, constant: [0, 1, 2], minRecall: 0.9 },
    'No tree catches 90% of "ill" without flagging every row.',
  ],
])("%j reads: %s", (given, expected) => {
  const { lead = 0.01, behind = [], near = [], constant = [], isSteady = true, minRecall, ...choice } = given;
  const tested = [...LABELS, "Baseline"].map((label) => ({ label }));
  const against = tested.map((_, rival) => ({
    lead,
    error: lead,
    isSignificant: rival === BASELINE ? isSteady : behind.includes(rival),
    isBorderline: near.includes(rival),
  }));
  const entrants = LABELS.map((_, learner) => ({ isConstant: constant.includes(learner) }));
  const outcome = { tested, entrants, contrasts: [against], order: [0, 1, 2], pick: 0, ...choice };
  const study = { metric: "accuracy", positive: "ill", problem: { minRecall } };
  const { pick } = outcome;
  expect(said(pick === undefined ? noPickHeadline(outcome, study) : pickHeadline(outcome, pick, study))).toBe(
    expected,
  );
});

function beforeTheTest(metric, testScores, labels = LABELS) {
  const candidates = labels.map((label, index) => ({
    label,
    trial: { testScore: testScores[index], trainScore: 1, recall: 0.88, specificity: 0.4 },
  }));
  return said(untestedHeadline({ study: { metric }, candidates }));
}

test.each([
  ["accuracy", [0.8, 0.9, 0.9], "Birch and Cedar lead on the held-out rows, with 90.0%."],
  ["rmse", [3.5, 4, 5], "Ash leads on the held-out rows, with an RMSE of 3.500."],
  ["accuracy", [null, null, null], "Every tree scores 100.0% on the training rows."],
  [
    "specificityAtRecall",
    [0.33, 0.2, 0.1],
    "Ash leads on the held-out rows, with a recall of 88.0% and a specificity of 40.0%.",
  ],
])("before the test, %s with %j reads: %s", (metric, scores, expected) => {
  expect(beforeTheTest(metric, scores)).toBe(expected);
});

test("a headline names six learners in full, and counts the rest of a longer list", () => {
  const leaders = (labels) => {
    const scores = [...labels.map(() => 0.9), 0.5];
    return beforeTheTest("accuracy", scores, [...labels, "Last"]).split(" lead")[0];
  };
  expect(leaders([..."ABCDEF"])).toBe("A, B, C, D, E and F");
  expect(leaders([..."ABCDEFG"])).toBe("A, B and 5 others");
});
