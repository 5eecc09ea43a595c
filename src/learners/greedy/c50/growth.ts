import { type Feature, levelsOf } from "../../../table/dataset.ts";
import type { Cases } from "../c45/cases.ts";
import { testOf } from "../c45/choose-test.ts";
import type { Offer } from "../c45/gain.ts";
import type { GrowthMethod } from "../c45/grow.ts";
import { groupingBits, subsetsOf } from "./subsets.ts";

/** C5.0 takes as equal what differs by a thousandth. */
const NEARLY = 0.999;
const LEAST_GAIN = 1e-4;

export function growthOfC50(
  { features, fractions, classCount, minLeaf }: Cases,
  minBranch: number,
  hasLimits: boolean,
): GrowthMethod {
  // From 500 to 1,000 rows a class, the bar moves from the average gain to the cost of naming a column.
  const size = Math.min(Math.max(Math.floor(fractions.length / classCount) / 500 - 1, 0), 1);
  return {
    scoring: {
      minBranch,
      spacing: 0,
      // A cut in a wide gap needs few digits. Between infinities there is no telling.
      cutBits: (choices, gaps) => Math.log2(Math.min(choices, gaps || choices)),
      groupsLevels: () => true,
      groupings: subsetsOf(minBranch, minLeaf),
      groupingBits,
    },
    choose(offers, { weight }) {
      const candidates = offers.filter(({ gain }) => gain >= LEAST_GAIN);
      const averageGain = candidates.reduce((sum, { gain }) => sum + gain, 0) / candidates.length;
      const bar = (1 - size) * averageGain + (0.9 * size * Math.log2(candidates.length)) / weight;
      let best: Offer | undefined;
      for (const offer of candidates)
        if (offer.gain >= NEARLY * bar && (!best || beats(offer, best, features))) best = offer;
      const test = best && testOf(best, features);
      if (test?.groups && !hasLimits) test.groups = withAbsentLevels(test.groups, features[test.column]);
      return test;
    },
    isPure: ({ weight, errors }) => weight - errors >= NEARLY * weight,
    gains: (errors, node) => errors < NEARLY * node.errors,
  };
}

/** Levels that the node lacks get a branch of their own, which rows may reach once the test is raised. */
function withAbsentLevels(groups: number[][], feature: Feature): number[][] {
  const present = new Set(groups.flat());
  const absent = [...levelsOf(feature).keys()].filter((code) => !present.has(code));
  return absent.length > 0 ? [...groups, absent] : groups;
}

/** Of two ratios that are nearly equal, the simpler test wins, and then the one with more gain. */
function beats(offer: Offer, best: Offer, features: Feature[]): boolean {
  if (offer.ratio > best.ratio) return true;
  const fewerBranches = branchesOf(best, features) - branchesOf(offer, features);
  return offer.ratio > NEARLY * best.ratio && (fewerBranches || offer.gain - best.gain) > 0;
}

/** As C5.0 counts them: a two-way test has a third branch for "not applicable". */
function branchesOf({ column, groups }: Offer, features: Feature[]): number {
  return groups && levelsOf(features[column]).length > 2
    ? withAbsentLevels(groups, features[column]).length
    : 3;
}
