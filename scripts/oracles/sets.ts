import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
import { DATA_FOLDER } from "../../bench/data-folder.ts";
import { type Cells, classTable, numberTable } from "../../src/learners/testing/tables.ts";
import type { Dataset } from "../../src/table/dataset.ts";

export interface OracleSet {
  /** A file of the vega-datasets package, or the name of a set in the data folder. */
  name: string;
  target?: string;
  leaveOut?: string[];
  regression?: boolean;
}

/** These come with `npm install`, so `npm test` checks them. */
export const PACKAGED_SETS: OracleSet[] = [
  { name: "penguins.json", target: "Species" },
  { name: "cars.json", target: "Origin", leaveOut: ["Name"] },
  { name: "cars.json", target: "Miles_per_Gallon", leaveOut: ["Name"], regression: true },
];

export const PUBLIC_SETS: OracleSet[] = [
  ...[
    "iris",
    "wine",
    "breast",
    "dermatology",
    "balance",
    "banknote",
    "blood",
    "car",
    "german",
    "segment",
  ].map((name) => ({ name: `tao/${name}` })),
  ...["anneal_orig", "ecoli", "eucalyptus", "dresses_sales", "breast_recurrence_ljubljana"].map((name) => ({
    name: `train/${name}`,
  })),
  ...["airfoil", "concrete"].map((name) => ({ name: `tao/${name}`, regression: true })),
];

/** For costs and leaf budgets. Most have a rare class, and some have missing values or many classes. */
export const GOAL_SETS: OracleSet[] = [
  "aer_hmda",
  "anneal_orig",
  "bank_marketing",
  "causaldata_nhefs",
  "ecoli",
  "eucalyptus",
  "mldatar_stroke_classification",
  "modeldata_lending_club",
  "openintro_email",
  "seismic_bumps",
].map((name) => ({ name: `train/${name}` }));

/** For row weights: those, and ten with a number to predict. */
export const WEIGHTED_SETS: OracleSet[] = [
  ...GOAL_SETS,
  ...Object.entries({
    aer_bankwages: "education",
    aer_cps1985: "wage",
    aer_hmda: "pirat",
    causaldata_nhefs: "cholesterol",
    eucalyptus: "Ht",
    islr_wage: "wage",
    mldatar_stroke_classification: "bmi",
    modeldata_lending_club: "int_rate",
    mosaicdata_saratogahouses: "price",
    pima_diabetes: "plas",
  }).map(([name, target]) => ({ name: `train/${name}`, target, regression: true })),
];

export function titleOf({ name, target }: OracleSet): string {
  return target ? `${name}: ${target}` : name;
}

type Row = Record<string, Cells[number]>;

/** Reads a set without Copse's reader, so that a change in its guesses cannot make the saved answers stale. */
export function loadSet({ name, target = "target", leaveOut = [], regression }: OracleSet): Dataset {
  const rows = (name.endsWith(".json") ? packagedRows(name) : publicRows(name)).filter(
    (row) => row[target] !== null,
  );
  const cellsOf = (column: string): Cells => rows.map((row) => row[column]);
  const names = Object.keys(rows[0]).filter((column) => column !== target && !leaveOut.includes(column));
  const columns = Object.fromEntries(names.map((column) => [column, cellsOf(column)]));
  return regression
    ? numberTable(columns, cellsOf(target).map(Number))
    : classTable(columns, cellsOf(target));
}

function packagedRows(file: string): Row[] {
  return JSON.parse(
    readFileSync(new URL(`../../node_modules/vega-datasets/data/${file}`, import.meta.url), "utf8"),
  );
}

function publicRows(name: string): Row[] {
  const text = gunzipSync(readFileSync(join(DATA_FOLDER, `${name}.csv.gz`))).toString();
  const transform = (cell: string): Cells[number] =>
    cell === "" ? null : Number.isNaN(Number(cell)) ? cell : Number(cell);
  return Papa.parse<Row>(text, { header: true, skipEmptyLines: true, transform }).data;
}

/** The data as scikit-learn sees it: categories as their codes, and everything in single precision. */
export function asSinglePrecision(data: Dataset): Dataset {
  const features = data.features.map(({ schema, values }) => ({
    schema: { name: schema.name, type: "number" as const },
    values: values.map(Math.fround),
  }));
  return { ...data, features };
}
