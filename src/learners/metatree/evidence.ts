import { atOnce, type Steps } from "../../core/pacer.ts";
import { seededRandom } from "../../core/random.ts";
import { featureLookup } from "../../tree/route.ts";
import { placeRows } from "./bins.ts";
import { chooseCandidates } from "./candidates.ts";
import { measureCut, measureNode, smoothAlong } from "./channels.ts";
import { LARGE_NODE, LARGE_NODE_CUTS } from "./effort.ts";
import type { Node } from "./node.ts";
import { isMixed, outcomesOf } from "./outcomes.ts";
import { sampleByCost } from "./sample.ts";
import type { Scan } from "./scan.ts";
import { screenColumns, shortlistColumns } from "./shortlist.ts";
import type { Advice, Channels, Site } from "./teacher/teacher.ts";

export interface CutEvidence extends Advice {
  index: number;
}

export interface ColumnEvidence {
  scan: Scan;
  channels: Channels;
  cuts: CutEvidence[];
}

/** All that the network knows of one node. It depends on the order of values only, never on their units. */
export interface Evidence {
  channels: Channels;
  columns: ColumnEvidence[];
}

/** Measures the candidate splits of a node. Gives nothing if it is pure or cannot be split. */
export function gatherEvidence(node: Node): Evidence | undefined {
  return atOnce(evidenceInSteps(node));
}

/** The same a column at a time, since a node of a million rows takes seconds. */
export function* evidenceInSteps(node: Node): Steps<Evidence | undefined> {
  const { data, depthLeft, maxCuts, minLeaf, teacher } = node;
  const outcomes = outcomesOf(data.target);
  if (!isMixed(outcomes) || data.rows < 2 * minLeaf) return undefined;
  const looksAhead = depthLeft > 1;
  const sample = sampleByCost(data, LARGE_NODE, seededRandom(0));
  const sampled = {
    outcomes: sample === data ? outcomes : outcomesOf(sample.target),
    minLeaf: Math.ceil((minLeaf * sample.rows) / data.rows),
    canPair: looksAhead,
  };
  const features = sample === data ? data.features : yield* screenColumns(data, sample, sampled);
  const scans = yield* shortlistColumns(features, { outcomes, minLeaf, canPair: looksAhead });
  if (scans.length === 0) return undefined;

  const site: Site = { ...node, ...sampled, scans, placed: placeRows(scans, featureLookup(sample.features)) };
  const adviser = teacher.visit(site);
  const chosen = yield* chooseCandidates(
    site,
    adviser,
    outcomes,
    sample === data ? maxCuts : LARGE_NODE_CUTS,
  );

  const columns: ColumnEvidence[] = [];
  for (const { scan, sides, candidates } of chosen) {
    yield;
    const cuts = candidates.map((candidate) => ({
      ...candidate,
      channels: Object.assign(measureCut(scan, sides, candidate, outcomes), candidate.channels),
    }));
    smoothAlong(
      cuts.map((cut) => cut.channels),
      outcomes.sums[0],
    );
    const channels = {
      category: Number(scan.axis.levels !== undefined),
      logLevels: Math.log(Math.max(2, scan.axis.levels?.length ?? 0) / 2),
      logCuts: Math.log(scan.positions.length),
      missingShare: sides.missing[0] / outcomes.sums[0],
    };
    columns.push({ scan, cuts, channels });
  }
  return { columns, channels: { ...measureNode(node, outcomes), ...adviser.channels } };
}
