import type { Pacer } from "../../../core/pacer.ts";
import type { DateOrder, NumberColumn } from "../../table.ts";
import {
  DATE_ORDERS,
  type DateParts,
  dateValue,
  FIRST_SHORT_YEAR,
  splitDate,
  splitNumericDate,
} from "../../values/date.ts";
import type { Collector } from "./collector.ts";
import { type Guidance, type Reading, valueColumn } from "./reading.ts";
import {
  areSlips,
  cellsSuchAs,
  example,
  type Scan,
  scanSpellings,
  unreadableCodes,
} from "./spelling-scan.ts";

const ORDER_NAMES = { dmy: "day first", mdy: "month first", ymd: "year first" };

export interface DateScan extends Scan<DateOrder> {
  /** The orders that read the most cells. Empty where every spelling settles its own. */
  fitting: DateOrder[];
  proved?: DateOrder;
  hasShortYears: boolean;
  zoned: boolean;
}

/** With `takesNumbers`, serial numbers, Unix times and the like count as dates too. */
export async function scanDates(
  cells: Collector,
  { tolerance, takesNumbers }: { tolerance: number; takesNumbers: boolean },
  pacer: Pacer,
): Promise<DateScan | undefined> {
  let needsOrder = false;
  let hasShortYears = false;
  let zoned = false;
  const split = (text: string): DateParts | undefined => {
    const parts = splitDate(text) ?? (takesNumbers ? splitNumericDate(text) : undefined);
    needsOrder ||= parts !== undefined && !parts.order;
    hasShortYears ||= parts?.isShort ?? false;
    zoned ||= parts?.zoned ?? false;
    return parts;
  };
  const scan = await scanSpellings(cells, DATE_ORDERS, { split, value: dateValue }, tolerance, pacer);
  if (!scan) return undefined;
  const most = Math.max(...Object.values(scan.readable));
  const fitting = needsOrder ? DATE_ORDERS.filter((order) => scan.readable[order] === most) : [];
  return { ...scan, fitting, proved: fitting.length === 1 ? fitting[0] : undefined, hasShortYears, zoned };
}

/** Undefined if the column holds dates. Otherwise why not, or "" where nobody would wonder. */
export function objectionToDates(
  cells: Collector,
  { values, readable, filled, fitting }: DateScan,
): string | undefined {
  const [order = "ymd"] = fitting;
  if (readable[order] === 0) return "";
  if (areSlips(filled - readable[order], filled)) return undefined;
  const unreadable = cellsSuchAs(cells, unreadableCodes(cells, values[order]));
  const how = fitting.length > 0 ? ` with the ${ORDER_NAMES[order]} like the rest` : "";
  return `${unreadable} could not be read as a date${how}, so all were kept as labels. Write the dates one way, or set the column's type to date.`;
}

export function readDates(cells: Collector, scan: DateScan, guidance: Guidance): Reading<NumberColumn> {
  const { values, fitting } = scan;
  const { given, trained } = guidance;
  const notes: string[] = [];
  if (scan.hasShortYears)
    notes.push(`read two-digit years as ${FIRST_SHORT_YEAR} to ${FIRST_SHORT_YEAR + 99}.`);
  const schema = { type: "date", ...(scan.zoned && { zoned: true }) } as const;
  if (fitting.length === 0) return valueColumn(cells, schema, values.ymd, notes);

  const known = given.dateOrder ?? fitting.find((order) => order === trained?.dateOrder);
  const dateOrder = known ?? likelyOrder(cells, scan, guidance);
  const read = values[dateOrder];
  const twoWays = read.findIndex((value, code) =>
    fitting.some((order) => Math.abs(values[order][code] - value) > 0),
  );
  const isAmbiguous = twoWays >= 0 && !given.dateOrder;
  if (!known && trained?.dateOrder) {
    notes.push(
      `the tree's dates had the ${ORDER_NAMES[trained.dateOrder]}, which these cannot have. They were read with the ${ORDER_NAMES[dateOrder]}.`,
    );
  } else if (!known && isAmbiguous) {
    const day = new Date(read[twoWays]).toISOString().slice(0, 10);
    const others = fitting.filter((order) => order !== dateOrder).map((order) => ORDER_NAMES[order]);
    notes.push(
      `the dates are ambiguous. They were read with the ${ORDER_NAMES[dateOrder]}, so ${example(cells, twoWays)} is ${day}. Set the date order if they have the ${others.join(" or the ")}.`,
    );
  }
  return valueColumn(cells, { ...schema, dateOrder, ...(isAmbiguous && { ambiguous: true }) }, read, notes);
}

function likelyOrder(
  { spellings }: Collector,
  { values, fitting }: DateScan,
  { elsewhere, delimiter }: Guidance,
): DateOrder {
  const startsMonths = (order: DateOrder) =>
    values[order].every((value) => !(new Date(value).getUTCDate() > 1));
  const isEuropean =
    delimiter === ";" || elsewhere.decimal === "," || !spellings.some((text) => text.includes("/"));
  const preferences = [
    elsewhere.dateOrder,
    // The first of each month is a likelier series than the first days of each January.
    spellings.length > 3 ? fitting.find(startsMonths) : undefined,
    isEuropean ? "dmy" : "mdy",
  ];
  return preferences.find((order): order is DateOrder => fitting.some((fit) => fit === order)) ?? fitting[0];
}
