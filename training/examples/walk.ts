import { gaussian, type Random } from "../../src/core/random.ts";
import { CUT, CUT_CHANNELS } from "../../src/learners/metatree/format.ts";
import { childNodes, type GrowingNode, splitRows } from "../../src/learners/metatree/node.ts";
import { type Finalists, planCuts } from "../../src/learners/metatree/plan.ts";
import { indexOfGreatest } from "../../src/learners/metatree/scan.ts";
import { splitOf } from "../../src/learners/metatree/scores.ts";
import type { Survey } from "../../src/learners/metatree/survey.ts";
import { allSlots, surveyOf } from "../../src/learners/metatree/testing/search.ts";
import { allRows, type Dataset } from "../../src/table/dataset.ts";
import { subset } from "../../src/table/subset.ts";
import { heldOutValues } from "./value.ts";

/** With fewer held-out rows a value is mostly noise, and more are not worth their time unless the node has more. */
const HELD_OUT_ROWS = { fewest: 50, most: 1500 };
const FEWEST_ROWS = 4;

/** A node at which every cut is a finalist. */
export interface Example {
  survey: Survey;
  finalists: Finalists;
  values: number[];
}

/** The examples of one task: its root, then the nodes down a plausible path. */
export function* examplesBelow(node: GrowingNode, heldOut: Dataset, random: Random): Generator<Example> {
  if (node.data.rows < FEWEST_ROWS || heldOut.rows < HELD_OUT_ROWS.fewest) return;
  const survey = surveyOf(node);
  if (!survey) return;
  const slots = allSlots(survey);
  const finalists = planCuts(survey, slots);
  const judges = allRows(Math.min(heldOut.rows, Math.max(HELD_OUT_ROWS.most, node.data.rows)));
  yield { survey, finalists, values: heldOutValues(survey, finalists, subset(heldOut, judges)) };
  if (node.depthLeft === 1) return;

  const figures = slots.map((_, i) => finalists.evidence.cuts.subarray(i * CUT_CHANNELS));
  const top = indexOfGreatest(
    figures.map(
      (cut) =>
        cut[CUT.planAccuracyGain] +
        cut[CUT.planGiniGain] +
        0.3 * (cut[CUT.stepGiniGain] + cut[CUT.nextGiniGain]) +
        0.003 * gaussian(random),
    ),
  );
  const split = splitOf(survey, slots[top]);
  const children = childNodes(node, split);
  const heldOutSides = splitRows(heldOut, split);
  // The last level is cheap, and is most of a tree's nodes, so both of its sides are taken.
  const sides = node.depthLeft === 2 ? [0, 1] : [Number(random() > figures[top][CUT.leftShare])];
  for (const side of sides) yield* examplesBelow(children[side], heldOutSides[side], random);
}
