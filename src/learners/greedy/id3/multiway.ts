import { bestSubset } from "../../core/best-subset.ts";
import { sumOfTerms } from "../../core/criterion.ts";
import { MISSING, tallyLevels } from "../../core/levels.ts";
import type { CandidateSplit, Search } from "../../core/search.ts";
import { categorySplit, largestChild } from "../../core/splits.ts";

/**
 * Quinlan's split (1986): a branch for each level at the node. Rows whose level is missing join the branch
 * that they suit best. Where the leaf budget cannot pay for so many, the levels are parted in two.
 */
export function branchPerLevel(search: Search): CandidateSplit | undefined {
  const { criterion, feature, minLeaf, mostChildren, floor } = search;
  const { division, tolerance } = criterion;
  const present = tallyLevels(search);
  const levels = present.filter((level) => level.code !== MISSING);
  if (levels.length <= 1 || levels.length > mostChildren) return bestSubset(search);
  if (levels.some((level) => level.rows < minLeaf)) return undefined;

  const scores = levels.map((level) => criterion.sideScore(sumOfTerms(criterion, level), level.weight));
  const sizes = levels.map((level) => level.rows);
  let score = scores.reduce((sum, branch) => sum + branch);
  let missing: number | undefined;
  const missingLevel = present.at(levels.length);
  if (missingLevel) {
    let bestChange = -Infinity;
    division.reset();
    division.move(missingLevel);
    for (const [branch, level] of levels.entries()) {
      division.move(level);
      const change = criterion.sideScore(division.leftTerms, division.leftWeight) - scores[branch];
      division.move(level, -1);
      if (change <= bestChange + tolerance) continue;
      bestChange = change;
      missing = branch;
    }
    score += bestChange;
  }
  if (score <= floor + tolerance) return undefined;
  const groups = levels.map((level) => [level.code]);
  const unseen = largestChild(sizes);
  return { score, split: categorySplit(feature, groups, missing ?? unseen, unseen) };
}
