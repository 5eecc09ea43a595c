import type { LeafFigures, LeafLine, LeafTable } from "../study/inspect/leaves.ts";
import { valueText } from "../table/summary.ts";
import { DAY_MS } from "../table/values/date.ts";
import { ruleText } from "../tree/names.ts";
import { csvField } from "./predictions.ts";

type Figure = [name: string, of: (figures: LeafFigures) => number | string | undefined];

/** The table of leaves, with every figure in full for the training rows and any that are held out. */
export function leavesCsv(table: LeafTable): string {
  const sides = table.overall.test.rows > 0 ? (["train", "test"] as const) : (["train"] as const);
  const figures = figuresOf(table);
  const isNamed = table.lines.some(({ name }) => name);
  const head = [
    "leaf",
    ...(isNamed ? ["segment"] : []),
    "rule",
    "prediction",
    ...sides.flatMap((side) => figures.map(([name]) => `${side}_${name}`)),
  ];
  const cellsOf = (line: LeafLine): (number | string | undefined)[] => [
    line.number,
    ...(isNamed ? [line.name] : []),
    ruleText(line.conditions),
    line.prediction,
    ...sides.flatMap((side) => figures.map(([, of]) => of(line[side]))),
  ];
  const field = (cell: number | string = ""): string =>
    typeof cell === "string" ? csvField(cell) : Number.isNaN(cell) ? "" : String(cell);
  // Without a byte order mark, Excel reads "≤" in a legacy code page.
  return `\ufeff${[head, ...table.lines.map(cellsOf)].map((cells) => `${cells.map(field).join(",")}\n`).join("")}`;
}

/** Without the rounding errors of a long sum. */
const tidy = (weight = Number.NaN): number => Number(weight.toPrecision(12));

function figuresOf({ kind, target, positive, weight }: LeafTable): Figure[] {
  const isDate = kind === "mean" && target.type === "date";
  const written = (value = Number.NaN): number | string =>
    kind === "mean" ? valueText(isDate ? Math.round(value) : value, target) : value;
  const estimate = (name: string): Figure[] => [
    [name, ({ value }) => written(value)],
    [`${name}_low`, ({ interval }) => written(interval?.low)],
    [`${name}_high`, ({ interval }) => written(interval?.high)],
  ];
  const size: Figure[] = [["rows", (figures) => figures.rows]];
  if (weight !== undefined) size.push(["weight", (figures) => tidy(figures.weight)]);
  const [amount] = size[size.length - 1];
  if (kind === "accuracy")
    return [
      ...size,
      [weight === undefined ? "right" : "weight_right", ({ hits }) => tidy(hits)],
      ...estimate("rate"),
    ];
  if (kind === "risk") {
    return [
      ...size,
      [`${amount}(${positive})`, ({ hits }) => tidy(hits)],
      ...estimate("rate"),
      ["lift", ({ lift }) => lift],
      [`cumulative_${amount}`, ({ covered }) => covered],
      ["cumulative_caught", ({ caught }) => caught],
    ];
  }
  const [unit, length] = isDate ? ["_days", DAY_MS] : [target.clock ? "_seconds" : "", 1];
  const errors = (["rmse", "mae"] as const).map(
    (error): Figure => [error + unit, (figures) => (figures[error] ?? Number.NaN) / length],
  );
  return [...size, ...estimate("mean"), ...errors];
}
