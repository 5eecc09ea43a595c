import type { Cases } from "./cases.ts";
import { chooseTest } from "./choose-test.ts";
import { pessimisticEstimate } from "./error-estimate.ts";
import { groupings } from "./grouping.ts";
import type { GrowthMethod } from "./grow.ts";
import { EPSILON, heaviestBranch } from "./node.ts";
import type { PruningMethod } from "./prune.ts";

export function growthOfJ48({ features, minLeaf }: Cases, minBranch: number): GrowthMethod {
  return {
    scoring: {
      minBranch,
      spacing: 1e-5,
      cutBits: (choices) => Math.log2(choices),
      groupsLevels: (room) => room < Infinity || minLeaf > 1,
      groupings: (levels, room) => groupings(levels, minLeaf, room, minBranch),
      // Each level that joins another pays the bits that name its branch.
      groupingBits: (levels, groups) => (levels - groups) * Math.log2(groups),
    },
    choose: (offers) => chooseTest(offers, features),
    isPure: ({ errors }) => errors < EPSILON,
    gains: (errors, node) => errors < node.errors - 1e-3,
  };
}

export function pruningOfJ48(confidence: number, raising: boolean): PruningMethod {
  return {
    estimate: pessimisticEstimate(confidence),
    pooledBelow: 0,
    raisable: (node) => (raising ? node.children.get(heaviestBranch(node)) : undefined),
  };
}
