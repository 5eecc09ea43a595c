import { gaussian, type Random } from "../../src/core/random.ts";
import type { CutEvidence } from "../../src/learners/metatree/candidates.ts";
import { type Evidence, gatherEvidence } from "../../src/learners/metatree/evidence.ts";
import { childNodes, type GrowingNode, sidesOf } from "../../src/learners/metatree/node.ts";
import { splitAt } from "../../src/learners/metatree/scan.ts";
import { topCandidate } from "../../src/learners/metatree/scores.ts";
import { allRows, type Dataset, subset } from "../../src/table/dataset.ts";
import { heldOutValues } from "./value.ts";

/** With fewer held-out rows a value is mostly noise, and more are not worth their time unless the node has more. */
const HELD_OUT_ROWS = { fewest: 50, most: 2000 };
const FEWEST_ROWS = 4;

export interface Example extends ReturnType<typeof heldOutValues> {
  evidence: Evidence;
}

/** The examples of one task: its root, then the nodes down a plausible path. */
export function* examplesBelow(node: GrowingNode, heldOut: Dataset, random: Random): Generator<Example> {
  if (node.data.rows < FEWEST_ROWS || heldOut.rows < HELD_OUT_ROWS.fewest) return;
  const evidence = gatherEvidence(node);
  if (!evidence) return;
  const judges = allRows(Math.min(heldOut.rows, Math.max(HELD_OUT_ROWS.most, node.data.rows)));
  yield { evidence, ...heldOutValues(evidence, node.data, subset(heldOut, judges)) };
  if (node.depthLeft === 1) return;

  const plausibility = ({ channels }: CutEvidence): number =>
    channels.planAccuracyGain +
    channels.planGiniGain +
    0.3 * (channels.stepGiniGain + channels.nextGiniGain) +
    0.003 * gaussian(random);
  const top = topCandidate({
    cuts: evidence.columns.map(({ cuts }) => cuts.map(plausibility)),
    stop: -Infinity,
  });
  if (!top) return;
  const { scan, cuts } = evidence.columns[top.column];
  const split = splitAt(scan, cuts[top.cut].index);
  const children = childNodes(node, split);
  const heldOutSides = sidesOf(heldOut, split);
  // The last level is cheap, and is most of a tree's nodes, so both of its sides are taken.
  const sides = node.depthLeft === 2 ? [0, 1] : [Number(random() > cuts[top.cut].channels.leftShare)];
  for (const side of sides) yield* examplesBelow(children[side], heldOutSides[side], random);
}
