// One made-up table with a column for each way of writing a cell, and trees that show any cell that is misread.
import { randomIndex, seededRandom } from "../core/random.ts";
import { schemaOf } from "../table/find-column.ts";
import { readTable } from "../table/readers/read.ts";
import type { ColumnSchema } from "../table/table.ts";
import { toDataset } from "../table/training.ts";
import { formatClock } from "../table/values/clock.ts";
import { assembleTree } from "../tree/assemble.ts";
import type { Tree } from "../tree/tree.ts";

const ROWS = 60;
const DAY = 86_400_000;

/** A cell, from a whole number under a million and its row. */
type Writer = (seed: number, row: number) => string;

const amount = (locale: string, options: Intl.NumberFormatOptions = {}): Writer => {
  const { format } = new Intl.NumberFormat(locale, options);
  return (seed, row) => format((row % 3 ? seed : -seed) / [100, 1, 0.1, 10_000][row % 4]);
};
const instant = (seed: number): Date => new Date(Date.UTC(1995, 0) + seed * 997_000);
const moment = (locale: string, options: Intl.DateTimeFormatOptions = {}): Writer => {
  const { format } = new Intl.DateTimeFormat(locale, { timeZone: "UTC", ...options });
  return (seed) => format(instant(seed));
};
const iso: Writer = (seed) => instant(seed).toISOString().slice(0, 19).replace("T", " ");
const inTurn =
  (...writers: Writer[]): Writer =>
  (seed, row) =>
    writers[row % writers.length](seed, row);
const among =
  (writer: Writer, ...odd: string[]): Writer =>
  (seed, row) =>
    odd[row - 20] ?? writer(seed, row);
const endings =
  (writer: Writer, ...ends: string[]): Writer =>
  (seed, row) =>
    writer(seed, row) + ends[row % ends.length];
const labels = (...texts: string[]): Writer => inTurn(...texts.map((text) => () => text));
const decimal: Writer = (seed) => String(seed / 1000);

const NOTATIONS: Record<string, Writer> = {
  thousands: amount("en-US"),
  lakhs: amount("en-IN"),
  German: amount("de"),
  "German whole": (seed) => (400 + 50 * (seed % 60)).toLocaleString("de"),
  French: amount("fr", { style: "currency", currency: "EUR" }),
  Swiss: amount("de-CH"),
  Swedish: amount("sv"),
  Arabic: (seed) => (seed / 100).toLocaleString("ar-EG"),
  dollars: amount("en-US", { style: "currency", currency: "USD" }),
  accounts: amount("en-US", { style: "currency", currency: "USD", currencySign: "accounting" }),
  ledger: endings(decimal, "", "-"),
  percent: endings(decimal, "%", " %"),
  metres: endings(decimal, " m", "m", ""),
  limits: among(decimal, "<0.05", "> 1000", "≤0", ">=999.5"),
  "both marks": among(decimal, "1,5", "2.000,25"),
  guarded: among(decimal, "'-5", '="7.5"'),
  infinite: among(decimal, "inf", "-Inf", "1.4e308"),
  spelled: among(decimal, "n/a", "-", "", "#DIV/0!", "unknown"),
  coded: among(decimal, "-9999", "-9999.0"),
  noted: among(decimal, "ask Ann at 5", "1.2.3", "5-10", "E5", "12,34,5"),
  "US dates": moment("en-US"),
  "US times": moment("en-US", { dateStyle: "short", timeStyle: "medium" }),
  "German dates": moment("de", { dateStyle: "medium" }),
  "British times": moment("en-GB", { dateStyle: "short", timeStyle: "short" }),
  "Japanese dates": moment("ja", { dateStyle: "long" }),
  named: inTurn(moment("en-US", { dateStyle: "full" }), moment("en-GB", { dateStyle: "medium" }), iso),
  "named in French": moment("fr", { dateStyle: "long" }),
  "named in Russian": (seed) =>
    moment("ru", { dateStyle: "long" })(seed, 0).toUpperCase().replace("Г.", "г."),
  "mail headers": (seed) => instant(seed).toUTCString(),
  logs: (seed) =>
    instant(seed)
      .toUTCString()
      .replace(/^(\w+), (\d+) (\w+) (\d+) (\S+).*/, "$1 $3 $2 $5 $4"),
  months: inTurn(moment("en", { year: "numeric", month: "short" }), (seed) => iso(seed, 0).slice(0, 7)),
  "compact date": (seed) => iso(seed, 0).slice(0, 10).replaceAll("-", ""),
  serials: inTurn(
    (seed) => String(36_000 + seed / 100),
    (seed) => String(1e9 + seed),
  ),
  zones: endings(iso, " UTC", " CEST", " EST", "+0530", " GMT-3"),
  "one offset": endings(iso, "+09:00"),
  "даты с заметками": among(
    moment("en-US"),
    "2/30/2001",
    "2/29/2001",
    "2/29/2004",
    "3//4/2003",
    "note: ask",
    "due 3/4/2003",
  ),
  "times of day": (seed) => formatClock(60 * (seed % 1440), "h:mm AM"),
  laps: among((seed) => formatClock(seed / 200, "m:ss"), "-1:30", "2:05,5"),
  answers: labels("yes", "no", "TRUE", "N", ""),
  spaced: labels(
    "New York",
    "New\u00a0York",
    "New   York",
    "ＮＥＷ YORK",
    "Paris",
    "Paris\t",
    "Évry",
    "éVRY",
  ),
  postcodes: labels("00501", "01002", "90210"),
  pain: labels("None", "Mild", "Severe"),
  dotted: labels("India", "INDIA", "İzmir", "Iğdır"),
};

/** A date and a time to predict, in each way that they are written. */
const TARGETS: Partial<ColumnSchema>[] = [
  { type: "date", dateOnly: true },
  { type: "date", zoned: true },
  ...["h:mm AM", "hh:mm:ss", "m:ss"].map((clock) => ({ clock })),
];

export async function notations(): Promise<{ text: string; trees: Record<string, Tree> }> {
  const random = seededRandom(1);
  const rows = Array.from({ length: ROWS }, (_, row) => [
    ...Object.values(NOTATIONS).map((write) => write(randomIndex(random, 1e6), row)),
    String(row),
  ]);
  const field = (cell: string): string => (/[",]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const text = [[...Object.keys(NOTATIONS), "y"], ...rows]
    .map((cells) => `${cells.map(field).join()}\n`)
    .join("");
  const table = await readTable(text, { types: { serials: "date" } });
  const { data } = toDataset(table, { target: "y", task: "regression", include: ["thousands"] });
  const [bare] = assembleTree({}, data, { learner: "sum", options: {} }).nodes;

  const sumOf = (schema: ColumnSchema, weight = 1, target?: Partial<ColumnSchema>): Tree => {
    const terms = (schema.levels ?? [undefined]).map((level, place) => ({
      column: schema.name,
      level,
      weight: weight * (1 + place),
      fill: 0.125,
    }));
    return {
      ...assembleTree({}, data, { learner: "sum", options: {} }),
      target: { name: "y", type: "number", ...target },
      columns: [schema],
      nodes: [{ ...bare, linear: { terms, intercept: 0 } }],
    };
  };
  const schemas = table.columns.slice(0, -1).map(schemaOf);
  const answering = TARGETS.map((target) => [
    `predicting ${JSON.stringify(target)}`,
    sumOf(schemas[0], target.clock ? 0.0123 : DAY / 123.4, target),
  ]);
  return {
    text,
    trees: Object.fromEntries([...schemas.map((schema) => [schema.name, sumOf(schema)]), ...answering]),
  };
}
