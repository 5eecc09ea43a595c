import type { Random } from "../../core/random.ts";
import { allRows, type Dataset, subset } from "../../table/dataset.ts";
import { someRows } from "../../table/sample.ts";
import { countClasses } from "../../tree/assemble.ts";
import { relativeCosts } from "./costs.ts";

/**
 * About `count` different rows, drawn in proportion to their costs, so that few of a rare, dear class are lost.
 * The sample's own costs make up for what is left out, and it poses the same problem as the whole.
 */
export function sampleByCost(data: Dataset, count: number, random: Random): Dataset {
  const { target } = data;
  const costs = target.task === "classification" && relativeCosts(target);
  if (!costs || data.rows <= count) return someRows(data, count, random);
  const { labels } = target;
  const counts = countClasses(target, allRows(data.rows));
  const quotas = quotasFor(counts, costs, count);
  const [wanted, unseen] = [[...quotas], [...counts]];
  const rows = allRows(data.rows).filter((row) => {
    const isTaken = random() * unseen[labels[row]]-- < wanted[labels[row]];
    wanted[labels[row]] -= Number(isTaken);
    return isTaken;
  });
  const sample = subset({ ...data, target }, rows);
  const corrected = costs.map((cost, label) => cost * (counts[label] / quotas[label] || 1));
  return { ...sample, target: { ...sample.target, costs: corrected } };
}

/** Shares out `places` by weight. The dearest classes run out of rows first, and pass on what they cannot fill. */
function quotasFor(counts: number[], costs: number[], places: number): number[] {
  const quotas = counts.map(() => 0);
  const present = [...counts.keys()].filter((label) => counts[label] > 0).sort((a, b) => costs[b] - costs[a]);
  let free = places;
  for (const [rank, label] of present.entries()) {
    const weight = present.slice(rank).reduce((sum, other) => sum + counts[other] * costs[other], 0);
    const share = Math.round((free * counts[label] * costs[label]) / weight);
    quotas[label] = Math.min(Math.max(share, 1), counts[label]);
    free -= quotas[label];
  }
  return quotas;
}
