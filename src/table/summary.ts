import type { Column, ColumnSchema, ColumnType, Table, Written } from "./table.ts";
import { formatClock } from "./values/clock.ts";
import { DAY_MS } from "./values/date.ts";

const HISTOGRAM_BARS = 16;

/** Small plain data about one column, for previews and `copse inspect`. */
export interface ColumnSummary {
  name: string;
  type: ColumnType;
  clock?: string;
  missing: number;
  /** Numbers and dates: the range of the finite values. */
  min?: number;
  max?: number;
  /** Categories and text: how many different labels there are, and the commonest, most frequent first. */
  distinct?: number;
  commonest?: string[];
  /** Rows in each equal slice of the range, or for each of the `commonest` labels. */
  histogram: number[];
}

export function summarise(table: Table): ColumnSummary[] {
  return table.columns.map(summariseColumn);
}

export function summariseColumn(column: Column): ColumnSummary {
  const { name, type, clock } = column;
  return {
    name,
    type,
    ...(clock && { clock }),
    ...("values" in column ? spread(column.values) : tally(column.codes, column.levels)),
  };
}

function spread(values: Float64Array): Omit<ColumnSummary, "name" | "type"> {
  let missing = 0;
  let min = Infinity;
  let max = -Infinity;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) missing++;
    else if (Number.isFinite(value)) {
      if (value < min) min = value;
      if (value > max) max = value;
    }
  }
  if (min > max) return { missing, histogram: [] };
  // Halves, because the range itself can overflow.
  const halfRange = max / 2 - min / 2 || 1;
  const histogram = new Array<number>(min === max ? 1 : HISTOGRAM_BARS).fill(0);
  for (let row = 0; row < values.length; row++) {
    if (!Number.isFinite(values[row])) continue;
    const share = (values[row] / 2 - min / 2) / halfRange;
    histogram[Math.min(HISTOGRAM_BARS - 1, Math.floor(share * HISTOGRAM_BARS))]++;
  }
  return { missing, min, max, histogram };
}

function tally(codes: Int32Array, levels: string[]): Omit<ColumnSummary, "name" | "type"> {
  const counts = new Int32Array(levels.length);
  let missing = 0;
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] < 0) missing++;
    else counts[codes[row]]++;
  }
  // Text may have a million labels, so only those as common as the last of the bars are ranked.
  const least = counts.toSorted().at(-HISTOGRAM_BARS) ?? 0;
  const ranked = [...levels.keys()].filter((code) => counts[code] >= least);
  const top = ranked.sort((a, b) => counts[b] - counts[a]).slice(0, HISTOGRAM_BARS);
  return {
    missing,
    distinct: levels.length,
    commonest: top.map((code) => levels[code]),
    histogram: top.map((code) => counts[code]),
  };
}

/** A cell as a clean file would hold it: a plain number, an ISO date or a label. A missing value is "". */
export function cellText(column: Column, row: number): string {
  if ("codes" in column) return column.levels[column.codes[row]] ?? "";
  return valueText(column.values[row], column);
}

export function valueText(value: number, { type, clock }: Written): string {
  if (Number.isNaN(value)) return "";
  if (clock) return formatClock(value, clock);
  if (type !== "date") return String(value);
  const iso = new Date(value).toISOString();
  return value % DAY_MS === 0 ? iso.slice(0, iso.indexOf("T")) : iso.replace(".000Z", "Z");
}

/** A regression tree's answer in its target's own terms: a number, or a date or time to the nearest day or second. */
export function predictedValue(value: number, target: ColumnSchema): number | string {
  if (target.clock) return formatClock(value, target.clock);
  if (target.type !== "date") return value;
  const step = target.dateOnly ? DAY_MS : 1000;
  const iso = new Date(Math.round(value / step) * step).toISOString();
  return target.dateOnly ? iso.slice(0, iso.indexOf("T")) : iso.replace(".000Z", target.zoned ? "Z" : "");
}
