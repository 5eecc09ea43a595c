import { atOnce, type Steps } from "../../core/pacer.ts";
import { seededRandom } from "../../core/random.ts";
import { featureLookup } from "../../tree/route.ts";
import { allowsAnySplit, onSample } from "../core/constraints.ts";
import { placeRows } from "./bins.ts";
import { type ColumnEvidence, chooseCandidates } from "./candidates.ts";
import { measureNode } from "./channels.ts";
import { LARGE_NODE, LARGE_NODE_CUTS } from "./effort.ts";
import type { Channels } from "./format.ts";
import type { GrowingNode } from "./node.ts";
import { isMixed, outcomesOf } from "./outcomes.ts";
import { cutScorerFor } from "./plan.ts";
import { screenColumns, shortlistColumns } from "./shortlist.ts";
import { sampleByWeight } from "./weights.ts";

/** All that the network knows of one node. It depends on the order of values only, never on their units. */
export interface Evidence {
  channels: Channels;
  columns: ColumnEvidence[];
}

/** Measures the candidate splits of a node. Gives nothing if it is pure or cannot be split. */
export function gatherEvidence(node: GrowingNode): Evidence | undefined {
  return atOnce(evidenceInSteps(node));
}

/** The same a column at a time, since a node of a million rows takes seconds. */
export function* evidenceInSteps(node: GrowingNode): Steps<Evidence | undefined> {
  const { data, depthLeft, minLeaf } = node;
  const outcomes = outcomesOf(data.target);
  if (!isMixed(outcomes) || !allowsAnySplit(node, data.rows)) return undefined;
  const looksAhead = depthLeft > 1;
  const sample = sampleByWeight(data, LARGE_NODE, seededRandom(0));
  const sampled = {
    outcomes: sample === data ? outcomes : outcomesOf(sample.target),
    ...onSample(node, sample.rows / data.rows),
    canPair: looksAhead,
  };
  const features = sample === data ? data.features : yield* screenColumns(data, sample, sampled);
  const scans = yield* shortlistColumns(features, { outcomes, minLeaf, canPair: looksAhead });
  if (scans.length === 0) return undefined;

  const placed = placeRows(scans, featureLookup(sample.features));
  const maxCuts = sample === data ? node.maxCuts : LARGE_NODE_CUTS;
  const context = { ...node, ...sampled, maxCuts, scans, placed };
  const scorer = cutScorerFor(context);
  const columns = yield* chooseCandidates(context, scorer, outcomes);
  return { columns, channels: { ...measureNode(node, outcomes), ...scorer.channels } };
}
