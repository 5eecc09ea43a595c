import { columnFromArray, duration, TimeUnit, tableFromColumns, tableToIPC } from "@uwdata/flechette";
import fc from "fast-check";
import { writeXlsx } from "hucre";
import { parquetWriteBuffer } from "hyparquet-writer";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { fit, loadTree, predict, readTable, saveTree } from "../../index.ts";
import { DAY_MS } from "../values/date.ts";

const ROWS = 60;
const LOCALES = {
  "en-US": ",",
  "en-GB": ",",
  "de-DE": ";",
  "fr-FR": ";",
  "de-CH": ";",
  "en-IN": ",",
  "ja-JP": "\t",
};
/** 2020 began on this day since 1970, and 1970 on this day of a spreadsheet's calendar. */
const [START, SERIAL_1970] = [18262, 25569];

const asNumber =
  (options, scale = 1) =>
  (value, locale) =>
    (value / scale).toLocaleString(locale, options);
const asDate = (options) => (value, locale) =>
  new Date(value * DAY_MS).toLocaleDateString(locale, { ...options, timeZone: "UTC" });
const clock = (seconds) => new Date(1000 * seconds).toISOString().slice(11, 19);

/** Each kind of column: its value for a whole number below 1,000, and how each format writes that value. */
const KINDS = {
  amount: {
    value: (n) => Number((n * 37.31 - 9000).toFixed(2)),
    text: asNumber({ minimumFractionDigits: 2 }),
    format: "#,##0.00",
  },
  // In German, nothing in this column tells 1.234 from a fraction.
  people: { value: (n) => 1000 + 13 * n, text: asNumber({}), format: "#,##0" },
  price: {
    value: (n) => n + 0.5,
    text: asNumber({ style: "currency", currency: "EUR" }),
    format: '#,##0.00 "€"',
  },
  share: {
    value: (n) => n / 10,
    text: asNumber({ style: "percent", minimumFractionDigits: 1 }, 100),
    format: "0.0%",
    cell: (value) => value / 100,
  },
  dose: { value: (n) => n / 100, text: asNumber({ minimumFractionDigits: 2 }), parquet: { type: "FLOAT" } },
  depth: { value: (n) => (n < 200 ? -999 : n % 200), text: String },
  day: {
    value: (n) => START + n,
    text: asDate({}),
    format: "dd/mm/yyyy",
    cell: (value) => value + SERIAL_1970,
    parquet: { type: "INT32", converted_type: "DATE" },
  },
  named: {
    value: (n) => START + n,
    text: asDate({ dateStyle: "long" }),
    format: "yyyymmdd",
    cell: (value) => value + SERIAL_1970,
    parquet: { type: "INT32", converted_type: "DATE" },
  },
  wait: {
    value: (n) => 83 * n,
    text: clock,
    format: "[h]:mm:ss",
    cell: (value) => value / 86_400,
    isDuration: true,
  },
  lap: {
    value: (n) => 60 + n,
    text: (value) => clock(value).slice(3),
    format: "mm:ss",
    cell: (value) => value / 86_400,
    isDuration: true,
  },
  zip: {
    value: (n) => `0${1000 + (n % 5)}`,
    text: String,
    format: "00000",
    cell: Number,
    parquet: { type: "BYTE_ARRAY", converted_type: "UTF8" },
  },
  member: {
    value: (n) => n % 2 === 0,
    text: (value, locale) =>
      ({ de: ["FALSCH", "WAHR"], en: ["0", "1"] })[locale.slice(0, 2)]?.[+value] ?? String(value),
    parquet: { type: "BOOLEAN" },
  },
  y: { text: String, parquet: { type: "BYTE_ARRAY", converted_type: "UTF8" } },
};

function asCsv(columns, locale) {
  const rows = Array.from({ length: ROWS }, (_, row) =>
    columns.map(({ values, text }) => (values[row] === null ? "" : text(values[row], locale))),
  );
  return Papa.unparse([columns.map(({ name }) => name), ...rows], { delimiter: LOCALES[locale] });
}

function asWorkbook(columns) {
  const rows = Array.from({ length: ROWS }, (_, row) =>
    columns.map(({ values, cell }) => (cell && values[row] !== null ? cell(values[row]) : values[row])),
  );
  const cells = new Map(
    rows.flatMap((values, row) =>
      values.map((value, place) => [
        `${row + 1},${place}`,
        { value, style: { numFmt: columns[place].format } },
      ]),
    ),
  );
  return writeXlsx({ sheets: [{ name: "Sheet1", rows: [columns.map(({ name }) => name), ...rows], cells }] });
}

function asParquet(columns) {
  const durations = columns.filter(({ isDuration }) => isDuration);
  const arrow = tableFromColumns(
    durations.map(({ name }) => [name, columnFromArray([], duration(TimeUnit.MICROSECOND))]),
  );
  const bytes = parquetWriteBuffer({
    columnData: columns.map(({ name, values, isDuration }) => ({
      name,
      data: isDuration ? values.map((value) => (value === null ? null : BigInt(1e6 * value))) : values,
    })),
    schema: [
      { name: "root", num_children: columns.length },
      ...columns.map(({ name, isDuration, parquet }) => ({
        name,
        repetition_type: "OPTIONAL",
        ...(parquet ?? { type: isDuration ? "INT64" : "DOUBLE" }),
      })),
    ],
    kvMetadata: [{ key: "ARROW:schema", value: Buffer.from(tableToIPC(arrow, {})).toString("base64") }],
  });
  return new Uint8Array(bytes);
}

/** The class follows `decisive`, beside two columns that show the locale. A tenth of the cells are missing. */
function tableOf(seed, decisive) {
  const random = seededRandom(seed);
  const columns = Object.entries(KINDS)
    .filter(([name]) => ["amount", "day", decisive].includes(name))
    .map(([name, kind]) => ({
      name,
      ...kind,
      values: Array.from({ length: ROWS }, () =>
        random() < 0.1 ? null : kind.value(Math.floor(1000 * random())),
      ),
    }));
  const { values } = columns.find(({ name }) => name === decisive);
  const sorted = [...new Set(values)].filter((value) => value !== null).sort((a, b) => a - b);
  const labels = values.map((value) => (sorted.indexOf(value) < sorted.length / 2 ? "low" : "high"));
  return [...columns, { name: "y", ...KINDS.y, values: labels }];
}

test.each(Object.keys(KINDS).slice(0, -1))(
  "a tree on %s from any format or locale predicts the same on all",
  async (decisive) => {
    const holds = fc.asyncProperty(fc.nat(), async (seed) => {
      const columns = tableOf(seed, decisive);
      const files = Object.entries({
        ...Object.fromEntries(Object.keys(LOCALES).map((locale) => [locale, asCsv(columns, locale)])),
        workbook: await asWorkbook(columns),
        parquet: asParquet(columns),
      });
      const tables = await Promise.all(files.map(([, file]) => readTable(file)));
      const labels = columns.at(-1).values;
      // A column that tells the class so plainly may be left out as a leak, unless it is included.
      for (const [source, [from]] of files.entries()) {
        const tree = loadTree(
          saveTree(
            await fit(tables[source], {
              learner: "cart",
              target: "y",
              goal: "accuracy",
              include: [decisive],
              maxDepth: 1,
            }),
          ),
        );
        for (const [place, [to, file]] of files.entries()) {
          expect(predict(tree, tables[place]), `${from} on ${to}`).toEqual(labels);
          expect(predict(tree, await readTable(file, { like: tree })), `${from} read as ${to}`).toEqual(
            labels,
          );
        }
      }
    });
    await fc.assert(holds, { seed: 27, numRuns: 2, endOnFailure: true });
  },
);
