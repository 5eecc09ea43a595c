import type { Pacer } from "../../../core/pacer.ts";
import type { ColumnSchema, DateOrder, Form } from "../../table.ts";
import {
  AMBIGUOUS_ZONE,
  DATE_ORDERS,
  type DateParts,
  dateValue,
  FIRST_SHORT_YEAR,
  splitDate,
  splitNumericDate,
} from "../../values/date.ts";
import { zoneAt } from "../../values/zone.ts";
import type { Collector } from "./collector.ts";
import { type Conventions, type Reading, valueColumn } from "./reading.ts";
import { areSlips, type SpellingScan, scanSpellings } from "./spelling-scan.ts";

const ORDER_NAMES = { dmy: "day first", mdy: "month first", ymd: "year first" };

export interface DateScan extends SpellingScan<DateOrder> {
  /** The orders that read the most cells. Empty where every spelling settles its own. */
  fitting: DateOrder[];
  hasShortYears: boolean;
  /** Minutes east of UTC, with undefined for a time that names no zone. */
  offsets: Set<number | undefined>;
  forms: Set<Form>;
  months: Map<string, number>;
}

/** With `takesNumbers`, serial numbers, Unix times and the like count as dates too. */
export async function scanDates(
  cells: Collector,
  takesNumbers: boolean,
  pacer: Pacer,
): Promise<DateScan | undefined> {
  let needsOrder = false;
  let hasShortYears = false;
  const offsets: DateScan["offsets"] = new Set();
  const forms = new Set<Form>(cells.isGuarded ? ["guarded"] : []);
  const months = new Map<string, number>();
  const split = (text: string): DateParts | undefined => {
    const parts = splitDate(text) ?? (takesNumbers ? splitNumericDate(text) : undefined);
    if (!parts) return undefined;
    needsOrder ||= !parts.order;
    hasShortYears ||= parts.isShort;
    if (parts.time !== 0 || parts.offset !== undefined) offsets.add(parts.offset);
    for (const form of parts.forms) forms.add(form);
    if (parts.monthName) months.set(parts.monthName.toLowerCase(), parts.fields[1]);
    return parts;
  };
  const scan = await scanSpellings(cells, DATE_ORDERS, { split, value: dateValue }, pacer);
  if (!scan) return undefined;
  const most = Math.max(...Object.values(scan.readable));
  const fitting = needsOrder ? DATE_ORDERS.filter((order) => scan.readable[order] === most) : [];
  return { ...scan, fitting, hasShortYears, offsets, forms, months };
}

/** Undefined if the column holds dates. Otherwise why not, or "" where nobody would wonder. */
export function objectionToDates(
  cells: Collector,
  { values, readable, filled, fitting }: DateScan,
): string | undefined {
  const [order = "ymd"] = fitting;
  if (readable[order] === 0) return "";
  const zones = objectionToZones(cells);
  if (zones) return zones;
  if (areSlips(filled - readable[order], filled)) return undefined;
  const unreadable = cells.suchAs(cells.unreadable(values[order]));
  const how = fitting.length > 0 ? ` with the ${ORDER_NAMES[order]} like the rest` : "";
  return `${unreadable} could not be read as a date${how}, so all were kept as labels. Write the dates one way, or set the column's type to date.`;
}

export function readDates(cells: Collector, scan: DateScan, file: Conventions): Reading {
  const { values, fitting } = scan;
  const { name, given, trained } = cells.plan;
  const notes: string[] = [];
  const expected = file.unlearned?.dateOrder ?? trained?.dateOrder;
  const known = given.dateOrder ?? fitting.find((order) => order === expected);
  const dateOrder = fitting.length === 0 ? "ymd" : (known ?? likelyOrder(cells, scan, file));
  let read = values[dateOrder];
  const firstYear = scan.hasShortYears
    ? (given.firstYear ?? trained?.firstYear ?? likelyFirstYear(name, read))
    : undefined;
  if (firstYear) {
    notes.push(
      `read two-digit years as ${firstYear} to ${firstYear + 99}. Set the first year to change that.`,
    );
    read = read.map((value, code) => {
      const parts = splitDate(cells.spellings[code]);
      return parts?.isShort ? dateValue(parts, dateOrder, firstYear) : value;
    });
  }
  const zones = objectionToZones(cells);
  if (zones) notes.push(zones);
  const schema = {
    type: "date",
    ...(firstYear && { firstYear }),
    ...(scan.months.size > 0 && { months: Object.fromEntries(scan.months) }),
    ...zoneOf(scan, notes),
    ...(scan.forms.size > 0 && { forms: [...scan.forms] }),
  } as const;
  if (fitting.length === 0) return valueColumn(cells, schema, read, notes);

  const twoWays = values[dateOrder].findIndex((value, code) =>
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
      `the dates are ambiguous. They were read with the ${ORDER_NAMES[dateOrder]}, so ${cells.example(twoWays)} is ${day}. Set the date order if they have the ${others.join(" or the ")}.`,
    );
  }
  return valueColumn(
    cells,
    { ...schema, dateOrder, ...(isAmbiguous && file.dateOrder !== dateOrder && { ambiguous: true }) },
    read,
    notes,
  );
}

function zoneOf({ offsets }: DateScan, notes: string[]): Pick<ColumnSchema, "zoned" | "zone"> {
  const named = [...offsets].filter((offset) => offset !== undefined);
  if (named.length === 0) return {};
  if (offsets.has(undefined))
    notes.push("only some times name their zone, and the others were taken to be in UTC. Give them all one.");
  return { zoned: true, ...(named.every((offset) => offset === named[0]) && { zone: zoneAt(named[0]) }) };
}

const BIRTH_NAME =
  /birth|born|(^|[\W_])dob($|[\W_])|geb(urt|oorte|oren)|naissance|nacimiento|nascimento|nascita/i;

/** Nobody is born in the future, and a run of years is not broken at 1969. */
function likelyFirstYear(name: string, values: Float64Array): number {
  const now = new Date();
  const dates = Array.from(values.filter(Number.isFinite), (value) => new Date(value));
  if (BIRTH_NAME.test(name)) {
    const thisYear = now.getUTCFullYear();
    const isLaterThisYear = dates.some((date) => date.getUTCFullYear() === thisYear && date > now);
    return thisYear - (isLaterThisYear ? 100 : 99);
  }
  const years = new Set(dates.map((date) => date.getUTCFullYear() % 100));
  const isNear = (year: number): boolean => [1, 2, 3, 4, 5].some((back) => years.has((year - back) % 100));
  let first = FIRST_SHORT_YEAR;
  if (isNear(first + 5)) while (isNear(first) && first > now.getUTCFullYear() - 99) first--;
  return first;
}

/** Why times with a zone such as CST, which is in Chicago and in China, were not read. */
export function objectionToZones(cells: Collector): string | undefined {
  const code = cells.spellings.findIndex(
    (text) => AMBIGUOUS_ZONE.test(text) && !splitDate(text) && splitDate(text.replace(AMBIGUOUS_ZONE, "")),
  );
  if (code < 0) return undefined;
  const zone = AMBIGUOUS_ZONE.exec(cells.spellings[code])?.[1];
  return `${cells.example(code)} was not read as a date, since ${zone} names several time zones. Replace it with an offset such as +01:00.`;
}

function likelyOrder({ spellings }: Collector, { values, fitting }: DateScan, file: Conventions): DateOrder {
  const startsMonths = (order: DateOrder) =>
    values[order].every((value) => !(new Date(value).getUTCDate() > 1));
  const isEuropean =
    file.delimiter === ";" || file.decimal === "," || !spellings.some((text) => text.includes("/"));
  const preferences = [
    file.dateOrder,
    // The first of each month is a likelier series than the first days of each January.
    spellings.length > 3 ? fitting.find(startsMonths) : undefined,
    isEuropean ? "dmy" : "mdy",
  ];
  return preferences.find((order): order is DateOrder => fitting.some((fit) => fit === order)) ?? fitting[0];
}
