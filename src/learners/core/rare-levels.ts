import { type Dataset, levelsOf } from "../../table/dataset.ts";
import { countOf, listed, quoted } from "../../table/wording.ts";
import type { Tree } from "../../tree/tree.ts";

/** A level is rare below both: a small table's levels all have few rows, and its user knows that. */
const RARE = { rows: 10, share: 0.01 };
const LEVELS_NAMED = 3;

/** A split puts each level on a side by that level's own rows alone, unless the levels have an order. */
export function rareLevelWarnings({ nodes }: Tree, { features, rows }: Dataset): string[] {
  const splits = nodes.flatMap(({ split }) => (split?.kind === "category" ? split : []));
  return features.flatMap((feature) => {
    const { name, ordered } = feature.schema;
    const placed = new Set(splits.flatMap(({ column, groups }) => (column === name ? groups.flat() : [])));
    if (ordered || placed.size === 0) return [];
    const counts = levelsOf(feature).map(() => 0);
    for (const code of feature.values) if (code >= 0) counts[code]++;
    const rare = [...counts.keys()]
      .filter((code) => placed.has(levelsOf(feature)[code]))
      .filter((code) => counts[code] > 0 && counts[code] < Math.min(RARE.rows, RARE.share * rows))
      .sort((a, b) => counts[b] - counts[a]);
    const named = rare
      .slice(0, LEVELS_NAMED)
      .map((code) => `${quoted(levelsOf(feature)[code])} (${countOf(counts[code], "row")})`);
    if (rare.length === 0) return [];
    return `The rules on ${quoted(name)} place ${listed(named, rare.length)} by very few rows, which may be chance. Give the column an order, or join its rare labels.`;
  });
}
