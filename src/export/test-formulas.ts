// Random formulas over a made-up file, as trees that answer with the formula's own value.
import { randomIndex, seededRandom } from "../core/random.ts";
import { prepareRequest } from "../study/problem/request.ts";
import { readTable } from "../table/readers/read.ts";
import { assembleTree } from "../tree/assemble.ts";
import { loadTree, saveTree } from "../tree/file.ts";
import type { Tree } from "../tree/tree.ts";

/** What a tree answers where its formula's value is missing. */
export const NO_VALUE = -987654;

const DAY = 86_400_000;
const SOILS = ["clay", "it's", "tourbe é", "a\\b"];
const SIZES = ["Low", "Medium", "High"];
const SIGNS = ["=", "!=", "<", "<=", ">", ">="];

export const FORMULA_COLUMNS = [
  ["a", "integer"],
  ["b", "number"],
  ["unit cost", "label"],
  ["soil", "label"],
  ["size", "label"],
  ["member", "boolean"],
  ["born", "day"],
  ["seen", "time"],
  ["y", "integer"],
] as const;

/** Zeros, negative numbers, ties, leap days and dates before 1970 are common, and a tenth of the cells are missing. */
export function formulaFile(rows: number, seed: number): string {
  const random = seededRandom(seed);
  const upTo = (count: number): number => randomIndex(random, count);
  const iso = (instant: number): string => new Date(instant).toISOString();
  const lines = Array.from({ length: rows }, (_, row) => {
    const nearLeapDay = Date.UTC([1900, 1968, 2000, 2023][upTo(4)], 1, 27) + DAY * upTo(4);
    const cells = [
      upTo(7) - 3,
      (upTo(41) - 8) / 4,
      `"$${upTo(3) + 1},${upTo(10)}00.50"`,
      SOILS[upTo(4)],
      SIZES[upTo(3)],
      upTo(2) ? "true" : "false",
      iso(upTo(2) ? nearLeapDay : DAY * (upTo(30_000) - 10_000)).slice(0, 10),
      iso(Date.UTC(2023, 11, 30) + 1000 * upTo(400_000))
        .slice(0, 19)
        .replace("T", " "),
    ];
    return [...cells.map((cell) => (random() < 0.1 ? "" : cell)), row].join();
  });
  return `${[FORMULA_COLUMNS.map(([name]) => name).join(), ...lines].join("\n")}\n`;
}

/** Each may use those before it. A logarithm's last digit differs between libraries, so nothing sharp follows one. */
export function randomFormulas(count: number, seed: number): Record<string, string> {
  const random = seededRandom(seed);
  const pick = <T>(choices: readonly T[]): T => choices[randomIndex(random, choices.length)];
  const names = { number: ["a", "b", "`unit cost`"], condition: ["member"], date: ["born", "seen"] };
  const of = (depth: number, leaves: string[], ...rules: (() => string)[]): string =>
    depth === 0 ? pick(leaves) : pick(rules)();
  const date = (depth: number): string =>
    of(
      depth,
      names.date,
      () => pick(names.date),
      () => `${pick(["min", "max"])}(${date(depth - 1)}, ${pick([date(0), '"2000-02-29"'])})`,
    );
  const number = (depth: number): string => {
    const inner = (): string => number(randomIndex(random, depth));
    return of(
      depth,
      [...names.number, ...names.number, "0", "2", "-1.5"],
      () => `(${inner()} ${pick([..."+-*/"])} ${inner()} ${pick([..."+-*/"])} ${inner()})`,
      () => `(${inner()} / ${inner()})`,
      () => `abs(-${inner()})`,
      () => `((${inner()}) ^ ${pick([2, 3])})`,
      () => `${pick(["min", "max"])}(${inner()}, ${inner()}, ${inner()})`,
      () => `days_between(${date(depth - 1)}, ${date(depth - 1)})`,
      () => `${pick(["year", "month", "weekday"])}(${date(depth - 1)})`,
      () => `((${condition(depth - 1)}) / 2)`,
    );
  };
  const condition = (depth: number): string => {
    const [inner, value] = [condition, number].map((make) => () => make(randomIndex(random, depth)));
    const label = (): string => JSON.stringify(pick(SOILS));
    return of(
      depth,
      [
        ...names.condition,
        `soil = ${label()}`,
        `soil not in (${label()}, ${label()})`,
        `size ${pick(SIGNS)} "Medium"`,
      ],
      () => `${value()} ${pick(SIGNS)} ${value()}`,
      () => `${date(0)} ${pick(SIGNS)} ${pick([date(depth - 1), '"2024-01-01"'])}`,
      () => `(${inner()} ${pick(["and", "or"])} ${inner()} ${pick(["and", "or"])} not ${inner()})`,
      () => `${value()} + a in (0, 1, -2)`,
      () => `is_missing(${pick([`${value()} * b`, "soil", date(0), inner()])})`,
    );
  };
  const formulas: Record<string, string> = {};
  for (let made = 0; made < count; made++) {
    const kind = pick(["number", "number", "condition", "condition", "date", "log"] as const);
    const name = `f${made}`;
    formulas[name] = kind === "log" ? `log(${number(2)})` : { number, condition, date }[kind](3);
    // Few build on each other, or products of powers would overflow.
    if (kind !== "log" && made < 4) names[kind].push(name);
  }
  return formulas;
}

/** For each formula, a saved tree of one linear leaf, which predicts the formula's value: 1 or 0 for a condition. */
export async function formulaTrees(file: string, derive: Record<string, string>): Promise<Tree[]> {
  const table = await readTable(file, { orders: { size: SIZES } });
  const include = Object.keys(derive);
  const { data } = prepareRequest(table, { target: "y", task: "regression", derive, include, testShare: 0 });
  return data.features.flatMap(({ schema: { name, formula, levels } }) => {
    if (!formula) return [];
    const term = { column: name, ...(levels && { level: "true" }), weight: 1, fill: NO_VALUE };
    const root = { linear: { terms: [term], intercept: 0 } };
    return loadTree(saveTree(assembleTree(root, data, { learner: "formula", options: { formula } })));
  });
}
