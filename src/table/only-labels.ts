import type { ColumnSchema } from "./table.ts";
import { cleanSpelling, labelKey, levelFinder, truthOf } from "./values/labels.ts";
import { isMissingAmongNumbers } from "./values/missing.ts";

/**
 * A column's description without the labels that nothing names. A label also stays if a file would be read otherwise
 * without it: "AA" as "aa", or Namibia's "NA" as missing.
 */
export function withOnlyLabels(labels: Set<string>, column: ColumnSchema): ColumnSchema {
  if (!column.levels || (column.ordered && labels.size > 0)) return column;
  const findNamed = levelFinder([...labels]);
  const levels = column.levels.filter(
    (level) =>
      findNamed(level) !== undefined ||
      isMissingAmongNumbers(level) ||
      truthOf(labelKey(level)) !== undefined,
  );
  if (levels.length === column.levels.length) return column;
  const findKept = levelFinder(levels);
  const variants = column.variants?.filter((text) => findKept(cleanSpelling(text.trim())) !== undefined);
  return { ...column, levels, moreLevels: true, ...(variants && { variants }) };
}
