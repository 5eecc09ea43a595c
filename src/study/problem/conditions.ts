// What the filter's controls write into its formula.

import { spellLabel, spellName } from "../../table/formula/spelling.ts";
import { DAY_MS } from "../../table/values/date.ts";
import { formatDate } from "../../tree/format.ts";
import type { ColumnPreview } from "./preview.ts";

/** What has been chosen for one column: the ends of a range as they were typed, or some labels. */
export interface Choice {
  from?: string;
  to?: string;
  labels?: string[];
}

/** Empty while nothing is chosen. */
export function conditionOn({ name, type, clock }: ColumnPreview, { from, to, labels = [] }: Choice): string {
  const column = spellName(name);
  if (labels.length === 1) return `${column} = ${spellLabel(labels[0])}`;
  if (labels.length > 1) return `${column} in (${labels.map(spellLabel).join(", ")})`;
  const spell = (value: string): string => (type === "date" || clock ? spellLabel(value) : value);
  // The last day counts to its end.
  const upTo = (last: string): string =>
    type === "date" ? `< ${spell(formatDate(Date.parse(last) + DAY_MS))}` : `<= ${spell(last)}`;
  return [from && `${column} >= ${spell(from)}`, to && `${column} ${upTo(to)}`].filter(Boolean).join(" and ");
}

export function bothOf(first: string, second: string): string {
  if (!first.trim() || !second) return second || first;
  return `${/\bor\b|\|/i.test(first) ? `(${first})` : first} and ${second}`;
}
