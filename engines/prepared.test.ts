// A filter, formulas and counts, against preparing the same public tables in pandas. Each text is valid in both.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { DATA_FOLDER } from "../bench/data-folder.ts";
import { compare, readTable } from "../src/index.ts";

const JOBS = [
  {
    name: "modeldata_ames",
    where: 'Year_Sold >= 2009 and MS_Zoning in ("Residential_Low_Density", "Residential_Medium_Density")',
    derive: { per_area: "Sale_Price / Gr_Liv_Area", age: "Year_Sold - Year_Built" },
    question: { target: "per_area", exclude: ["Sale_Price", "Gr_Liv_Area"] },
    by: ["Street", "Lot_Shape", "Central_Air", "Fireplaces"],
  },
  {
    name: "pima_diabetes",
    where: "plas > 0 and not (mass == 0 or pres == 0)",
    derive: { resistance: "plas / insu", spread: "abs(pres - 70) ** 2" },
    by: ["preg", "age"],
  },
  {
    name: "cardata_arrests",
    where: 'age >= 18 and citizen != "No"',
    derive: { born: "year - age", repeated: "checks > 2" },
    by: ["colour", "sex", "employed", "citizen", "checks"],
  },
  {
    name: "cardata_titanicsurvival",
    where: 'passengerClass not in ("1st", "2nd") or age < 18',
    derive: { months: "12 * age" },
    by: ["sex", "passengerClass"],
  },
  {
    name: "count_medpar",
    where: "los <= 30 and type in (1, 2)",
    derive: { long_stay: "los > 7" },
    question: { target: "long_stay", exclude: ["los"] },
    by: ["hmo", "white", "age80", "type"],
  },
];

/** Every tree's nodes, and every score, interval and test. pandas spells a flag "True", and Copse "true". */
async function findingsOf(file, options) {
  const text =
    typeof file === "string" ? file.replace(/\b(True|False)\b/g, (flag) => flag.toLowerCase()) : file;
  const found = await compare(await readTable(text), { target: "target", maxDepth: 3, ...options });
  const { baseline, reference, verdict } = found;
  const standings = found.standings.map(({ tree, ...line }) => ({ ...line, nodes: tree.nodes }));
  expect(standings.some(({ nodes }) => nodes.length > 1)).toBe(true);
  return { standings, baseline, reference, verdict };
}

describe.each(JOBS)("$name", ({ name, where, derive, question = {}, by }) => {
  const path = join(DATA_FOLDER, "train", `${name}.csv.gz`);
  const raw = readFileSync(path);
  const script = fileURLToPath(new URL("prepare.py", import.meta.url));
  const input = JSON.stringify({ where, derive, by });
  const pandas = JSON.parse(execFileSync("python3", [script, path], { input, maxBuffer: Infinity }));

  test("where", async () => {
    expect(await findingsOf(raw, { where })).toEqual(await findingsOf(pandas.where));
  });

  test("derive", async () => {
    const derived = await findingsOf(raw, { derive, target: question.target ?? "target" });
    expect(derived).toEqual(await findingsOf(pandas.derive, question));
  });

  test("count", async () => {
    expect(await findingsOf(pandas.counts, { count: "people" })).toEqual(await findingsOf(pandas.expanded));
  });
});
